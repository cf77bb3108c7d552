/* A coroutine whose stack is part of the thread's may have a guard page above
   it, which no search for the stack of an allocation may read.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels "-O2" } */
/* { dg-additional-options "-fno-optimize-sibling-calls" } */
/* { dg-set-target-env-var ASAN_OPTIONS "malloc_context_size=30" } */

#include <ucontext.h>
#include "support.h"

#define STACK (64 * KIB)

/* Allocate from below a frame of SIZE bytes.  */

static __attribute__ ((noipa)) void
allocate_below (size_t size)
{
  hide (__builtin_alloca (size));
  free (get (1));
}

static void
allocate_at_all_depths (void)
{
  for (int round = 0; round < 10; round++)
    for (size_t size = 16; size < STACK / 2; size += 16)
      allocate_below (size);
}

int
main (void)
{
  char *room = hide (__builtin_alloca (2 * STACK + 4096));
  char *stack = room + -(uintptr_t) room % 4096;
  assert (mprotect (stack + STACK, STACK, PROT_NONE) == 0);

  ucontext_t caller, coroutine;
  getcontext (&coroutine);
  coroutine.uc_stack = (stack_t) { .ss_sp = stack, .ss_size = STACK };
  coroutine.uc_link = &caller;
  makecontext (&coroutine, allocate_at_all_depths, 0);
  swapcontext (&caller, &coroutine);
  return mprotect (stack + STACK, STACK, PROT_READ | PROT_WRITE);
}
