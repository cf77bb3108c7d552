/* Tidy the text that users type.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_TEXT_H
#define REZZAN_TEXT_H

/* Return TEXT without white space at either end.  */

inline std::string
trim (const std::string &text)
{
  const char *space = " \t\r\n\f\v";
  size_t first = text.find_first_not_of (space);
  if (first == std::string::npos)
    return "";
  return text.substr (first, text.find_last_not_of (space) - first + 1);
}

/* Return the parts of TEXT between each SEPARATOR.  */

inline std::vector<std::string>
split (const std::string &text, char separator)
{
  std::vector<std::string> parts (1);
  for (char c : text)
    if (c == separator)
      parts.emplace_back ();
    else
      parts.back () += c;
  return parts;
}

#endif /* REZZAN_TEXT_H */
