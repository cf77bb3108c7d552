/* Wrap the functions that compare strings, narrow and wide.

   A comparison reads as far as the first difference.  Two strings with no
   terminator differ within their first tokens, so it cannot run wild.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include <locale.h>
#include <wchar.h>

#include "entry/libc/measure.h"

/* Return true if the vector at ADDRESS lies within one page.  */

static ALWAYS_INLINE bool
within_page_p (const void *address)
{
  return (uintptr_t) address % ZZAN_SAFE_READ <= ZZAN_SAFE_READ - VECTOR;
}

/* Return the length of the common start of the strings A and B, or at least
   LIMIT if it is that long.  */

static ALWAYS_INLINE size_t
common_length (const char *a, const char *b, size_t limit)
{
  size_t length = 0;
  while (length < limit)
    if (LIKELY (within_page_p (a + length) && within_page_p (b + length)))
      {
	zzan_vector left = *(const zzan_vector *) (a + length);
	zzan_vector right = *(const zzan_vector *) (b + length);
	unsigned stops = zzan_lanes_equal ((left == right) & left, 0);
	if (stops)
	  return length + __builtin_ctz (stops);
	length += VECTOR;
      }
    else if (a[length] && a[length] == b[length])
      length++;
    else
      break;
  return length;
}

/* Compare up to LIMIT bytes of the strings A and B.  libc's result does not
   say how far it read, so this does all of the work.  */

static ALWAYS_INLINE int
compare (const char *a, const char *b, size_t limit)
{
  size_t length = min_size (common_length (a, b, limit), limit);
  zzan_check_range (a, with_stop (length, limit), ZZAN_READ);
  zzan_check_range (b, with_stop (length, limit), ZZAN_READ);
  if (length == limit)
    return 0;
  return (unsigned char) a[length] - (unsigned char) b[length];
}

/* Likewise, but first make any uses, and check all of both strings if the
   options say so.  */

static __attribute__ ((noinline)) int
compare_strictly (const char *a, const char *b, size_t limit)
{
  IF_USES (zzan_use_compared (a, b, limit, CHAR, ZZAN_COMPARE_STRINGS));
  check_strictly (a, limit);
  check_strictly (b, limit);
  return compare (a, b, limit);
}

INTERPOSE_HOT (int, strcmp, (const char *a, const char *b))
{
  if (LIKELY (!zzan_options.unusual_comparisons))
    return compare (a, b, UNLIMITED);
  int result = compare_strictly (a, b, UNLIMITED);
  CALL_HOOK (strcmp, a, b, result);
  return result;
}

INTERPOSE_HOT (int, strncmp, (const char *a, const char *b, size_t limit))
{
  if (LIKELY (!zzan_options.unusual_comparisons))
    return compare (a, b, limit);
  int result = compare_strictly (a, b, limit);
  CALL_HOOK (strncmp, a, b, limit, result);
  return result;
}

/* Check what a comparison of up to LIMIT characters of UNIT bytes reads of
   the strings A and B, as CASING sees them.  */

static ALWAYS_INLINE void
check_compared (const void *a, const void *b, size_t limit, size_t unit,
		enum zzan_comparison casing)
{
  IF_USES (zzan_use_compared (a, b, limit, unit, casing));
  size_t length = 0;
  while (length < limit && character_at (a, length, unit)
	 && (zzan_fold (character_at (a, length, unit), casing)
	     == zzan_fold (character_at (b, length, unit), casing)))
    length++;
  check_read (a, with_stop (length, limit) * unit);
  check_read (b, with_stop (length, limit) * unit);
}

/* The same for a comparison that ignores case.  */

static COMMON void
check_caseless (const void *a, const void *b, size_t limit, size_t unit)
{
  if (unit == WCHAR)
    check_compared (a, b, limit, WCHAR, ZZAN_COMPARE_CASELESS);
  else
    {
      check_strictly (a, limit);
      check_strictly (b, limit);
      check_compared (a, b, limit, CHAR, ZZAN_COMPARE_CASELESS);
    }
}

WRAP_BEFORE (int, strverscmp, (const char *a, const char *b), (a, b),
	     compare_strictly (a, b, UNLIMITED))
WRAP_BEFORE (int, wcscmp, (const wchar_t *a, const wchar_t *b), (a, b),
	     check_compared (a, b, UNLIMITED, WCHAR, ZZAN_COMPARE_STRINGS))
WRAP_BEFORE (int, wcsncmp, (const wchar_t *a, const wchar_t *b, size_t limit),
	     (a, b, limit),
	     check_compared (a, b, limit, WCHAR, ZZAN_COMPARE_STRINGS))

/* Define NAME, which evaluates CHECK and then, with its `result', AFTER; and
   NAME_l, which takes a locale as well.  */
#define LOCALIZED(name, parameters, arguments, check, after)		\
  INTERPOSE (int, name, parameters)					\
  {									\
    check;								\
    int result = NEXT (name) arguments;					\
    after;								\
    return result;							\
  }									\
  WRAP_BEFORE (int, name##_l, (UNPACK parameters, locale_t locale),	\
	       (UNPACK arguments, locale), check)

/* Define the comparisons of strings of TYPE that depend on the locale.
   Collation takes several passes over the whole of both.  */
#define LOCALIZED_COMPARISONS(type, str, check_whole, hook)		\
  LOCALIZED (str##casecmp, (const type *a, const type *b), (a, b),	\
	     check_caseless (a, b, UNLIMITED, sizeof (type)),		\
	     hook (str##casecmp, a, b, result))				\
  LOCALIZED (str##ncasecmp, (const type *a, const type *b, size_t limit), \
	     (a, b, limit), check_caseless (a, b, limit, sizeof (type)), \
	     hook (str##ncasecmp, a, b, limit, result))			\
  LOCALIZED (str##coll, (const type *a, const type *b), (a, b),		\
	     (check_whole (a), check_whole (b)), )			\
  INTERPOSE_ALIAS (__##str##coll_l, str##coll_l)

#define NO_HOOK(...)

COMMON LOCALIZED_COMPARISONS (char, str, zzan_check_string, CALL_HOOK)
LOCALIZED_COMPARISONS (wchar_t, wcs, zzan_check_wide_string, NO_HOOK)
