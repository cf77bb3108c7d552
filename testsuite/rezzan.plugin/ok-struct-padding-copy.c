/* Structs and unions with whole uninitialised words of padding are copied
   from stack that earlier calls have used.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-do run } */
/* { dg-additional-sources "../common/probe.c" } */
/* { dg-plain-sources "../common/foreign.c" } */

#include <alloca.h>
#include <stdlib.h>
#include <string.h>
#include "test.h"

void descend (int depth, void (*leave) (void));

struct gappy
{
  char tag;
  _Alignas(32) char name[3];

  union
  {
    char c;
    long wide[9];
  } u;
};

static void
nothing (void)
{
}
static struct gappy global;

__attribute__ ((noipa)) static struct gappy
make (int tag)
{
  struct gappy g;
  g.tag = tag, g.name[2] = 2, g.u.c = 3;
  return g;
}

__attribute__ ((noipa)) static int
sum (struct gappy g)
{
  return g.tag + g.name[2] + g.u.c;
}

__attribute__ ((noipa)) static void
pass_around (int tag)
{
  struct gappy *heap = aligned_alloc (32, sizeof *heap);
  *heap = make (tag);
  global = *heap;
  memcpy (hide (heap), &global, sizeof global);
  assert (sum (*heap) == tag + 5 && sum (make (tag)) == tag + 5);
  free (heap);
}

int
main (void)
{
  for (int i = 0; i < 40; i++)
    {
      descend (20, nothing);
      hide (alloca (8));
      pass_around (i);
    }
}
