/* Check that a plugin is loaded by the GCC that it was built for.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_VERSION_H
#define REZZAN_VERSION_H

/* Return true if RUNNING is the GCC that this code was built for.
   Otherwise say that the plugin called PLUGIN must be rebuilt.  */
bool gcc_matches_p (const char *plugin, plugin_gcc_version *running);

/* Tell the user of PLUGIN if this GCC is newer than any that was tested.  */
void warn_if_gcc_untested (const char *plugin);

#endif /* REZZAN_VERSION_H */
