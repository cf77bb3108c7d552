/* Plain code throws through sanitized C frames that have no cleanups, and
   so does rethrow_exception.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-do run } */
/* { dg-additional-sources "../common/probe.c" } */
/* { dg-plain-sources "../common/foreign.c" } */

#include <assert.h>
#include <exception>
#include <typeinfo>

extern "C" int stack_is_usable (void);
extern "C" void descend (int depth, void (*leave) (void));
extern "C" void call_through (void (*fn) (void));
extern "C" void __cxa_bad_cast ();
static std::exception_ptr saved;

static void
from_plain ()
{
  call_through (__cxa_bad_cast);
}

static void
again ()
{
  std::rethrow_exception (saved);
}

int
main ()
{
  int caught = 0;
  try
    {
      descend (30, from_plain);
    }
  catch (const std::bad_cast &)
    {
      saved = std::current_exception ();
      caught++;
    }
  assert (stack_is_usable ());
  try
    {
      descend (30, again);
    }
  catch (const std::bad_cast &)
    {
      caught++;
    }
  assert (stack_is_usable () && caught == 2);
}
