/* An unaligned 16-byte vector load ends three bytes past a 29-byte block.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-do run } */
/* { dg-shouldfail "rezzan" } */

#include <immintrin.h>
#include <stdlib.h>
#include "test.h"

static volatile __m128i sink;

int
main (void)
{
  char *p = hide (calloc (29, 1));
  sink = _mm_loadu_si128 (hide (p + 13));
  before ();
  sink = _mm_loadu_si128 (hide (p + 16));
}

/* { dg-output "BEFORE.*ERROR: ReZZanSanitizer: heap-buffer-overflow" } */
