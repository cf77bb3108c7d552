/* A one-byte read lands just after a 16-byte block, which has no padding.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-do run } */
/* { dg-shouldfail "rezzan" } */

#include <stdlib.h>
#include "test.h"

int
main (void)
{
  volatile char *p = hide (calloc (16, 1));
  p[15] = 1;
  before ();
  (void) p[16];
}

/* { dg-output "BEFORE.*ERROR: ReZZanSanitizer: heap-buffer-overflow" } */
