/* Hand the runtime what it needs of the libstdc++.a in an executable.

   The runtime's own references are weak, so they bring nothing in from an
   archive, and a version script would hide from libzzan.so what is there.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include <new>
#include <bits/functexcept.h>
#include "rezzan-abi.h"

namespace
{
  void *
  call_catching (void *(*allocate) (size_t, size_t), size_t size, size_t align)
  try
    {
      return allocate (size, align);
    }
  catch (...)
    {
      return nullptr;
    }

  const rezzan_cxx_library library
    = { std::get_new_handler, std::__throw_bad_alloc, call_catching };

  __attribute__ ((constructor (101))) void
  offer ()
  {
    REZZAN_ABI_NAME (use_cxx_library) (&library);
  }
}
