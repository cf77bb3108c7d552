/* The parser of ignore lists keeps its promises on random lines.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels -O1 } */
/* { dg-additional-options "-I$::srcdir/../gcc-plugin" } */

#include <random>

#include "../fuzz/ignorelist.cc"

int
main ()
{
  const std::string pieces[] = {
    "src", "fun", "global", "mainfile", "type", ":", ":", "=", "init", "*",
    "[", "]", "address", "#", " ", "\t", "\r", "\\", "\xff", { '\0' },
    "src:", "fun:", ".", "(", ")", "|", "+", "{", ",", "}", "{9}", "sanitize"
  };
  std::mt19937 random (1);
  int entries = 0;
  for (int round = 0; round < 30000; round++)
    {
      std::string line;
      for (int count = random () % 7; count > 0; count--)
	line += pieces[random () % std::size (pieces)];
      LLVMFuzzerTestOneInput (reinterpret_cast<const uint8_t *> (line.data ()),
			      line.size ());
      entries += parse_ignore_line (line).what == ignore_line::SOURCE;
    }
  assert (entries > 50);
}
