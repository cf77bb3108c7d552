/* A local array is read right after its function returns; ASan misses it
   with default options.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-do run } */
/* { dg-options "-fplugin-arg-rezzan-layout=wide" } */
/* { dg-shouldfail "rezzan" } */

#include "test.h"

__attribute__ ((noipa)) static int *
leak (void)
{
  int local[64] = { 0 };
  return hide (local);
}

int
main (void)
{
  before ();
  volatile int *p = leak ();
  (void) p[20];
}

/* { dg-output "BEFORE.*ERROR: ReZZanSanitizer: stack-use-after-return" } */
