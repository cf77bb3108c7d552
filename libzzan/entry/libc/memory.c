/* Wrap the functions that copy, fill, compare and search counted memory.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include <string.h>
#include <wchar.h>

#include "entry/libc/measure.h"

/* Copy SIZE bytes from FROM to TO, which may overlap, and return TO.  */

static ALWAYS_INLINE void *
move (void *to, const void *from, size_t size)
{
  IF_USES (zzan_use_copy (to, from, size));
  zzan_check_range (from, size, ZZAN_READ);
  zzan_check_range (to, size, ZZAN_WRITE);
  return zzan_memmove (to, from, size);
}

/* The same for FUNCTION, whose ranges must not overlap.  They may be the
   same range, since GCC calls memcpy to assign a structure to itself.  */

static ALWAYS_INLINE void *
copy (const char *function, void *to, const void *from, size_t size)
{
  IF_USES (zzan_use_copy (to, from, size));
  zzan_check_range (from, size, ZZAN_READ);
  zzan_check_range (to, size, ZZAN_WRITE);
  if (to != from)
    check_overlap (function, to, size, from, size);
  return zzan_memmove (to, from, size);
}

/* Set the SIZE bytes at TO to BYTE, and return TO.  */

static ALWAYS_INLINE void *
fill (void *to, int byte, size_t size)
{
  IF_USES (zzan_use_extent (to, size));
  zzan_check_range (to, size, ZZAN_WRITE);
  return zzan_memset (to, byte, size);
}

/* Define NAME and its fortified form, which put COUNT elements of TYPE at
   TO by BODY.  SOURCE declares the parameter between those two.  */
#define WRITER(interpose, type, unit, name, source, body)		\
  interpose (type *, name, (type *to, source, size_t count))		\
  {									\
    return body;							\
  }									\
  interpose (type *, __##name##_chk,					\
	     (type *to, source, size_t count, size_t capacity))		\
  {									\
    fortify (to, count, capacity, unit);				\
    return body;							\
  }

WRITER (INTERPOSE_HOT, void, 1, memcpy, const void *from,
	copy ("memcpy", to, from, count))
WRITER (INTERPOSE_HOT, void, 1, memmove, const void *from,
	move (to, from, count))
WRITER (INTERPOSE_HOT, void, 1, memset, int byte, fill (to, byte, count))
WRITER (INTERPOSE, void, 1, mempcpy, const void *from,
	(char *) copy ("mempcpy", to, from, count) + count)
INTERPOSE_ALIAS (__mempcpy, mempcpy)

WRITER (INTERPOSE, wchar_t, WCHAR, wmemcpy, const wchar_t *from,
	copy ("wmemcpy", to, from, bytes (count, WCHAR)))
WRITER (INTERPOSE, wchar_t, WCHAR, wmemmove, const wchar_t *from,
	move (to, from, bytes (count, WCHAR)))
WRITER (INTERPOSE, wchar_t, WCHAR, wmemset, wchar_t character,
	(IF_USES (zzan_use_extent (to, count)),
	 check_write (to, bytes (count, WCHAR)),
	 REAL (wmemset) (to, character, count)))
WRITER (INTERPOSE, wchar_t, WCHAR, wmempcpy, const wchar_t *from,
	(wchar_t *) copy ("wmempcpy", to, from, bytes (count, WCHAR)) + count)

INTERPOSE (void, bcopy, (const void *from, void *to, size_t size))
{
  move (to, from, size);
}

INTERPOSE (void, bzero, (void *to, size_t size))
{
  fill (to, 0, size);
}

INTERPOSE_ALIAS (__bzero, bzero)

INTERPOSE_ALIAS (explicit_bzero, bzero)

INTERPOSE (void, __explicit_bzero_chk,
	   (void *to, size_t size, size_t capacity))
{
  fortify (to, size, capacity, 1);
  fill (to, 0, size);
}

#if __GLIBC_PREREQ (2, 43)
WRITER (INTERPOSE, void, 1, memset_explicit, int byte, fill (to, byte, count))
#endif

INTERPOSE (void *, memccpy,
	   (void *to, const void *from, int stop, size_t limit))
{
  size_t length = search (from, limit, stop, stop);
  size_t size = with_stop (length, limit);
  check_write (to, size);
  check_overlap ("memccpy", to, size, from, size);
  zzan_memmove (to, from, size);
  return length < limit ? (char *) to + size : NULL;
}

WRAP_BEFORE (void *, memfrob, (void *start, size_t size), (start, size),
	     check_write (start, size))

INTERPOSE (void, swab, (const void *from, void *to, ssize_t count))
{
  size_t size = count > 0 ? count & ~1 : 0;
  check_read (from, size);
  check_write (to, size);
  NEXT (swab) (from, to, count);
}

/* Compare the SIZE bytes at A and B.  That may read all of both, wherever they
   differ.  */

static ALWAYS_INLINE int
compare (const void *a, const void *b, size_t size)
{
  zzan_check_range (a, size, ZZAN_READ);
  zzan_check_range (b, size, ZZAN_READ);
  return zzan_memcmp (a, b, size);
}

/* Likewise, but first make any uses, and stop at the first difference if the
   options say so.  */

static __attribute__ ((noinline)) int
compare_leniently (const char *a, const char *b, size_t size)
{
  IF_USES (zzan_use_compared (a, b, size, CHAR, ZZAN_COMPARE_MEMORY));
  size_t length = zzan_options.strict_memcmp ? size : 0;
  while (length < size && a[length] == b[length])
    length++;
  return compare (a, b, with_stop (length, size));
}

INTERPOSE_HOT (int, memcmp, (const void *a, const void *b, size_t size))
{
  if (LIKELY (!zzan_options.unusual_comparisons))
    return compare (a, b, size);
  int result = compare_leniently (a, b, size);
  CALL_HOOK (memcmp, a, b, size, result);
  return result;
}

INTERPOSE_ALIAS (bcmp, memcmp)
#if __GLIBC_PREREQ (2, 35)
INTERPOSE_ALIAS (__memcmpeq, memcmp)
#endif

WRAP_BEFORE (int, wmemcmp, (const wchar_t *a, const wchar_t *b, size_t count),
	     (a, b, count),
	     IF_USES (zzan_use_compared (a, b, count, WCHAR,
					 ZZAN_COMPARE_MEMORY)),
	     check_read (a, bytes (count, WCHAR)),
	     check_read (b, bytes (count, WCHAR)))

/* A search stops at the match, so its limit may be too generous.  */

INTERPOSE_HOT (void *, memchr, (const void *start, int byte, size_t limit))
{
  size_t offset = search (start, limit, byte, byte);
  return offset < limit ? (char *) start + offset : NULL;
}

INTERPOSE (void *, rawmemchr, (const void *start, int byte))
{
  return (char *) start + search (start, UNLIMITED, byte, byte);
}

INTERPOSE (wchar_t *, wmemchr,
	   (const wchar_t *start, wchar_t character, size_t limit))
{
  size_t offset = zzan_search_wide (start, limit, character, character);
  return offset < limit ? (wchar_t *) start + offset : NULL;
}

INTERPOSE (void *, memrchr, (const char *start, int byte, size_t size))
{
  IF_USES (zzan_use_extent (start, size), zzan_use_argument ((uint8_t) byte));
  /* The search begins at the end, which may be wild.  */
  if ((ssize_t) size < 0)
    check_read (start, size);
  char *match = NEXT (memrchr) (start, byte, size);
  const char *first = match ? match : start;
  check_used (first, start + size - first);
  return match;
}

/* All of the haystack must be good, but to check it at each match would
   make a loop over the matches quadratic.  Its last byte has to do.  */

INTERPOSE (void *, memmem, (const char *haystack, size_t size,
			    const void *needle, size_t needle_size))
{
  IF_USES (zzan_use_extent (haystack, size));
  check_used (needle, needle_size);
  if ((ssize_t) size < 0)
    check_read (haystack, size);
  char *match = NEXT (memmem) (haystack, size, needle, needle_size);
  size_t read = match ? match - haystack + needle_size : size;
  check_used (haystack, read);
  if (read < size)
    zzan_check_gently (haystack + size - 1, 1, ZZAN_READ);
  CALL_HOOK (memmem, haystack, size, needle, needle_size, match);
  return match;
}
