/* Tell the runtime when each C++ unit initializes its globals.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_GLOBALS_INIT_ORDER_H
#define REZZAN_GLOBALS_INIT_ORDER_H

/* Install the pass and the callbacks for that, as those of PLUGIN.  */
void register_init_order (const char *plugin);

#endif /* REZZAN_GLOBALS_INIT_ORDER_H */
