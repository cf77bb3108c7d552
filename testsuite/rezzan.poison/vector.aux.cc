/* The unchecked part of vector.cc.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <vector>

void
call (void (*function) ())
{
  function ();
  __asm__ volatile ("");
}

void
push (std::vector<char> &bytes, char byte)
{
  bytes.push_back (byte);
}

/* Add COUNT elements whose constructor writes nothing.  */

void
push_unwritten (std::vector<char> &bytes, std::size_t count)
{
  struct blank
  {
    blank () {} // cppcheck-suppress uninitMemberVar
    char byte;
  };
  auto &blanks = reinterpret_cast<std::vector<blank> &> (bytes);
  while (count--)
    blanks.emplace_back ();
}
