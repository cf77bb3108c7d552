/* Exceptions unwind guarded C++ frames; destructors on the way and code
   after the catch reuse the stack.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-do run } */
/* { dg-additional-sources "../common/probe.c" } */
/* { dg-plain-sources "../common/foreign.c" } */

#include <assert.h>
#include <string.h>
#include <stdexcept>

extern "C" int stack_is_usable (void);
static int cleaned;

struct Guard
{
  char name[11];

  ~Guard () { cleaned += name[10] == 'g' && stack_is_usable (); }
};

__attribute__ ((noipa)) static void
fall (int depth, char *parent)
{
  Guard guard;
  char pad[203];
  memset (guard.name, 'g', sizeof guard.name);
  parent[0] = 1;
  if (!depth)
    throw std::runtime_error ("bottom");
  fall (depth - 1, pad);
}

int
main ()
{
  char top[3];
  try
    {
      try
	{
	  fall (9, top);
	}
      catch (...)
	{
	  assert (stack_is_usable ());
	  throw;
	}
    }
  catch (const std::exception &e)
    {
      assert (!strcmp (e.what (), "bottom"));
    }
  assert (cleaned == 10 && top[0] == 1 && stack_is_usable ());
}
