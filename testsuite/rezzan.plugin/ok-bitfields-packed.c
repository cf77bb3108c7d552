/* Bitfields, packed members and a short-allocated union end exactly at the
   end of their blocks.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-do run } */
/* { dg-additional-options "-Wno-scalar-storage-order" } */

#include <stdlib.h>
#include "test.h"

struct __attribute__ ((packed)) bits
{
  unsigned a : 3, b : 17;
  unsigned long c : 33;
};

struct __attribute__ ((packed)) wire
{
  char kind;
  long value;
  short tail;
};

struct __attribute__ ((packed, scalar_storage_order ("big-endian"))) big
{
  char pad;
  int word;
};

struct rgb
{
  char r, g, b;
};

union node
{
  struct
  {
    char kind, small;
  } leaf;

  long wide[8];
};

__attribute__ ((noipa)) static struct rgb
swap (struct rgb c)
{
  return (struct rgb){ c.b, c.g, c.r };
}

int
main (void)
{
  struct bits *b = hide (calloc (1, sizeof *b));
  b->a = 5, b->b = 70000, b->c = 0x1ffffffffUL;
  b = hide (b);
  assert (sizeof *b == 7 && b->a == 5 && b->b == 70000
	  && b->c == 0x1ffffffffUL);
  struct wire *w = hide (malloc (3 * sizeof *w));
  for (int i = 0; i < 3; i++)
    w[i] = (struct wire){ 1, -i, 300 };
  assert (((struct wire *)hide (w))[2].value + w[2].tail == 298);
  struct big *g = hide (malloc (5));
  g->word = 0x01020304;
  assert (((char *) hide (g))[4] == 4);
  struct rgb *c = hide (calloc (1, 3));
  c->r = 8;
  *c = swap (*c);
  union node *n = hide (calloc (1, 2));
  n->leaf.small = c->b;
  assert (((union node *)hide (n))->leaf.small == 8);
}
