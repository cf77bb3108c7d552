/* A loop that steps over its end is stopped at the first bad byte, although GCC counts
   its turns as if that could not happen.  */
/* { dg-levels "-O2" } */
/* { dg-additional-options "-fchecking -fno-tree-vectorize -fno-ivopts" } */
/* { dg-additional-options "-Wno-unused-parameter" } */
/* { dg-set-target-env-var REZZAN_OPTIONS "symbolize=0" } */
/* { dg-run "pointer" -report "heap-buffer-overflow" -output " 0 bytes after" } */
/* { dg-run "index" -report "heap-buffer-overflow" -output " 0 bytes after" } */
/* { dg-run "length" -report "heap-buffer-overflow" -output " 0 bytes after" } */
/* { dg-run "both" -report "heap-buffer-overflow" -output " 0 bytes after" } */
/* { dg-run "up" -report "heap-buffer-overflow" -output " 0 bytes after" } */
/* { dg-run "down" -report "heap-buffer-overflow" -output " 0 bytes after" } */

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#define LOOP(name, header, item)			\
  __attribute__ ((noipa)) static unsigned		\
  name (const char *p, int low, int high)		\
  {							\
    unsigned sum = 0;					\
    header						\
      sum = sum * 3 + item;				\
    return sum;						\
  }

LOOP (by_pointer, for (const int *q = (int *) p; q != (int *) (p + high); q++), *q)
LOOP (by_index, for (long i = low; i != high; i += 2), p[i])
LOOP (by_length, for (; high != 0; high -= 4, p += 4), *p)
LOOP (by_both, for (; low != high; low++, high--), *p++)
LOOP (by_up, for (; low <= high; low++), *p++)
LOOP (by_down, for (; high > low; high -= 8), *p++)

int
main (int argc, char **argv)
{
  const char *p = calloc (2000, 1), *how = argv[argc - 1];
  if (strcmp (how, "pointer") == 0)
    by_pointer (p, 0, 1001);
  if (strcmp (how, "index") == 0)
    by_index (p, 0, 1001);
  if (strcmp (how, "length") == 0)
    by_length (p, 0, 1001);
  if (strcmp (how, "both") == 0)
    by_both (p, 0, 1001);
  if (strcmp (how, "up") == 0)
    by_up (p, INT_MAX - 100, INT_MAX);
  if (strcmp (how, "down") == 0)
    by_down (p, INT_MIN, INT_MIN + 803);
}
