/* A program has its own malloc, which libc and operator new then use.  It
   leaves free to the runtime, which must let those blocks be.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels "-O2" } */

#include <cstdlib>
#include <cstring>
#include "test.h"

alignas (16) static char arena[1 << 20];
static std::size_t used;

extern "C" __attribute__ ((noipa)) void *
malloc (std::size_t size) noexcept
{
  char *block = arena + used;
  used += (size + 15) / 16 * 16;
  return block;
}

static bool
in_arena_p (const void *block)
{
  return hide (block) >= arena && hide (block) < arena + used;
}

int
main ()
{
  char *text = strdup ((char *) hide ("arena"));
  int *number = new int;
  assert (in_arena_p (text) && in_arena_p (number));
  std::free (text);
  delete number;
  std::free (hide (std::calloc (3, 5)));
}
