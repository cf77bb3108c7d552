/* A load that the source asks for is checked whole, whatever part is used.  */
/* { dg-run "vector" -report "heap-buffer-overflow.*READ of size 16 " } */
/* { dg-run "scalar" -report "heap-buffer-overflow.*READ of size 4 " } */
/* { dg-run "copy" -report "heap-buffer-overflow.*READ of size 4 " } */

#include <stdlib.h>
#include <string.h>
#include "test.h"

typedef int four __attribute__ ((vector_size (16)));

four result;

int
main (int argc, char **argv)
{
  char mode = argv[argc - 1][0];
  void *block = hide (calloc (1, mode == 'v' ? 12 : 3));
  unsigned word;
  if (mode == 'v')
    result = __builtin_shuffle (*(four *) block, (four) { 2, 1, 0, 0 });
  else if (mode == 's')
    result[0] = *(unsigned *) block & 0xffffff;
  else
    {
      memcpy (&word, block, sizeof word);
      result[0] = word & 0xffffff;
    }
}
