/* A misaligned four-byte write through a plain int pointer starts inside an
   8-byte block and ends outside; ASan misses it.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-do run } */
/* { dg-shouldfail "rezzan" } */

#include <stdlib.h>
#include "test.h"

int
main (void)
{
  char *p = hide (malloc (8));
  *(volatile int *) hide (p + 4) = 1;
  before ();
  *(volatile int *) hide (p + 6) = 1;
}

/* { dg-output "BEFORE.*ERROR: ReZZanSanitizer: heap-buffer-overflow" } */
