/* An atomic bit test-and-set, which the optimiser turns into an internal
   call, hits the element after an array.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-do run } */
/* { dg-shouldfail "rezzan" } */

#include <stdlib.h>
#include "test.h"

__attribute__ ((noipa)) static int
claim (unsigned *word)
{
  return (__atomic_fetch_or (word, 4, __ATOMIC_SEQ_CST) & 4) != 0;
}

int
main (void)
{
  unsigned *words = hide (calloc (3, sizeof *words));
  claim (words + 2);
  before ();
  claim (words + 3);
}

/* { dg-output "BEFORE.*ERROR: ReZZanSanitizer: heap-buffer-overflow" } */
