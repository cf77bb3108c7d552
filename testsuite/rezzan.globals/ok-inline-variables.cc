/* Inline variables, template statics and statics of inline functions are
   one object across plain and sanitized units.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-do run } */
/* { dg-options "-std=c++17" } */
/* { dg-plain-sources "../common/inline.cc" } */

#include <string.h>
#include "test.h"

inline char shared_text[7] = "inline";

template <int N> struct Box
{
  static int cells[N];
};

template <int N> int Box<N>::cells[N];

inline short *
counter ()
{
  static short slots[3];
  return slots;
}

char neighbour[9] = "neighbor";
void *bump_from_plain ();

int
main ()
{
  int *cells = (int *) hide (Box<5>::cells);
  short *slots = (short *) hide (counter ());
  for (int i = 0; i < 5; i++)
    assert (cells[i] == 0);
  cells[4] = 10, slots[2] = 20;
  assert (bump_from_plain () == shared_text);
  assert (cells[4] == 11 && slots[2] == 21 && !strcmp (shared_text, "inlinE"));
  assert (!strcmp ((char *) hide (neighbour), "neighbor"));
}
