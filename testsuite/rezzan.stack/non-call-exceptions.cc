// A fault that a handler turns into an exception reaches the access's own
// handler, although the check comes first.
// { dg-additional-options "-fnon-call-exceptions" }

#include <csignal>
#include "test.h"

__attribute__ ((noipa)) static int
guarded (int *p, int fallback)
{
  try
    {
      p[1] = p[0];
      fallback++;
      return p[2];
    }
  catch (int)
    {
      return fallback;
    }
}

int
main ()
{
  std::signal (SIGSEGV, [] (int number) { throw number; });
  assert (guarded (nullptr, 7) == 7);
}
