/* Wrap the functions that measure, search and split strings, narrow and
   wide.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include <string.h>
#include <wchar.h>

#include "entry/libc/measure.h"

INTERPOSE_HOT (size_t, strlen, (const char *string))
{
  return search (string, UNLIMITED, 0, 0);
}

INTERPOSE_HOT (size_t, strnlen, (const char *string, size_t limit))
{
  return measure (string, limit, CHAR);
}

INTERPOSE (size_t, wcslen, (const wchar_t *string))
{
  return measure (string, UNLIMITED, WCHAR);
}

INTERPOSE (size_t, wcsnlen, (const wchar_t *string, size_t limit))
{
  return measure (string, limit, WCHAR);
}

/* Searches for one character.  */

INTERPOSE_HOT (char *, strchr, (const char *string, int byte))
{
  check_strictly (string, UNLIMITED);
  string += search (string, UNLIMITED, byte, 0);
  return *string == (char) byte ? (char *) string : NULL;
}

INTERPOSE (char *, strchrnul, (const char *string, int byte))
{
  check_strictly (string, UNLIMITED);
  return (char *) string + search (string, UNLIMITED, byte, 0);
}

INTERPOSE_HOT (char *, strrchr, (const char *string, int byte))
{
  IF_USES (zzan_use_argument ((uint8_t) byte));
  measure (string, UNLIMITED, CHAR);
  return NEXT (strrchr) (string, byte);
}

INTERPOSE_ALIAS (index, strchr)
INTERPOSE_ALIAS (rindex, strrchr)

INTERPOSE (wchar_t *, wcschr, (const wchar_t *string, wchar_t character))
{
  string += zzan_search_wide (string, UNLIMITED, character, 0);
  return *string == character ? (wchar_t *) string : NULL;
}

INTERPOSE (wchar_t *, wcschrnul, (const wchar_t *string, wchar_t character))
{
  return (wchar_t *) string + zzan_search_wide (string, UNLIMITED, character,
						0);
}

WRAP_BEFORE (wchar_t *, wcsrchr, (const wchar_t *string, wchar_t character),
	     (string, character), zzan_check_wide_string (string))

/* Return the length of the start of STRING that has only characters of
   ACCEPT, and check both.  */

static size_t
span (const char *string, const char *accept)
{
  zzan_check_string (accept);
  check_strictly (string, UNLIMITED);
  IF_USES (zzan_use_extent (string, 1));
  size_t length = REAL (strspn) (string, accept);
  check_used (string, length + 1);
  return length;
}

static size_t
wide_span (const wchar_t *string, const wchar_t *accept)
{
  zzan_check_wide_string (accept);
  size_t length = REAL (wcsspn) (string, accept);
  check_used (string, (length + 1) * WCHAR);
  return length;
}

/* Likewise for the start that has no character of REJECT.  */

static size_t
wide_span_without (const wchar_t *string, const wchar_t *reject)
{
  zzan_check_wide_string (reject);
  size_t length = REAL (wcscspn) (string, reject);
  check_used (string, (length + 1) * WCHAR);
  return length;
}

/* Define the searches for a set of characters in a string of TYPE, by way
   of the spans WITH and WITHOUT.  */
#define SET_SEARCHES(type, str, with, without)				\
  INTERPOSE (size_t, str##spn, (const type *string, const type *set))	\
  {									\
    return with (string, set);						\
  }									\
  INTERPOSE (size_t, str##cspn, (const type *string, const type *set))	\
  {									\
    return without (string, set);					\
  }									\
  INTERPOSE (type *, str##pbrk, (const type *string, const type *set))	\
  {									\
    string += without (string, set);					\
    return *string ? (type *) string : NULL;				\
  }

SET_SEARCHES (char, str, span, zzan_span_without)
SET_SEARCHES (wchar_t, wcs, wide_span, wide_span_without)

/* Cut the next token, delimited by SET, from STRING or else from *REST.  */

static char *
next_token (char *string, const char *set, char **rest)
{
  char *token = string ? string : *rest;
  token += span (token, set);
  char *end = token + zzan_span_without (token, set);
  if (*end)
    *end++ = '\0';
  *rest = end;
  return *token ? token : NULL;
}

INTERPOSE (char *, strtok, (char *string, const char *set))
{
  static char *rest;
  return next_token (string, set, &rest);
}

INTERPOSE (char *, strtok_r, (char *string, const char *set, char **rest))
{
  CHECK_OUT (rest);
  return next_token (string, set, rest);
}

INTERPOSE_ALIAS (__strtok_r, strtok_r)

INTERPOSE (wchar_t *, wcstok,
	   (wchar_t *string, const wchar_t *set, wchar_t **rest))
{
  CHECK_OUT (rest);
  const wchar_t *next = string ? string : *rest;
  if (next)
    wide_span_without (next + wide_span (next, set), set);
  return NEXT (wcstok) (string, set, rest);
}

INTERPOSE (char *, strsep, (char **rest, const char *set))
{
  CHECK_OUT (rest);
  char *token = *rest;
  if (token)
    {
      char *end = token + zzan_span_without (token, set);
      *rest = *end ? end + 1 : NULL;
      if (*end)
	*end = '\0';
    }
  return token;
}

/* Return the first NEEDLE in HAYSTACK.  Search a page at a time, so that a
   haystack with no terminator is judged before the search leaves it for a page
   that may not be there.  */

static ALWAYS_INLINE char *
find_substring (const char *haystack, const char *needle)
{
  size_t length = zzan_check_string (needle);
  IF_USES (zzan_use_extent (haystack, 1));
  for (const char *next = haystack;;)
    {
      const char *end
	= (char *) align_up ((uintptr_t) next + 1, ZZAN_SAFE_READ);
      const char *from = next - min_size (next - haystack, length);
      const char *last = REAL (memchr) (next, 0, end - next);
      char *match = (last ? REAL (strstr) (from, needle)
		     : REAL (memmem) (from, end - from, needle, length));
      const char *reached = match ? match + length : last ? last + 1 : end;
      check_used (next, reached - next);
      if (match || last)
	return match;
      next = end;
    }
}

INTERPOSE_HOT (char *, strstr, (const char *haystack, const char *needle))
{
  check_strictly (haystack, UNLIMITED);
  char *result = find_substring (haystack, needle);
  CALL_HOOK (strstr, haystack, needle, result);
  return result;
}

/* Check a search of HAYSTACK for NEEDLE, strings of UNIT, that has found
   MATCH or null.  */

static void
check_substring (const void *haystack, const void *needle, const void *match,
		 size_t unit)
{
  size_t size = measure (needle, UNLIMITED, unit) * unit;
  if (match)
    check_used (haystack, (uintptr_t) match - (uintptr_t) haystack + size);
  else
    measure (haystack, UNLIMITED, unit);
}

WRAP_AFTER (char *, strcasestr, (const char *haystack, const char *needle),
	    (haystack, needle), check_strictly (haystack, UNLIMITED),
	    check_substring (haystack, needle, result, CHAR),
	    CALL_HOOK (strcasestr, haystack, needle, result))
WRAP_AFTER (wchar_t *, wcsstr,
	    (const wchar_t *haystack, const wchar_t *needle),
	    (haystack, needle),
	    check_substring (haystack, needle, result, WCHAR))
INTERPOSE_ALIAS (wcswcs, wcsstr)

WRAP_BEFORE (int, wcswidth, (const wchar_t *string, size_t limit),
	     (string, limit), measure (string, limit, WCHAR))
