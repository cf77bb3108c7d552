// A library whose state grows in each run, and is told as the run ends.
//
// Copyright (C) 2026 The ReZZan for GCC authors.
// SPDX-License-Identifier: GPL-3.0-or-later

#include <cstdio>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

thread_local int caught;

struct witness
{
  std::vector<std::string> words { "one", "two" };

  ~witness ()
  {
    words.emplace_back (100, 'x');
    try
      {
	words.at (7).clear ();
      }
    catch (const std::out_of_range &)
      {
	caught++;
      }
    dprintf (9, "destroyed %zu, caught %d\n", words.size (), caught);
  }
} the_witness;

} // anonymous namespace
