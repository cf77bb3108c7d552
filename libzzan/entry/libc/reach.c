/* Say how much of a member array a call of a string function touches.

   Only compiled code knows the member's bounds, so it asks this beside the call.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include <ctype.h>
#include "entry/libc/measure.h"

/* Return item I of the array at START, whose items have UNIT bytes.  */

static inline wchar_t
item (const void *start, size_t i, size_t unit)
{
  return unit == WCHAR ? ((const wchar_t *) start)[i] : ((const uint8_t *) start)[i];
}

/* Return how many of the first LIMIT items of the strings A and B have no difference
   or terminator among them.  Items have UNIT bytes, and may differ in case if
   FOLDED.  */

static size_t
common_length (const void *a, const void *b, size_t limit, size_t unit, bool folded)
{
  size_t i = 0;
  for (; i < limit; i++)
    {
      wchar_t x = item (a, i, unit), y = item (b, i, unit);
      if (!x || (x != y && (!folded || tolower (x) != tolower (y))))
	break;
    }
  return i;
}

/* Return the index of the first of LIMIT items at START that is A or B, or LIMIT.  */

static size_t
find (const void *start, size_t limit, size_t unit, wchar_t a, wchar_t b)
{
  return (unit == WCHAR ? zzan_search_wide (start, limit, a, b)
	  : search (start, limit, (uint8_t) a, (uint8_t) b));
}

size_t
REZZAN_ABI_NAME (reach) (unsigned how, const void *start, const void *other,
			 size_t limit)
{
  size_t unit = how & REZZAN_REACH_WIDE ? WCHAR : CHAR, length;
  wchar_t sought = (uintptr_t) other;

  /* `printf' takes a null string.  */
  if ((uintptr_t) start < ZZAN_KERNEL_PAGE)
    return 0;
  switch (how &= ~REZZAN_REACH_WIDE)
    {
    case REZZAN_REACH_STRING:
      length = measure (start, limit, unit);
      break;
    case REZZAN_REACH_COPY:
      length = measure (other, limit, unit);
      break;
    case REZZAN_REACH_APPEND:
      return measure (start, UNLIMITED, unit) + measure (other, limit, unit) + 1;
    case REZZAN_REACH_CHARACTER:
      length = find (start, limit, unit, sought, 0);
      break;
    case REZZAN_REACH_ITEM:
      length = find (start, limit, unit, sought, sought);
      break;
    default:
      length = common_length (start, other, limit, unit,
			      how == REZZAN_REACH_CASE_COMPARE);
      break;
    }
  return length < limit ? length + 1 : limit;
}
