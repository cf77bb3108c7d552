/* The patterns of an ignore list.

   A pattern is a glob.  Clang 18 and later also expand braces in it.  Earlier
   releases read it as a regular expression, with `.*' for each `*'.  Most
   patterns mean much the same either way, but `*.c' must not come to match
   `x.cc'.  So only one that looks like a regular expression is taken for that
   too.

   This needs nothing of GCC, so that it can be fuzzed on its own.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_IGNORELIST_PATTERN_H
#define REZZAN_IGNORELIST_PATTERN_H

#include <regex.h>

class ignore_pattern
{
public:
  enum subject { FILE_NAME, IDENTIFIER };

  /* Parse TEXT, which is to match a subject WHAT.  If ALWAYS_REGEX, it is a
     regular expression whatever it looks like.  Return what is wrong, if
     anything.  */
  std::string parse (const std::string &text, subject what, bool always_regex);

  bool matches (const char *name) const;

private:
  std::vector<std::string> m_globs;
  std::shared_ptr<regex_t> m_regex;
};

#endif /* REZZAN_IGNORELIST_PATTERN_H */
