/* Measure strings, and check them on the way.

   To call strlen and then check the length found would take two passes,
   and would let a string with no terminator run through its redzone into
   whatever follows.  So one pass looks for the end and for poison at once.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_ENTRY_LIBC_MEASURE_H
#define ZZAN_ENTRY_LIBC_MEASURE_H

#include "base/vector.h"
#include "entry/libc/wrap.h"
#include "process/hooks.h"
#include "process/options.h"

#define VECTOR sizeof (zzan_vector)

/* Return the offset of the first of the LIMIT bytes at START that is A or
   B, or else LIMIT.  Check the bytes up to that one.  The first DONE are
   known to be good, and to be neither.  */
size_t zzan_search_from (const void *start, size_t done, size_t limit,
			 int a, int b);

/* Use those bytes, and then do the same from the first.  */
size_t zzan_use_and_search (const void *start, size_t limit, int a, int b);

/* The same from the first byte, and quick if the search soon ends well
   clear of any TAG.  An aligned load cannot stray into another page.  */

static ALWAYS_INLINE size_t
search (const void *start, size_t limit, int a, int b)
{
  if (zzan_uninit_p ())
    return zzan_use_and_search (start, limit, a, b);
  if (UNLIKELY (limit == 0))
    return 0;
  unsigned skip = (uintptr_t) start % VECTOR;
  zzan_vector vector = *(const zzan_vector *) ((uintptr_t) start - skip);
  unsigned stops = zzan_lanes_either (vector, a, b) >> skip;
  unsigned tags
    = (zzan_lanes_equal (vector, REZZAN_TAG) & ZZAN_PROBED_LANES) >> skip;
  if (stops)
    {
      unsigned offset = __builtin_ctz (stops);
      /* The probe for a byte is at most three further on.  */
      if (LIKELY (!(tags & ((16u << offset) - 1))))
	return min_size (offset, limit);
    }
  return zzan_search_from (start, stops | tags ? 0 : VECTOR - skip, limit,
			   a, b);
}

/* Search up to LIMIT bytes of STRING for its terminator.  */
size_t zzan_measure (const char *string, size_t limit);

/* Like `search', for the wide characters at START.  */
size_t zzan_search_wide (const wchar_t *start, size_t limit, wchar_t a,
			 wchar_t b);

/* Return the length, at most LIMIT, of STRING, whose characters have UNIT
   bytes.  Check what was read to find it.  */

static ALWAYS_INLINE size_t
measure (const void *string, size_t limit, size_t unit)
{
  if (unit == WCHAR)
    return zzan_search_wide (string, limit, 0, 0);
  return zzan_measure (string, limit);
}

/* With strict_string_checks, check up to LIMIT bytes of STRING, though the call
   may stop sooner.  */

static ALWAYS_INLINE void
check_strictly (const char *string, size_t limit)
{
  if (UNLIKELY (zzan_options.strict_string_checks))
    zzan_measure (string, limit);
}

/* In the wrapper NAME, call the program's hook, if any, with the trailing
   arguments.  */
#define CALL_HOOK(name, ...)						\
  (UNLIKELY (zzan_options.unusual_comparisons)				\
   ? __sanitizer_weak_hook_##name (__builtin_return_address (0), __VA_ARGS__) \
   : (void) 0)

/* Check all of STRING and return its length, or 0 if it is null.  */
size_t zzan_check_string (const char *string);
size_t zzan_check_wide_string (const wchar_t *string);

/* Check STRING, but do not fault if it is null or not mapped.  */
void zzan_check_string_gently (const char *string);

/* Likewise for STRINGS, which end with a null pointer.  */
void zzan_check_strings (char *const *strings);

/* Return the size of the string that libc has just written at STRING.  */
size_t zzan_string_size (const void *string, size_t unit);

/* Likewise for the RESULT of a call that returns null if it wrote none.  */

static inline size_t
string_written (const char *result)
{
  return result ? zzan_string_size (result, CHAR) : 0;
}

/* Check PATH, which a system call has been given, and has FAILED or not.
   The kernel refuses a bad address where we would fault, so this must
   come after the call.  */
void zzan_check_path (const char *path, bool failed);

/* Its use must come before.  */

static inline void
use_path (const char *path)
{
  IF_USES (zzan_use_path (path));
}

/* Return the length of the start of STRING that has no byte of REJECT, and
   check both.  */
size_t zzan_span_without (const char *string, const char *reject);

/* Return the character at INDEX in STRING, whose characters have UNIT
   bytes.  */

static ALWAYS_INLINE uint32_t
character_at (const void *string, size_t index, size_t unit)
{
  if (unit == WCHAR)
    return ((const wchar_t *) string)[index];
  return ((const unsigned char *) string)[index];
}

#endif /* ZZAN_ENTRY_LIBC_MEASURE_H */
