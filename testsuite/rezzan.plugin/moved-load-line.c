/* A load that GCC makes in place of others is reported on their line.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels "-O1 -O2 -O3 -Os" } */
/* { dg-run "1" -report "heap-buffer-overflow.*#0 \[^\n\]*:100" } */
/* { dg-run "2" -report "heap-buffer-overflow.*#0 \[^\n\]*:200" } */
/* { dg-run "3" -report "heap-buffer-overflow.*#0 \[^\n\]*:300" } */
/* { dg-run "4" -report "heap-buffer-overflow.*#0 \[^\n\]*:400" } */
/* { dg-run "5" -report "heap-buffer-overflow.*#0 \[^\n\]*:500" } */

#include <stdlib.h>
#include "test.h"

/* The bytes are loaded as one word.  */

static __attribute__ ((noipa)) int
word (const unsigned char *p, int kind)
{
  switch (kind)
    {
    case 1:
#line 100
      return p[1] << 8 | p[0];
    case 2:
#line 200
      return p[0] << 8 | p[1];
    default:
      return 0;
    }
}

/* The second load moves to the branch that lacks the first.  */

static __attribute__ ((noipa)) int
twice (const int *p, int kind)
{
  int sum = 0;
  if (kind == 3)
#line 300
    sum = *p;
#line 400
  return sum + *p;
}

/* The loop could be a call of `memcpy'.  */

static __attribute__ ((noipa)) void
copy (int *restrict to, const int *restrict from, int count)
{
  for (int i = 0; i < count; i++)
    {
#line 500
      int value = from[i];
      to[i] = value;
    }
}

int
main (int argc UNUSED, char **argv)
{
  static int room[100];
  int kind = atoi (argv[1]);
  unsigned char *end = (unsigned char *) hide (calloc (8, 1)) + 8;
  if (kind <= 2)
    return word (end - 1, kind);
  if (kind <= 4)
    return twice ((int *) end, kind);
  copy (room, (int *) end - 2, 100);
  return 0;
}
