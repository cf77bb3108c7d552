/* Facts about x86-64, and the changes that we make to its back end.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "x86_64/target.h"

void
check_target_abi ()
{
  if (!TARGET_LP64)
    error ("ReZZan supports only x86-64; remove %<-m32%> or %<-mx32%>");
}

void
set_target_options ()
{
  /* A check calls the runtime where GCC knows of no call, and so overwrites
     what lies below the stack pointer.  */
  target_flags |= MASK_NO_RED_ZONE;

  /* `lea' ignores a segment, so a check cannot take a thread-local address
     that is relative to %fs.  A constraint cannot rule that out, as GCC
     propagates into an `asm' any address that is valid for a load.  */
  target_flags &= ~MASK_TLS_DIRECT_SEG_REFS;
}

void
make_branches_cheap ()
{
  ix86_branch_cost = 1;
  global_options_set.x_ix86_branch_cost = true;
}

void
disable_gather_scatter ()
{
  targetm.vectorize.builtin_gather = NULL;
  targetm.vectorize.builtin_scatter = NULL;
}

tree
widest_store_type ()
{
  return TARGET_SSE2 ? build_vector_type (sizetype, 2) : sizetype;
}
