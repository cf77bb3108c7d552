/* An executable at a fixed address that takes the address of `free' or of
   an operator stands in for it with a stub.  That replaces nothing.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels "-O2" } */
/* { dg-compiler direct } */
/* { dg-additional-options "-fno-pie -no-pie" } */
/* { dg-run "global" -report "attempting free on address which was not" } */
/* { dg-run "new" -report "alloc-dealloc-mismatch" } */

#include <cstdlib>
#include <new>
#include "test.h"

int
main (int, char **argv)
{
  static char global[16];
  void (*volatile release) (void *) = std::free;
  void *(*volatile make) (std::size_t) = operator new;
  release (*argv[1] == 'g' ? global : make (8));
}
