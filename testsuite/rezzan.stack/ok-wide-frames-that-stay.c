/* In the wide layout, the frames that the fake stack cannot serve stay on the
   real one, and keep their redzones there.  */
/* { dg-additional-options "-fplugin-arg-rezzan-layout=wide" } */
/* { dg-additional-options "-Wl,-z,execstack" } */
/* { dg-run "trampoline" } */
/* { dg-run "aligned" } */
/* { dg-run "overflow" -report "stack-buffer-overflow" } */

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include "test.h"

#define CASE __attribute__ ((noipa)) static

CASE void
sort (int sign)
{
  int values[3] = { 3, 1, 2 };
  int compare (const void *a, const void *b)
  {
    return sign * (*(const int *) a - *(const int *) b);
  }
  qsort (values, 3, sizeof *values, compare);
  assert (values[0] == 1);
}

#define ALIGNED(alignment)						\
  CASE void								\
  aligned_##alignment (int index)					\
  {									\
    _Alignas (alignment) char local[64];				\
    char *pointer = hide (local);					\
    assert ((uintptr_t) pointer % alignment == 0);			\
    *(volatile char *) &pointer[index] = 0;				\
  }

ALIGNED (4096)
ALIGNED (8192)
ALIGNED (16384)
ALIGNED (32768)

int
main (int argc, char **argv)
{
  const char *mode = argv[argc - 1];
  if (strcmp (mode, "trampoline") == 0)
    sort (1);
  else if (strcmp (mode, "overflow") == 0)
    aligned_8192 (64);
  else if (strcmp (mode, "aligned") == 0)
    {
      aligned_4096 (63);
      aligned_8192 (63);
      aligned_16384 (63);
      aligned_32768 (63);
    }
}
