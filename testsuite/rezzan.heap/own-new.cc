/* A program replaces some of the operators, and the rest call those.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels "-O2 {-O2 -DKEEP_DELETE}" } */
/* { dg-additional-options "-Wno-sized-deallocation -Wno-mismatched-new-delete" } */

#include <cstdlib>
#include <new>
#include <string>
#include "test.h"

static volatile int made, dropped;

__attribute__ ((noipa)) void *
operator new (std::size_t size)
{
  if (size > 1000)
    throw std::bad_alloc ();
  made = made + 1;
  return std::malloc (size);
}

#ifndef KEEP_DELETE
__attribute__ ((noipa)) void
operator delete (void *block) noexcept
{
  dropped = dropped + 1;
  std::free (block);
}
#endif

int
main ()
{
  delete (int *) hide (new int);
  delete[] (char *) hide (new char[19]);
  delete (long *) hide (new (std::nothrow) long);
  hide (std::string (100, 'x').data ());
  assert (!hide (new (std::nothrow) char[2000]) && made == 4);
#ifndef KEEP_DELETE
  assert (dropped == 4);
#endif
}
