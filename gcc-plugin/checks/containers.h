/* What the runtime needs in order to check containers.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_CONTAINERS_H
#define REZZAN_CONTAINERS_H

/* Install the pass and the callbacks for that, as those of PLUGIN.  */
void register_containers (const char *plugin);

#endif /* REZZAN_CONTAINERS_H */
