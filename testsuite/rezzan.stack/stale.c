/* A frame that dies unseen is not taken for the next function that the same
   call reaches.  */

#define _GNU_SOURCE
#include <dlfcn.h>
#include <ucontext.h>
#include "test.h"

static ucontext_t start;
static volatile int rounds;

__attribute__ ((noipa)) static void
leave (void)
{
  char small[24], large[400];
  hide (small), hide (large);
  __typeof__ (setcontext) *unseen = dlsym (RTLD_NEXT, "setcontext");
  unseen (&start);
}

__attribute__ ((noipa)) static void
reuse (void)
{
  char buffer[2048];
  volatile char *p = hide (buffer);
  for (int i = sizeof buffer; i-- > 0;)
    p[i] = 1;
}

__attribute__ ((noipa)) static void
call (void (*function) (void))
{
  rounds++;
  function ();
  rounds++;
}

int
main (void)
{
  getcontext (&start);
  call (rounds ? reuse : leave);
  assert (rounds == 3);
  return 0;
}
