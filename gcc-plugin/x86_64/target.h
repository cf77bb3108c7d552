/* Facts about x86-64, and the changes that we make to its back end.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_X86_64_TARGET_H
#define REZZAN_X86_64_TARGET_H

/* Report an error if the options choose an ABI that we do not support.  */
void check_target_abi ();

/* Set the back end's options that checked code needs.  */
void set_target_options ();

/* Tell GCC that a branch costs no more than any instruction.  This must be done
   before it works out the target's options.  */
void make_branches_cheap ();

/* Keep the vectorizer from using gather and scatter instructions.  */
void disable_gather_scatter ();

/* Return the widest type that one instruction of the current function can
   store a repeated word with.  */
tree widest_store_type ();

/* Return the value of SIZE, one of GCC's polynomial integers.  No size
   depends on the processor that the code runs on.  */

template<typename Poly>
inline HOST_WIDE_INT
fixed_value (const Poly &size)
{
  return size.to_constant ();
}

/* The offset in a word of its least significant byte.  */
const unsigned low_byte_offset = 0;

/* Return the offset of the first byte in memory that is not zero in MASK,
   an integer constant.  */

inline int
first_nonzero_byte (tree mask)
{
  return wi::ctz (wi::to_wide (mask)) / BITS_PER_UNIT;
}

#endif /* REZZAN_X86_64_TARGET_H */
