/* Give the twin the values that are to count as set.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_UNINIT_SETTLE_H
#define REZZAN_UNINIT_SETTLE_H

/* Settle all that FUN, which is exempt, takes from elsewhere.  */
void settle_inputs (function *fun);

/* Settle what FUN gets from instructions that never give the same twice.  */
void settle_varying_results (function *fun);

#endif /* REZZAN_UNINIT_SETTLE_H */
