/* A vectorised loop updates 64 elements of a 63-element array.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-do run } */
/* { dg-options "-ftree-vectorize" } */
/* { dg-shouldfail "rezzan" } */

#include <stdlib.h>
#include "test.h"

__attribute__ ((noipa)) static void
scale (int *p, int n)
{
  for (int i = 0; i < n; i++)
    p[i] = p[i] * 3 + i;
}

int
main (void)
{
  int *p = hide (calloc (63, sizeof *p));
  scale (p, 63);
  before ();
  scale (p, 64);
}

/* { dg-output "BEFORE.*ERROR: ReZZanSanitizer: heap-buffer-overflow" } */
