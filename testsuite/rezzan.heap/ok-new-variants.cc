/* Array, aligned, nothrow and sized new and delete work, and a failing new
   calls the handler and then throws.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-do run } */
/* { dg-options "-std=c++17" } */

#include <stddef.h>
#include <stdint.h>
#include <new>
#include "test.h"

struct alignas (256) Wide
{
  char bytes[256];
};

struct Counted
{
  static inline int live;
  char c = 4;

  Counted () { live++; }

  ~Counted () { live--; }
};

static int handled;

int
main ()
{
  Wide *one = new Wide (), *many = new (std::nothrow) Wide[3]();
  assert ((uintptr_t) hide (one) % 256 == 0
	  && (uintptr_t) hide (many) % 256 == 0);
  assert (many[2].bytes[255] == 0);
  delete one;
  delete[] many;
  Counted *list = (Counted *) hide (new Counted[13]);
  assert (Counted::live == 13 && list[12].c == 4);
  delete[] list;
  delete[] (char *) hide (new char[0]);
  ::operator delete (hide (::operator new (21)), 21);
  volatile size_t huge = (size_t) 1 << 60;
  assert (!hide (new (std::nothrow) char[huge]));
  std::set_new_handler ([] {
    handled++;
    std::set_new_handler (nullptr);
  });
  try
    {
      hide (new char[huge]);
    }
  catch (const std::bad_alloc &)
    {
      handled += 10;
    }
  assert (handled == 11 && Counted::live == 0);
}
