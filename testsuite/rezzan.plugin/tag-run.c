/* A loop over a run of TAG skips the slow path, yet stops at the first bad byte, and
   reads nothing past the end of a page.  */
/* { dg-levels "-O2 {-O3 -masm=intel}" } */
/* { dg-additional-options "-save-temps" } */
/* { dg-run "" -env "REZZAN_OPTIONS=symbolize=0" } */

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>
#include "test.h"

#define PAGE 4096

/* Read COUNT items from START on, STEP apart.  The early exit rules out a scan.  */
#define READER(name, type, step)			\
  __attribute__ ((noipa)) static long			\
  name (const void *start, long count)			\
  {							\
    const type *p = start;				\
    for (; count != 0 && *p != 1; count--)		\
      p += step;					\
    return count;					\
  }

READER (up1, char, 1)
READER (up2, short, 1)
READER (up4, int, 1)
READER (up8, long, 1)
READER (down1, char, -1)
READER (down2, short, -1)
READER (down4, int, -1)
READER (down8, long, -1)

typedef long reader (const void *, long);
static reader *const up[] = { up1, up2, up4, up8 };
static reader *const down[] = { down1, down2, down4, down8 };

static int
reported (reader *read, const void *start, long count)
{
  int status;
  if (fork () == 0)
    {
      close (2);
      _exit (read (start, count));
    }
  wait (&status);
  return status != 0;
}

int
main (void)
{
  for (int order = 0, width = 1; order < 4; order++, width *= 2)
    for (int size = 40; size < 48; size++)
      for (int skew = 0; skew < width; skew += 3)
	{
	  char *first = (char *) memset (malloc (size), 0xf7, size) + skew;
	  long count = (size - skew) / width;
	  char *last = first + (count - 1) * width;
	  assert (up[order] (first, count) == 0 && down[order] (last, count) == 0);
	  assert (reported (up[order], first, count + 1));
	  assert (reported (down[order], last, count + 1));
	}

  sigset_t all;
  sigfillset (&all);
  sigprocmask (SIG_BLOCK, &all, NULL);
  char *map = mmap (NULL, 3 * PAGE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  map += PAGE;
  assert (mprotect (map, PAGE, PROT_READ | PROT_WRITE) == 0);
  memset (map, 0xf7, PAGE);
  for (int order = 0; order < 4; order++)
    assert (up[order] (map, PAGE >> order) == 0
	    && down[order] (map + PAGE - (1 << order), PAGE >> order) == 0);
}

/* Each reader tests for the end of a page, and compares two words with the nonce.  */
/* { dg-final { scan-assembler-times {test[^\n]*4095} 8 } } */
/* { dg-final { scan-assembler-times {0x3e; cmp(?:w | WORD )} 16 } } */
