/* The OpenMP library grows no vector, so it excuses no write past the size.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels "-O2" } */
/* { dg-additional-options "-D_GLIBCXX_SANITIZE_VECTOR -fopenmp" } */
/* { dg-run "" -report {container-overflow.*WRITE of size 4 } } */

#include <vector>

__attribute__ ((noipa)) static void
fill (std::vector<int> &numbers, int count)
{
#pragma omp parallel for num_threads (2)
  for (int i = 0; i < count; i++)
    numbers[i] = i;
}

int
main ()
{
  std::vector<int> numbers (8);
  numbers.resize (4);
  fill (numbers, 5);
}
