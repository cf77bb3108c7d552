/* A guarded local that does not escape is no obstacle to a tail call.  */
/* { dg-levels "-O2 -O3" } */

#include <string.h>
#include "test.h"

static long pong (long n, long sum, size_t size);

__attribute__ ((noipa)) static long
ping (long n, long sum, size_t size)
{
  char copy[16];
  memcpy (copy, "0123456789abcde", size);
  return n ? pong (n - 1, sum + copy[n % 8], size) : sum;
}

__attribute__ ((noipa)) static long
pong (long n, long sum, size_t size)
{
  return ping (n, sum, size);
}

int
main (void)
{
  assert (ping (1000000, 0, 16) == 1000000 / 8 * (8 * '0' + 28));
  return 0;
}
