/* Strings, without the C library.  Its functions may be the runtime's own
   wrappers or the program's replacements, or may not be ready yet.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_BASE_TEXT_H
#define ZZAN_BASE_TEXT_H

#include "base/compiler.h"

static inline size_t
zzan_text_length (const char *text)
{
  size_t length = 0;
  while (text[length])
    length++;
  return length;
}

/* Return true if the strings A and B are equal.  */

static inline bool
zzan_same_text_p (const char *a, const char *b)
{
  while (*a && *a == *b)
    a++, b++;
  return *a == *b;
}

/* Return what follows PREFIX in STRING, or null if it is not there.  */

static inline const char *
zzan_after (const char *string, const char *prefix)
{
  while (*prefix)
    if (*string++ != *prefix++)
      return NULL;
  return string;
}

/* Return TEXT less any byte-order mark.  */

static inline const char *
zzan_skip_bom (const char *text)
{
  return zzan_after (text, "\xef\xbb\xbf") ? : text;
}

/* Return what follows the last slash in PATH.  */

static inline const char *
zzan_base_name (const char *path)
{
  for (const char *p = path; *p; p++)
    if (*p == '/')
      path = p + 1;
  return path;
}

/* Return the string that follows TEXT in a list of strings.  */

static inline const char *
zzan_next_string (const char *text)
{
  return text + zzan_text_length (text) + 1;
}

#endif /* ZZAN_BASE_TEXT_H */
