/* A large frame is poisoned and cleared by loops, which miss no word.  */
/* { dg-levels "-O0 -O2 {-O2 -masm=intel}" } */
/* { dg-additional-options "-save-temps" } */

#include <rezzan.h>
#include <stdint.h>
#include "test.h"

static char *low, *high;

__attribute__ ((noipa)) static void
many_variables (void)
{
  char a[5], b[9], c[17], d[33], e[64];
  low = hide (a);
  hide (b), hide (c), hide (d), hide (e);
  {
    char late[248];
    high = (char *) hide (late) + sizeof late;
  }
  for (char *p = high - 248; p < high; p++)
    assert (rezzan_is_poisoned (p));
}

/* Make no call, which would reuse the dead frame.  */

__attribute__ ((no_sanitize_address)) int
main (void)
{
  many_variables ();
  int tags = 0;
  for (volatile uint8_t *p = (uint8_t *) low - 32; p < (uint8_t *) high + 64; p += 8)
    tags += p[3] == 0xf7 && p[7] == 0xf7;
  assert (tags == 0);
}

/* { dg-final { scan-assembler {jne 1b} } } */
