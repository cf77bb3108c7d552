/* Pieces of a text that the user wrote, which have no terminator.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_BASE_SLICE_H
#define ZZAN_BASE_SLICE_H

#include "base/compiler.h"

struct zzan_slice
{
  const char *start;
  size_t length;
};

/* The arguments by which "%.*s" prints SLICE, or enough for a message.  */
#define ZZAN_QUOTE(slice) (int) min_size ((slice).length, 80), (slice).start

static inline char
zzan_lower (char c)
{
  return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

/* Return true if SLICE is WORD, in either case.  */

static inline bool
zzan_spells_p (struct zzan_slice slice, const char *word)
{
  for (size_t i = 0; i < slice.length; i++)
    if (zzan_lower (slice.start[i]) != zzan_lower (word[i]))
      return false;
  return !word[slice.length];
}

/* Return the text from START to END, less white space at both ends.  */

static inline struct zzan_slice
zzan_trim (const char *start, const char *end)
{
  while (start < end && (unsigned char) *start <= ' ')
    start++;
  while (start < end && (unsigned char) end[-1] <= ' ')
    end--;
  return (struct zzan_slice) { start, end - start };
}

/* Return the first C from START on, or else END.  */

static inline const char *
zzan_find_byte (const char *start, const char *end, char c)
{
  while (start < end && *start != c)
    start++;
  return start;
}

#endif /* ZZAN_BASE_SLICE_H */
