/* A one-byte write lands in the padding just after a 13-byte block.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-do run } */
/* { dg-shouldfail "rezzan" } */

#include <stdlib.h>
#include "test.h"

int
main (void)
{
  volatile char *p = hide (malloc (13));
  p[12] = 1;
  before ();
  p[13] = 1;
}

/* { dg-output "BEFORE.*ERROR: ReZZanSanitizer: heap-buffer-overflow" } */
