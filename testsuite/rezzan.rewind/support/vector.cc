// Grow a vector that is older than the fork server, in code that does not
// announce it.  That code is this file without _GLIBCXX_SANITIZE_VECTOR.
//
// Copyright (C) 2026 The ReZZan for GCC authors.
// SPDX-License-Identifier: GPL-3.0-or-later

#include <vector>

// A new one is not written, and so stays poisoned.

struct blank
{
  // cppcheck-suppress uninitMemberVar
  blank () {}
  long number;
};

void grow (std::vector<blank> &);

#ifdef _GLIBCXX_SANITIZE_VECTOR

std::vector<blank> blanks;

int
main ()
{
  blanks.reserve (8);
  __AFL_INIT ();
  grow (blanks);
  volatile long number = blanks.back ().number;
  (void) number;
}

#else

[[gnu::flatten]] void
grow (std::vector<blank> &blanks)
{
  blanks.emplace_back ();
}

#endif
