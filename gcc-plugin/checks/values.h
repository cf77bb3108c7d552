/* What the machine code guarantees about an integer.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_CHECKS_VALUES_H
#define REZZAN_CHECKS_VALUES_H

/* The least and the greatest value of an expression.  */

struct bounds
{
  widest_int low, high;
};

/* Return the bounds of the integer expression EXPR in the block BB.  */
bounds bounds_of (tree expr, basic_block bb);

/* Return a power of two, up to LIMIT, of which the integer expression EXPR is
   a multiple.  */
unsigned alignment_of (tree expr, unsigned limit);

#endif /* REZZAN_CHECKS_VALUES_H */
