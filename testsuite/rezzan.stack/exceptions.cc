// An exception clears the frames that it leaves, however the libraries are
// linked, and those that live on keep their redzones.
// { dg-levels "-O0 -O2 {-O2 -static-libstdc++} {-O2 -static}" }
// { dg-plain-sources "residue.aux.c" }
// { dg-run "" -output "BEFORE" -report "stack-buffer-overflow.*'kept'" }

#include "test.h"

extern "C" int tokens_below ();

__attribute__ ((noipa)) static void
descend (int depth)
{
  char a[1], b[35];
  hide (a), hide (b);
  if (depth == 0)
    throw depth;
  descend (depth - 1);
  hide (a);
}

int
main ()
{
  char kept[21];
  volatile char *p = static_cast<char *> (hide (kept));
  try
    {
      descend (80);
    }
  catch (int)
    {
      assert (tokens_below () < 40);
    }
  before ();
  return p[21];
}
