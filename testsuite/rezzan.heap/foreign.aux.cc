/* A C++ library for a C program to load.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <cstdlib>
#include <cstring>
#include <new>

extern "C" char *
make_text (std::size_t size)
{
  return std::strcpy ((char *) std::malloc (size), "foreign");
}

/* Return true if SIZE bytes cannot be had, and the handler heard of it.  */

extern "C" bool
refused_p (std::size_t size)
{
  static bool handled;
  std::set_new_handler ([] { handled = true; std::set_new_handler (0); });
  try
    {
      void *volatile block = operator new (size);
      operator delete (block);
      return false;
    }
  catch (const std::bad_alloc &)
    {
      return handled;
    }
}

/* Return true if the operators that do not throw fail for SIZE bytes, though
   the handler throws.  */

extern "C" bool
refused_quietly_p (std::size_t size)
{
  std::set_new_handler ([] { throw std::bad_alloc (); });
  return (!operator new[] (size, std::nothrow)
	  && !operator new (size, std::align_val_t (64), std::nothrow));
}
