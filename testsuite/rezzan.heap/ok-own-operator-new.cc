/* The program replaces only scalar new and unsized delete; the other forms
   must forward to them.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-do run } */
/* { dg-additional-options "-Wno-sized-deallocation" } */

#include <stdlib.h>
#include <new>
#include "test.h"

static volatile int made, dropped;

__attribute__ ((noipa)) void *
operator new (size_t n)
{
  char *p = (char *) malloc (n + 16);
  if (!p)
    throw std::bad_alloc ();
  made = made + 1;
  return p + 16;
}

__attribute__ ((noipa)) void
operator delete (void *p) noexcept
{
  if (p)
    dropped = dropped + 1, free ((char *) p - 16);
}

int
main ()
{
  int *one = (int *) hide (new int (5));
  char *many = (char *) hide (new char[19]());
  long *quiet = (long *) hide (new (std::nothrow) long (6));
  assert (*one + many[18] + *quiet == 11);
  delete one;
  delete[] many;
  delete quiet;
  assert (made == 3 && dropped == 3);
}
