/* The scan before a loop vouches for good memory, whatever it holds, and for
   nothing else.  It reads no page that the loop leaves alone.  */
/* { dg-levels "-O2 -O3" } */
/* { dg-additional-options "-pthread" } */

#include <pthread.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include "test.h"

#define PAGE 4096

extern int __rezzan_v1_scan_loop (size_t, unsigned, ...);

static int
vouched (size_t turns, const char *start, size_t size, long step)
{
  return __rezzan_v1_scan_loop (turns, 1, start, size, step);
}

__attribute__ ((noipa)) static unsigned
sum_rows (const char *p, int rows, int columns, long pitch, const char *rare, int flag)
{
  unsigned sum = 0;
  for (int row = 0; row < rows; row++, p += pitch)
    for (int i = 0; i < columns; i++)
      {
	sum = sum * 3 + p[i];
	if (flag)
	  sum ^= rare[i];
      }
  return sum;
}

static void *
idle (void *unused)
{
  pause ();
  return unused;
}

int
main (void)
{
  char *block = memset (malloc (1001), 0xf7, 1001);
  assert (vouched (1001, block, 1, 1) && vouched (1001, block + 1000, 1, -1));
  assert (!vouched (1002, block, 1, 1) && !vouched (1002, block + 1000, 1, -1));
  assert (vouched (3, block, 201, 400) && !vouched (3, block, 202, 400));
  assert (!vouched (SIZE_MAX / 4 + 2, block, 4, 4) && !vouched (2, block, -1, 1));
  assert (!vouched (64, NULL, 1, 1));

  /* From here on a fault is fatal.  */
  sigset_t all;
  sigfillset (&all);
  sigprocmask (SIG_BLOCK, &all, NULL);
  char *map = mmap (NULL, 6 * PAGE, PROT_READ | PROT_WRITE,
		    MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  for (int page = 1; page < 6; page += 2)
    assert (mprotect (map + page * PAGE, PAGE, PROT_NONE) == 0);
  assert (sum_rows (map, 3, PAGE, 2 * PAGE, NULL, 0) == 0);
  assert (sum_rows (map + 4 * PAGE, 3, PAGE, -2 * PAGE, NULL, 0) == 0);
  assert (sum_rows (NULL, 100, 0, 1, NULL, 1) == 0);
  assert (sum_rows (NULL, 100, -5, 1, NULL, 1) == 0);
  memset (map, 0xf7, PAGE);
  assert (sum_rows (map, 1, PAGE, 0, NULL, 0) != 1);

  /* Another thread could free the block after the scan.  */
  pthread_t thread;
  assert (pthread_create (&thread, NULL, idle, NULL) == 0);
  assert (!vouched (1001, block, 1, 1));
  free (block);
}
