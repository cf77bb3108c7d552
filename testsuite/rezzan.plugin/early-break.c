/* From GCC 14 the vectorizer takes loops that may end early, and loads
   whole aligned vectors although the data may end within one.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels "-O2 -O3" } */
/* { dg-additional-options "-msse4.2" } */
/* { dg-run "" } */
/* { dg-run "overread" -report "heap-buffer-overflow.*READ of size 4 " } */

#include <stdlib.h>

/* Return the index of the first zero among at most LIMIT NUMBERS.  */

__attribute__ ((noipa)) static int
find_zero (const int *numbers, int limit)
{
  for (int i = 0; i < limit; i++)
    if (numbers[i] == 0)
      return i;
  return -1;
}

/* Likewise, where no peeling is needed to align the loads.  */

__attribute__ ((noipa)) static int
find_zero_aligned (const int *numbers)
{
  numbers = __builtin_assume_aligned (numbers, 16);
  for (int i = 0; i < 1024; i++)
    if (numbers[i] == 0)
      return i;
  return -1;
}

int
main (int argc, char **argv)
{
  (void) argv;
  for (int count = 1; count < 70; count++)
    {
      int *numbers = malloc (count * sizeof *numbers);
      for (int i = 0; i < count; i++)
	numbers[i] = count - 1 - i + (argc > 1 && count == 41);
      if (find_zero (numbers, 1024) != count - 1
	  || find_zero_aligned (numbers) != count - 1)
	return 1;
      free (numbers);
    }
  return 0;
}
