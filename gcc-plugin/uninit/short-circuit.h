/* Keep the front ends from evaluating what `&&' and `||' would skip.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_UNINIT_SHORT_CIRCUIT_H
#define REZZAN_UNINIT_SHORT_CIRCUIT_H

/* Do so, for PLUGIN.  */
void register_short_circuits (const char *plugin);

#endif /* REZZAN_UNINIT_SHORT_CIRCUIT_H */
