/* What operator new needs of the C++ library.

   A C program must not load that library, so each reference to it is weak.
   A weak reference brings nothing in from libstdc++.a, so an executable that
   the wrapper links with that hands us the functions.  Nor does it see a
   library that is opened later, in which they are looked up when needed.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "entry/cxx.h"

#include <new>
#include "rezzan-abi.h"

extern "C"
{
#include "entry/late.h"
}

namespace std
{
  new_handler get_new_handler () noexcept __attribute__ ((weak));
  void __throw_bad_alloc () __attribute__ ((weak, noreturn));
}

/* The compiler calls these for `catch'.  */

extern "C"
{
  void *__cxa_begin_catch (void *) noexcept __attribute__ ((weak));
  void __cxa_end_catch () __attribute__ ((weak));
  void __gxx_personality_v0 () __attribute__ ((weak));
}

namespace
{
  const rezzan_cxx_library *given;

  const char get_new_handler_symbol[] = "_ZSt15get_new_handlerv";

  /* Return the function that has the symbol NAME in a C++ library that was
     opened after the runtime was loaded, or null.  That may be a static copy,
     within the code that called us.  */

  template<typename Function>
  Function *
  find_late (const char *name)
  {
    zzan_module library;
    if (!zzan_find_late_library (get_new_handler_symbol, get_new_handler_symbol,
				 &library))
      return nullptr;
    return reinterpret_cast<Function *> (zzan_exported_function (&library,
								 name));
  }

  /* Return the function LINKED, or if that is null, the late one by NAME.  */

  template<typename Function>
  Function *
  find (Function *linked, const char *name)
  {
    return linked ? linked : find_late<Function> (name);
  }
}

void
REZZAN_ABI_NAME (use_cxx_library) (const rezzan_cxx_library *library)
{
  given = library;
}

bool
zzan_call_new_handler ()
{
  auto get = (given ? given->get_new_handler
	      : find (std::get_new_handler, get_new_handler_symbol));
  std::new_handler handler = get ? get () : nullptr;
  if (handler)
    handler ();
  return handler;
}

void
zzan_throw_bad_alloc ()
{
  if (given)
    given->throw_bad_alloc ();
  if (auto raise = find (std::__throw_bad_alloc, "_ZSt17__throw_bad_allocv"))
    raise ();

  /* A static copy has only what its user needs.  But that includes an operator
     new, which throws if it is asked for too much.  */
  if (auto plain = find_late<void *(size_t)> ("_Znwm"))
    plain (PTRDIFF_MAX);
  if (auto aligned = find_late<void *(size_t, size_t)> ("_ZnwmSt11align_val_t"))
    aligned (PTRDIFF_MAX, alignof (max_align_t));
}

void *
zzan_call_catching (void *(*allocate) (size_t, size_t), size_t size,
		    size_t align, const char *nothrow)
{
  if (given)
    return given->call_catching (allocate, size, align);
  if (__gxx_personality_v0 && __cxa_begin_catch && __cxa_end_catch)
    try
      {
	return allocate (size, align);
      }
    catch (...)
      {
	return nullptr;
      }

  /* We cannot catch, but a library that was opened later can, and its own
     operator calls ours.  */
  using tag = const std::nothrow_t &;
  if (align)
    {
      auto late = find_late<void *(size_t, size_t, tag)> (nothrow);
      return late ? late (size, align, std::nothrow_t ()) : nullptr;
    }
  auto late = find_late<void *(size_t, tag)> (nothrow);
  return late ? late (size, std::nothrow_t ()) : nullptr;
}
