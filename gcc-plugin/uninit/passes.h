/* Find uses of unset values: the compiler's half.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_UNINIT_PASSES_H
#define REZZAN_UNINIT_PASSES_H

/* Install all the passes and hooks for that, as those of PLUGIN.  Do so after
   adding the passes for the checks of addresses.  */
void register_uninit (const char *plugin);

/* Install those that mark declarations.  */
void register_declarations (const char *plugin);

#endif /* REZZAN_UNINIT_PASSES_H */
