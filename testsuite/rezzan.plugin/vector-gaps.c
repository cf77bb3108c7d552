/* The gaps that a vectorized loop loads and drops may be poisoned, or lie
   past the object's end, however wide GCC takes the lanes to be.  */
/* { dg-levels "-O3 {-O3 -fvect-cost-model=unlimited}" } */

#include <rezzan.h>
#include <stdlib.h>
#include "test.h"

signed char in[67], out[34];

/* GCC loads each group of four as one `int'.  */

__attribute__ ((noipa)) static void
pick (void)
{
  for (int i = 16; i >= 0; i--)
    {
      out[2 * i] = in[4 * i] * 2 + 1;
      out[2 * i + 1] = in[4 * i + 2] * 3 + 1;
    }
}

__attribute__ ((noipa)) static void
evens (long *restrict to, const long *from)
{
  for (int i = 0; i < 16; i++)
    to[i] = from[2 * i] + 1;
}

/* GCC fills its last vector with the start of the next group.  */

__attribute__ ((noipa, target ("avx2"))) static void
strided (double *restrict to, const double *from, int count, int stride)
{
  for (int i = 0; i < count; i++)
    {
      to[4 * i] = from[stride * i + 5] * 2 + 1;
      to[4 * i + 1] = from[stride * i + 2] * 3 + 1;
      to[4 * i + 2] = from[stride * i] * 4 + 1;
      to[4 * i + 3] = from[stride * i + 3] * 5 + 1;
    }
}

/* It reuses such an element, if there is another iteration.  */

int table[141];

__attribute__ ((noipa, target ("ssse3"))) static void
two_sums (int *restrict sums, int count)
{
  int first = 0, second = 0;
  for (long i = 0; i < count; i++)
    {
      first += table[(count + 7) * i];
      second += table[(count + 7) * i + 12];
    }
  sums[0] = first;
  sums[1] = second;
}

int
main (void)
{
  in[66] = 2;
  pick ();
  assert (out[33] == 7);

  long *pairs = calloc (32, sizeof *pairs), firsts[16];
  for (int i = 1; i < 32; i += 2)
    rezzan_poison (&pairs[i], sizeof *pairs);
  evens (firsts, pairs);
  assert (firsts[15] == 1);

  if (__builtin_cpu_supports ("avx2"))
    {
      int sums[2];
      table[140] = 3;
      two_sums (sums, 9);
      assert (sums[1] == 3);

      double results[12];
      strided (results, calloc (22, sizeof (double)), 3, 8);
      assert (results[11] == 1);
    }
}
