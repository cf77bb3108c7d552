/* Vectorised loops, unaligned loads, masked loads and prefetches stop at or
   point past the end of exact blocks.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-do run } */
/* { dg-options "-ftree-vectorize" } */

#include <immintrin.h>
#include <stdlib.h>
#include "test.h"

__attribute__ ((noipa)) static int
strided (const int *p, int n)
{
  int sum = 0;
  for (int i = 0; i < n; i++)
    sum += p[2 * i];
  return sum;
}

__attribute__ ((noipa, target ("avx2"))) static void
masked (int *restrict p, const int *restrict use)
{
  for (int i = 0; i < 64; i++)
    if (use[i])
      p[i] += 1;
}

__attribute__ ((noipa, target ("avx2"))) static int
last_three (const int *p)
{
  __m256i v = _mm256_maskload_epi32 (
      p, _mm256_setr_epi32 (-1, -1, -1, 0, 0, 0, 0, 0));
  return _mm256_extract_epi32 (v, 2);
}

int
main (void)
{
  for (int n = 5; n < 60; n += 2)
    {
      int *p = malloc (n * sizeof *p), use[64];
      for (int i = 0; i < n; i++)
	p[i] = 1;
      for (int i = 0; i < 64; i++)
	use[i] = i < n;
      __builtin_prefetch (p + n);
      assert (strided (p, (n + 1) / 2) == (n + 1) / 2);
      assert (_mm_cvtsi128_si32 (_mm_loadu_si128 (hide (p + n - 4))) == 1);
      if (__builtin_cpu_supports ("avx2"))
	{
	  masked (p, use);
	  assert (last_three (p + n - 3) == 2);
	}
      free (p);
    }
}
