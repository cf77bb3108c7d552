/* GCC 15 merges comparisons of neighbouring fields late, in `ifcombine',
   into loads of whole words, though the object may end within one.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels "-O1 -O2 -Os" } */
/* { dg-run "" } */
/* { dg-run "overread" -report "heap-buffer-overflow.*READ of size " } */

#include <stdlib.h>
#include <string.h>

#define TEST extern "C" __attribute__ ((noipa)) bool

struct alignas (8) message
{
  char kind, flags;
  short length;
  char bytes[4];
};

struct alignas (8) bits
{
  unsigned char kind : 4, more : 4;
  unsigned char extra : 3;
};

TEST pointer (const message *m) { return m->kind == 1 && m->flags == 2; }
TEST reference (const message &m) { return m.kind == 1 && m.flags == 2; }
TEST either (const message &m) { return m.kind != 1 || m.length != 2; }
TEST apart (const message &m) { return m.kind == 1 && m.bytes[3] == 2; }
TEST bit_fields (const bits &b) { return b.kind == 1 && b.extra == 2; }

TEST
three (const message &m)
{
  return m.kind == 1 && m.flags == 2 && m.length == 3;
}

TEST
same (const message &a, const message &b)
{
  return a.kind == b.kind && a.flags == b.flags && a.length == b.length;
}

TEST
elements (const message &m)
{
  return m.bytes[0] == 1 && m.bytes[1] == 2;
}

/* These load two bytes before they compare either, and so GCC knows that
   it may load the word that holds them.  */

typedef char word[4] __attribute__ ((aligned (4)));

#define BOTH(a, b)							\
  char first = a, second = b;						\
  if (first == 1)							\
    if (second == 2)							\
      abort ();								\
  return false

TEST loaded_fields (const message *m) { BOTH (m->bytes[0], m->bytes[2]); }
TEST loaded_array (const word *w) { BOTH ((*w)[0], (*w)[2]); }

/* Return a block of SIZE bytes that are all VALUE.  */

__attribute__ ((noipa)) static message *
make (size_t size, int value)
{
  return static_cast<message *> (memset (malloc (size), value, size));
}

int
main (int argc, char **)
{
  if (argc > 1)
    return loaded_fields (make (6, 1));

  message *one = make (1, 0), *other = make (1, 5);
  return (pointer (one) || reference (*one) || !either (*one) || apart (*one)
	  || three (*one) || same (*one, *other) || elements (*make (5, 0))
	  || loaded_fields (make (7, 0))
	  || loaded_array (reinterpret_cast<word *> (make (3, 0)))
	  || bit_fields (*reinterpret_cast<bits *> (one)));
}
