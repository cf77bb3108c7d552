/* An assembler that optimizes does not change what a check says of its access.  */
/* { dg-levels "-O2" } */
/* { dg-additional-options "-Wa,-Os" } */

#include <stdlib.h>

struct triple
{
  char c[3];
};

__attribute__ ((noipa)) static void
copy (struct triple *to, const struct triple *from)
{
  *to = *from;
}

int
main (void)
{
  static struct triple *to, *from;
  to = malloc (sizeof *to);
  from = calloc (1, sizeof *from);
  copy (to, from);
}
