/* Where branches end in the same access, a report names the one that ran.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels "-O1 -O2 -O3 -Os" } */
/* { dg-run "store 1" -report "heap-buffer-overflow.*#0 \[^\n\]*:100" } */
/* { dg-run "store 2" -report "heap-buffer-overflow.*#0 \[^\n\]*:200" } */
/* { dg-run "load 1" -report "heap-buffer-overflow.*#0 \[^\n\]*:300" } */
/* { dg-run "load 2" -report "heap-buffer-overflow.*#0 \[^\n\]*:400" } */

#include <stdlib.h>
#include "test.h"

static __attribute__ ((noipa)) void
store (char *p, int state)
{
  if (state == 1)
    {
      hide ("first");
#line 100
      *p = 5;
    }
  else
    {
      hide ("second");
#line 200
      *p = 6;
    }
}

static __attribute__ ((noipa)) void
load (const char *p, int state)
{
  for (;; p++)
    switch (state)
      {
      case 1:
	hide ("first");
#line 300
	state = *p;
	break;
      case 2:
	hide ("second");
#line 400
	state = *p;
	break;
      default:
	return;
      }
}

int
main (int argc UNUSED, char **argv)
{
  char *end = (char *) hide (calloc (8, 1)) + 8;
  if (argv[1][0] == 's')
    store (end, atoi (argv[2]));
  else
    load (end, atoi (argv[2]));
  return 0;
}
