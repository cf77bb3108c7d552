/* Variables are poisoned outside their scope, and never in it.  */
/* { dg-levels "-O0 -O2 -O3 {-O2 -flto}" } */
/* { dg-additional-options "-Wno-implicit-fallthrough" } */

#include <stdio.h>
#include <string.h>
#include "test.h"

static void
fill (char *p, int size, int value)
{
  memset (hide (p), value, size);
}

/* A `goto' enters the scope past the declaration, after it has ended.  */

static int
jump_in (void)
{
  int sum = 0;
  for (int i = 0; i < 3; i++)
    {
      if (i > 0)
	goto inside;
      {
	char text[13];
      inside:
	fill (text, 13, i);
	sum += text[12];
      }
    }
  return sum;
}

/* Each label begins the scope anew, but the value falls through.  */

static int
fall_through (void)
{
  int sum = 0;
  for (int i = 0; i < 4; i++)
    switch (i % 2)
      {
	char text[5];
      case 0:
	fill (text, 5, 7);
      case 1:
	if (i % 2)
	  fill (text, 5, 1);
	sum += ((char *) hide (text))[4];
      }
  return sum;
}

int
main (int argc, char **argv)
{
  assert (jump_in () == 3 && fall_through () == 16);

  const char *mode = argv[argc - 1];
  volatile char *last = NULL, *large;
  for (int i = 0; i < 3; i++)
    {
      char odd[11];
      fill (odd, 11, i);
      last = hide (odd);
      if (i == 2 && strcmp (mode, "padding") == 0)
	last[11] = 1;
    }
  {
    char wide[1000];
    large = hide (wide);
  }
  if (strcmp (mode, "ended") == 0)
    last[10] = 1;
  if (strcmp (mode, "large") == 0)
    large[999] = 1;
  if (strcmp (mode, "libc") == 0)
    sprintf ((char *) last, "%d", argc);
  return 0;
}

/* { dg-run "none" } */
/* { dg-run "padding" -report "stack-buffer-overflow.*'odd'" } */
/* { dg-run "ended" -report "stack-use-after-scope.*'odd'" } */
/* { dg-run "large" -report "stack-use-after-scope.*'wide'" } */
/* { dg-run "libc" -report "stack-use-after-scope.*'odd'" } */
