/* An element of a vector that is used only after the loop is checked too, in short
   loops and in those that are long enough for a scan.  */
/* { dg-levels "-O2 -O3 {-O3 -fvect-cost-model=unlimited}" } */
/* { dg-run "" -env "REZZAN_OPTIONS=symbolize=0" } */

#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>
#include "test.h"

#define READER(name, type)					\
  __attribute__ ((noipa)) static int				\
  name (const void *start, long count)				\
  {								\
    const type *p = start;					\
    type sum = 0, last = 0;					\
    for (long i = 0; i < count; i++)				\
      sum += p[2 * i], last = p[2 * i + 1];			\
    return sum != last;						\
  }

READER (pairs1, char)
READER (pairs2, short)
READER (pairs4, int)
READER (pairs8, long)

/* The vector's type has no name, like those that GCC makes up.  */
#define VECTOR __attribute__ ((vector_size (16))) int

__attribute__ ((noipa)) static int
vectors (const void *start, long count)
{
  const VECTOR *p = start;
  VECTOR sum = { 0 }, last;
  do
    {
      last = *p++;
      sum += __builtin_shuffle (last, (VECTOR) { 0, 0, 2, 2 });
    }
  while (--count > 0);
  return sum[0] ^ sum[2] ^ last[3];
}

static const struct
{
  int (*read) (const void *, long);
  int stride, element;
} readers[] = { { pairs1, 2, 1 }, { pairs2, 4, 2 }, { pairs4, 8, 4 }, { pairs8, 16, 8 },
		{ vectors, 16, 4 } };

int
main (void)
{
  for (size_t i = 0; i < sizeof readers / sizeof *readers; i++)
    for (long count = 4; count <= 1024; count *= 4)
      {
	size_t size = count * readers[i].stride;
	int status;
	assert (readers[i].read (calloc (1, size), count) == 0);
	if (fork () == 0)
	  {
	    close (2);
	    readers[i].read (calloc (1, size - readers[i].element), count);
	    _exit (0);
	  }
	assert (wait (&status) > 0 && status != 0);
      }
}
