/* The syntax of one line of an ignore list.

   This needs nothing of GCC, so that it can be fuzzed on its own.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_IGNORELIST_SYNTAX_H
#define REZZAN_IGNORELIST_SYNTAX_H

#include "support/text.h"

struct ignore_line
{
  enum kind
  {
    NOTHING,		/* A comment, or an entry for another purpose.  */
    SECTION,
    SOURCE,
    MAIN_FILE,
    FUNCTION,
    GLOBAL,
    TYPE,
    BAD
  };

  ignore_line (kind what, const std::string &text, bool restores = false,
	       bool for_init = false)
    : what (what), text (text), restores (restores), for_init (for_init)
  {
  }

  kind what;
  std::string text;		/* The pattern, or what is wrong.  */
  bool restores;		/* It undoes the entries before it.  */
  bool for_init;		/* It is only for the order of initialization.  */
};

/* Return the meaning of LINE.  */

inline ignore_line
parse_ignore_line (const std::string &line)
{
  static const struct
  {
    const char *prefix;
    ignore_line::kind what;
  } prefixes[] = {
    { "src", ignore_line::SOURCE }, { "mainfile", ignore_line::MAIN_FILE },
    { "fun", ignore_line::FUNCTION }, { "global", ignore_line::GLOBAL },
    { "type", ignore_line::TYPE }
  };

  std::string text = trim (line);
  if (text.find ('\0') != std::string::npos)
    return { ignore_line::BAD, "a null byte; save the list as UTF-8" };
  if (text.empty () || text[0] == '#')
    return { ignore_line::NOTHING, "" };
  if (text[0] == '[')
    {
      if (text.back () != ']')
	return { ignore_line::BAD, "a section's name must end in ']'" };
      return { ignore_line::SECTION, trim (text.substr (1, text.size () - 2)) };
    }

  size_t colon = text.find (':');
  std::string prefix = trim (text.substr (0, colon));
  std::string pattern = colon == text.npos ? "" : trim (text.substr (colon + 1));

  size_t equals = pattern.rfind ('=');
  std::string category
    = equals == text.npos ? "" : trim (pattern.substr (equals + 1));
  bool restores = category == "sanitize", for_init = category == "init";
  if (restores || for_init)
    pattern = trim (pattern.substr (0, equals));

  for (const auto &known : prefixes)
    if (strcasecmp (prefix.c_str (), known.prefix) == 0 && colon != text.npos)
      {
	if (pattern.empty ())
	  return { ignore_line::BAD, "no pattern after the colon" };
	if (pattern.find (" #") != text.npos || pattern.find ("\t#") != text.npos)
	  return { ignore_line::BAD, "a comment needs a line of its own" };
	return { known.what, pattern, restores, for_init };
      }
  return { ignore_line::BAD,
	   ("expected 'src:', 'mainfile:', 'fun:', 'global:' or 'type:' and a"
	    " pattern") };
}

#endif /* REZZAN_IGNORELIST_SYNTAX_H */
