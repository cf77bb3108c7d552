/* Exit with 0 if operator new fails as the standard says.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <new>

static int calls;
static void *volatile block;
static volatile std::size_t too_much = std::size_t (1) << 62;

int
main ()
{
  if ((block = operator new (too_much, std::nothrow)))
    return 1;
  std::set_new_handler ([] { calls++, std::set_new_handler (nullptr); });
  try
    {
      block = operator new (too_much);
    }
  catch (const std::bad_alloc &)
    {
      return calls == 1 ? 0 : 2;
    }
  return 3;
}
