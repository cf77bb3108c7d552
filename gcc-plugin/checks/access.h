/* The ranges of memory that statements touch.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_ACCESS_H
#define REZZAN_ACCESS_H

#include "rezzan-abi.h"

/* SIZE bytes at BASE + INDEX + OFFSET.  */

struct memory_access
{
  gimple *stmt;
  tree ref;			/* The operand, unless a call is given BASE.  */
  tree base;			/* A pointer, and a GIMPLE value.  */
  tree index;			/* An expression in sizetype, or null.  */
  HOST_WIDE_INT offset;
  HOST_WIDE_INT size;
  tree variable_size;		/* If not null, this overrides SIZE.  */
  bool write;

  /* By its type, BASE + INDEX is a multiple of this.  Programs break that
     promise, so it tells only which check will be the quickest.  */
  unsigned expected_align;

  HOST_WIDE_INT end () const { return offset + size; }

  /* Return an expression for BASE + INDEX + DISTANCE.  */
  tree address (HOST_WIDE_INT distance) const
  {
    tree start = index ? fold_build_pointer_plus (base, index) : base;
    return fold_build_pointer_plus_hwi (start, distance);
  }

  /* Return true if this is too large to be checked inline.  */
  bool large_p () const
  {
    return variable_size || size > REZZAN_ACCESS_SIZE_MASK + 1;
  }

  /* Return the variable or constant that BASE is the address of, or null.  */
  tree object () const
  {
    return TREE_CODE (base) == ADDR_EXPR ? TREE_OPERAND (base, 0) : NULL_TREE;
  }
};

/* Append to ACCESSES the ranges that STMT touches.  */
void find_accesses (gimple *stmt, std::vector<memory_access> &accesses);

/* Return the SIZE bytes at POINTER, which the call STMT reads
   or will WRITE, and expects to have alignment ALIGN.  */
memory_access pointer_access (gimple *stmt, tree pointer, HOST_WIDE_INT size,
			      unsigned align, bool write);

#endif /* REZZAN_ACCESS_H */
