/* Of two functions with the same code, a report names the one that ran.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels "-O2 -O3 -Os" } */
/* { dg-run "1" -report "heap-buffer-overflow.*#0 \[^\n\]* width \[^\n\]*:100" } */
/* { dg-run "2" -report "heap-buffer-overflow.*#0 \[^\n\]* height \[^\n\]*:200" } */

#include <stdlib.h>
#include "test.h"

static __attribute__ ((noinline)) int
width (const volatile int *p)
{
#line 100
  return *p * 7;
}

static __attribute__ ((noinline)) int
height (const volatile int *p)
{
#line 200
  return *p * 7;
}

int
main (int argc UNUSED, char **argv)
{
  int *end = (int *) hide (calloc (2, sizeof *end)) + 2;
  return atoi (argv[1]) == 1 ? width (end) : height (end);
}
