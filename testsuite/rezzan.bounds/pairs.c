/* Pointers to two objects are ordered or subtracted.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-additional-options "-fsanitize=address,pointer-compare,pointer-subtract" } */
/* { dg-levels "-O0 -O2" } */
/* { dg-run "0" } */
/* { dg-run "1" -env "ASAN_OPTIONS=detect_invalid_pointer_pairs=1" } */
/* { dg-run "2" -env "ASAN_OPTIONS=detect_invalid_pointer_pairs=2" } */

#include <stdint.h>
#include <sys/mman.h>
#include "expect.aux.h"

char small[100], other[100], large[9000];

__attribute__ ((noipa, no_sanitize ("pointer-compare"))) static int
exempt (char *a, char *b)
{
  return a < b;
}

__attribute__ ((noipa)) static int
guarded (char *a, char *b)
{
  return a && a < b;
}

/* Use A and B as a pair, which is an error if BAD.  */

__attribute__ ((noipa)) static void
pair (int bad, char *a, char *b)
{
  const char *error = bad ? "invalid-pointer-pair: 0x" : NULL;
  REPORTS (error, "SUMMARY", sink = a < b);
  REPORTS (error, "SUMMARY", if (a >= b) hide (a));
  REPORTS (error, "SUMMARY", sink = a - b);
  PASSES (sink = a == b; sink = (uintptr_t) a < (uintptr_t) b; exempt (a, b));
}

int
main (int argc UNUSED, char **argv)
{
  int level = atoi (argv[1]);
  char local[100], local_large[9000], *heap = malloc (42), *heap_large = malloc (9000);
  char *starts[] = { small, other, large, local, local_large, heap, heap_large };
  size_t sizes[] = { 100, 100, 9000, 100, 9000, 42, 9000 };
  for (int i = 0; i < 7; i++)
    {
      pair (0, starts[i], starts[i] + sizes[i]);
      pair (0, starts[i] + sizes[i], starts[i] + 1);
      pair (level, starts[i], starts[i] + sizes[i] + 1);
      pair (level > 1, starts[i], NULL);
      for (int j = 0; j < i; j++)
	pair (level, starts[i], starts[j]);
    }

  PASSES (guarded (NULL, local));

  char *map = mmap (NULL, 1 << 20, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  pair (0, map, map + 10);
  pair (0, map, map + 100000);
  char *freed = hide (heap);
  free (heap);
  pair (level, freed, freed + 10);
  free (heap_large);
  return failures;
}
