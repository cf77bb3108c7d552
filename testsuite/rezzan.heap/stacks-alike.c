/* Stacks that differ in only two frames are told apart, even if the return
   addresses there are evenly spaced, so that their differences may cancel.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels "-O2" } */
/* { dg-additional-options "-fno-optimize-sibling-calls -falign-functions=256" } */
/* { dg-set-target-env-var ASAN_OPTIONS "malloc_context_size=30" } */

#include <sanitizer/asan_interface.h>
#include "support.h"

enum { DEPTH = 16, LINKS = 5 };

/* The way down to malloc, and the return addresses on it.  */
static void *(*path[DEPTH]) (size_t);
static void *returns[DEPTH];

#define LINK(name)							\
  static __attribute__ ((noipa)) void *					\
  name (size_t left)							\
  {									\
    returns[left] = __builtin_return_address (0);			\
    return left ? path[left - 1] (left - 1) : malloc (1);		\
  }

LINK (a)
LINK (b)
LINK (c)
LINK (d)
LINK (e)

static void *(*const links[LINKS]) (size_t) = { a, b, c, d, e };

static void
follow_path (void)
{
  void *block = path[DEPTH - 1] (DEPTH - 1), *frames[DEPTH + 1];
  assert (__asan_get_alloc_stack (block, frames, DEPTH + 1, NULL) > DEPTH);
  for (size_t i = 0; i < DEPTH; i++)
    assert ((uintptr_t) returns[i] - (uintptr_t) frames[i + 1] <= 1);
  free (block);
}

int
main (void)
{
  uint64_t state = 0;
  for (size_t i = 0; i < DEPTH; i++)
    path[i] = a;
  for (int round = 0; round < 1000; round++)
    {
      size_t one = draw (&state, DEPTH), other = draw (&state, DEPTH);
      for (int i = 0; i < 50; i++)
	{
	  path[one] = links[draw (&state, LINKS)];
	  path[other] = links[draw (&state, LINKS)];
	  follow_path ();
	}
    }
  return 0;
}
