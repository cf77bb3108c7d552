/* A block from `alloca' is aligned for the widest vectors in use, as the
   optimizers take it to be.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-do run } */

#include <alloca.h>
#include <assert.h>
#include <stdint.h>

#include "test.h"

/* Define a function for the instruction set ISA, which wants ALIGNMENT.  */
#define TRIAL(isa, alignment)						\
  __attribute__ ((noipa, target (#isa))) static void			\
  try_##isa (void)							\
  {									\
    for (int size = 1; size < 200; size += 7)				\
      assert ((uintptr_t) hide (alloca (size)) % alignment == 0);	\
  }

TRIAL (sse2, 16)
TRIAL (avx, 32)
TRIAL (avx512f, 64)

int
main (void)
{
  try_sse2 ();
  if (__builtin_cpu_supports ("avx"))
    try_avx ();
  if (__builtin_cpu_supports ("avx512f"))
    try_avx512f ();
}
