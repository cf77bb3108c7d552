/* Each release of GCC has its own ways to load the last elements of a loop
   and groups with gaps: narrower, masked, or with the gap included.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels "-O3 {-O3 -march=native --param=vect-partial-vector-usage=2}" } */
/* { dg-run "" } */
/* { dg-run "overread" -report "heap-buffer-overflow.*READ of size " } */

#include <stdlib.h>
#include <string.h>

/* Define NAME, which reads the elements FIRST and LAST in each of COUNT
   groups of STRIDE of TYPE, and NAME_test, which gives it data that ends
   SHORT_BY elements before the last that it reads.  */
#define LOOP(name, type, stride, first, last)				\
  __attribute__ ((noipa)) static void					\
  name (type *restrict out, const type *restrict in, long count)	\
  {									\
    in = __builtin_assume_aligned (in, 16);				\
    for (long i = 0; i < count; i++)					\
      out[i] = in[i * stride + first] + in[i * stride + last];		\
  }									\
									\
  static void								\
  name##_test (long count, int short_by)				\
  {									\
    size_t size = ((count - 1) * stride + last + 1 - short_by) * sizeof (type); \
    type *in = calloc (1, size), *out = malloc (count * sizeof (type));	\
    name (out, in, count);						\
    free (in);								\
    free (out);								\
  }

LOOP (dense, char, 1, 0, 0)
LOOP (even_bytes, char, 2, 0, 0)
LOOP (pixels, char, 4, 0, 2)
LOOP (triples, short, 3, 0, 1)
LOOP (even, int, 2, 0, 0)
LOOP (quads, int, 4, 0, 1)
LOOP (sparse, short, 8, 1, 4)
LOOP (doubles, double, 2, 0, 0)

int
main (int argc, char **argv)
{
  (void) argv;
  if (argc > 1)
    dense_test (37, 1);
  for (long count = 1; count < 140; count++)
    {
      dense_test (count, 0);
      even_bytes_test (count, 0);
      pixels_test (count, 0);
      triples_test (count, 0);
      even_test (count, 0);
      quads_test (count, 0);
      sparse_test (count, 0);
      doubles_test (count, 0);
    }
  return 0;
}
