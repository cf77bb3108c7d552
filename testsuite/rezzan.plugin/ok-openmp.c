/* Parallel loops, simd loops and tasks use shared, private and firstprivate
   arrays of odd sizes.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-do run } */
/* { dg-options "-fopenmp" } */

#include "test.h"

static short per_thread[3];
#pragma omp threadprivate(per_thread)

int
main (int argc, char **argv UNUSED)
{
  int n = 100 + argc, histogram[5] = { 0 }, values[n], total = 0;
  char seed[7] = { 1, 1, 1, 1, 1, 1, 2 };
#pragma omp parallel for num_threads(3) firstprivate(seed) reduction(+ : histogram[:5])
  for (int i = 0; i < n; i++)
    {
      values[i] = ((char *) hide (seed))[6] * i;
      ((short *) hide (per_thread))[2]++;
      histogram[i % 5]++;
    }
#pragma omp simd reduction(+ : total)
  for (int i = 0; i < n; i++)
    total += values[i];
  assert (total == n * (n - 1) && histogram[4] == n / 5);
#pragma omp parallel num_threads(2)
#pragma omp single
  for (int i = 0; i < 8; i++)
    {
#pragma omp task firstprivate(values)
      __atomic_fetch_sub (&total, ((int *) hide (values))[n - 1],
			  __ATOMIC_RELAXED);
    }
  assert (total == (n - 16) * (n - 1));
}
