/* The wide layout catches an index that jumps over a global's usual
   redzone, on either side.  */
/* { dg-levels "-O2" } */
/* { dg-additional-options "-fplugin-arg-rezzan-layout=wide" } */
/* { dg-run "1500" -report "global-buffer-overflow" } */
/* { dg-run "-1500" -report "global-buffer-overflow" } */
/* { dg-run "99" } */

#include <stdlib.h>
#include "test.h"

char first[4000], middle[100], last[4000];

int
main (int argc, char **argv)
{
  return ((volatile char *) hide (middle))[atoi (argv[argc - 1])];
}
