/* From release 14, GCC may keep a structure's members in registers although it is
   passed by address, and store them before each call.  The start of its scope must
   not count as one.  */
/* { dg-levels "-O1 -O2 -O3" } */

#include "test.h"

struct range { long low, high, step; };

__attribute__ ((noinline)) static void
widen (struct range *r, long by)
{
  r->high += by;
  r->step = r->high - r->low;
}

int
main (int argc, char **argv UNUSED)
{
  long sum = 0;
  for (int i = 0; i < 10 * argc; i++)
    {
      struct range r;
      r.low = r.step = 0;
      r.high = i;
      if (i % 3 == 0)
	widen (&r, i);
      for (long at = r.low; at < r.high; at++)
	sum += r.step + r.high;
      hide (&sum);
    }
  assert (sum == 1167);
}
