/* Keep the optimizers from deleting a bad access to a local variable.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_STACK_STRAY_ACCESS_H
#define REZZAN_STACK_STRAY_ACCESS_H

/* If STMT stores to a local variable, but perhaps not within it, return
   that variable.  */
tree stray_store (gimple *stmt);

/* Make the operand REF of STMT volatile, so that GCC will neither delete
   the access nor make it where the program does not.  */
void make_volatile (gimple *stmt, tree ref);

#endif /* REZZAN_STACK_STRAY_ACCESS_H */
