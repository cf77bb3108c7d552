/* Leave room for redzones around static variables and string literals.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_GLOBALS_H
#define REZZAN_GLOBALS_H

/* Install the callbacks for that, as those of PLUGIN.  */
void register_globals (const char *plugin);

#endif /* REZZAN_GLOBALS_H */
