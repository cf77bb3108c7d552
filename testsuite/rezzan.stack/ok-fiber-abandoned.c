/* A suspended fiber is dropped; its pooled stack runs a new fiber, is
   dropped again and is then cleared as data.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-do run } */
/* { dg-options "-fplugin-arg-rezzan-layout=wide" } */
/* { dg-additional-sources "../common/probe.c" } */
/* { dg-plain-sources "../common/foreign.c" } */

#include <stdlib.h>
#include <string.h>
#include <ucontext.h>
#include "test.h"

int stack_is_usable (void);
void descend (int depth, void (*leave) (void));

enum
{
  SIZE = 128 * 1024
};

static ucontext_t home, fiber;
static int usable;

static void
yield (void)
{
  swapcontext (&fiber, &home);
}

static void
body (void)
{
  usable += stack_is_usable ();
  descend (30, yield);
}

int
main (void)
{
  char *stack = malloc (SIZE);
  for (int i = 0; i < 2; i++)
    {
      getcontext (&fiber);
      fiber.uc_stack = (stack_t){ .ss_sp = stack, .ss_size = SIZE };
      makecontext (&fiber, body, 0);
      swapcontext (&home, &fiber);
    }
  memset (hide (stack), 5, SIZE);
  assert (usable == 2 && stack[SIZE - 1] == 5);
  free (stack);
}
