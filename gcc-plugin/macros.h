/* Predefine the macros by which a program can tell that it is checked.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_MACROS_H
#define REZZAN_MACROS_H

/* Install the callback for that, as one of PLUGIN.  */
void register_macros (const char *plugin);

#endif /* REZZAN_MACROS_H */
