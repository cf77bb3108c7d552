/* Keep the optimizers off the accesses that may be bad.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_CHECKS_PIN_H
#define REZZAN_CHECKS_PIN_H

enum pin_choice { PIN_STORES, PIN_LOCAL_LOADS, PIN_ALL };

/* Pin the operands of STMT that are among WHICH and may be out of bounds, and
   unpin the others.  */
void pin_accesses (gimple *stmt, pin_choice which);

/* Unpin the operands of STMT.  */
void unpin_accesses (gimple *stmt);

/* Return true if the operand REF, which may be null, is pinned.  */
bool pinned_p (tree ref);

/* Pin STMT if it calls a built-in function that writes a range of memory.  The
   pin must last for just one of GCC's passes.  */
void pin_call (gimple *stmt);

/* Unpin the calls in FUN.  */
void unpin_calls (function *fun);

#endif /* REZZAN_CHECKS_PIN_H */
