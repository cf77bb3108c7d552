/* The frames of `exit' lie over dead ones, whose pointers hide no leak.  Those
   of its callers are alive.  */
/* { dg-levels "-O0 -O2" } */
/* { dg-additional-options "-fsanitize=leak" } */
/* { dg-set-target-env-var LSAN_OPTIONS "symbolize=0" } */
/* { dg-run "" -report "detected memory leaks.* 640 byte.s. leaked in 64 " } */
/* { dg-run "exit" -report "detected memory leaks.* 640 byte.s. leaked in 64 " } */
/* { dg-run "exit holding" -not . } */

#include "leaks.aux.h"

APART __attribute__ ((no_sanitize_address)) static void
fill_frame (void)
{
  void *volatile blocks[64] UNUSED;
  for (int i = 0; i < 64; i++)
    blocks[i] = malloc (10);
}

APART static void
leave (void)
{
  exit (0);
}

/* Exit with more blocks in hand than there are registers for.  */

APART static void
hold (void)
{
  void *a = malloc (1), *b = malloc (1), *c = malloc (1), *d = malloc (1);
  void *e = malloc (1), *f = malloc (1), *g = malloc (1);
  scrub ();
  leave ();
  printf ("%p %p %p %p %p %p %p\n", a, b, c, d, e, f, g);
}

int
main (int argc, char **argv UNUSED)
{
  if (argc > 2)
    hold ();
  fill_frame ();
  if (argc > 1)
    exit (0);
}
