/* A guarded variable keeps its value when it is passed to a call that must be a
   tail call, although the frame is cleared first.  Before GCC 15 this is an ordinary
   call.  */
/* { dg-levels "-O2" } */

#include "test.h"

#if __has_attribute (musttail)
# define MUST_TAIL __attribute__ ((musttail))
# pragma GCC diagnostic ignored "-Wmaybe-musttail-local-addr"
#else
# define MUST_TAIL
#endif

struct triple { int a, b, c; };

__attribute__ ((noipa)) static int
sum (struct triple t)
{
  return t.a + t.b + t.c;
}

__attribute__ ((noipa)) static int
double_first (struct triple t)
{
  struct triple copy = t;
  *(int *) hide (&copy.a) *= 2;
  MUST_TAIL return sum (copy);
}

int
main (void)
{
  assert (double_first ((struct triple) { 1, 10, 100 }) == 112);
}
