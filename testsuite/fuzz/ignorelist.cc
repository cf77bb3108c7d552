/* Fuzz the parser of an ignore list's lines.  From the top of the source:

     afl-rezzan-g++ -fsanitize=fuzzer -Igcc-plugin testsuite/fuzz/ignorelist.cc

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <cassert>
#include <cstdint>
#include <cstring>
#include <string>
#include <vector>

#include "common/ignorelist-pattern.cc"
#include "common/ignorelist-syntax.h"

extern "C" int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  std::string text (reinterpret_cast<const char *> (data), size);
  ignore_line line = parse_ignore_line (text);

  /* Spaces around a line make no difference.  */
  ignore_line spaced = parse_ignore_line (" \t" + text + " \r");
  assert (spaced.what == line.what && spaced.text == line.text);

  if (line.what == ignore_line::NOTHING || line.what == ignore_line::SECTION)
    return 0;
  assert (!line.text.empty () && line.text == trim (line.text));
  assert (strlen (line.text.c_str ()) == line.text.size ());

  /* A pattern matches all that it would as a glob, however else it is read.  */
  ignore_pattern pattern;
  pattern.parse (line.text, (line.what == ignore_line::SOURCE
			     ? ignore_pattern::FILE_NAME
			     : ignore_pattern::IDENTIFIER), false);
  for (const char *name : { "src/parse_header.c", "init", line.text.c_str () })
    assert (pattern.matches (name) || fnmatch (line.text.c_str (), name, 0));
  return 0;
}
