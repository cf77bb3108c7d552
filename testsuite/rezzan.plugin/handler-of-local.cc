// An access beyond a local may fault, and so throw, until the local has
// redzones around it.
// { dg-additional-options "-fnon-call-exceptions -fchecking -Wno-array-bounds" }
// { dg-run "good" }
// { dg-run "bad" -output "BEFORE" -report "stack-buffer-overflow" }

#include <string.h>
#include "test.h"

__attribute__ ((noipa)) static long
peek (bool beyond)
{
  long values[2] = { 1, 2 };
  hide (values);
  try
    {
      if (beyond)
	return values[2];
    }
  catch (...)
    {
      return 3;
    }
  return values[1];
}

int
main (int argc, char **argv)
{
  assert (peek (false) == 2);
  before ();
  return peek (strcmp (argv[argc - 1], "bad") == 0) != 2;
}
