/* A pool slot poisoned through the ASan interface is read.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-do run } */
/* { dg-options "-fplugin-arg-rezzan-layout=wide" } */
/* { dg-shouldfail "rezzan" } */

#include <stdlib.h>
#include "test.h"

void __asan_poison_memory_region (const volatile void *, size_t)
    __attribute__ ((weak));

int
main (void)
{
  volatile char *pool = hide (calloc (3, 32));
  if (__asan_poison_memory_region)
    __asan_poison_memory_region (pool + 32, 32);
  pool[31] = pool[64];
  before ();
  (void) pool[40];
}

/* { dg-output "BEFORE.*ERROR: ReZZanSanitizer: use-after-poison" } */
