/* A check does not rely on an alignment that is only assumed.  */
/* { dg-run "8" } */
/* { dg-run "9" -report "global-buffer-overflow.*READ of size 4 " } */

#include <stdlib.h>

char table[12] __attribute__ ((aligned (8)));

static __attribute__ ((noipa)) int
load (const unsigned long *where)
{
  unsigned long offset = *where;
  if (offset & 3)
    __builtin_unreachable ();
  int value;
  __builtin_memcpy (&value, table + offset, sizeof value);
  return value;
}

int
main (int argc, char **argv)
{
  unsigned long offset = atoi (argv[argc - 1]);
  return load (&offset);
}
