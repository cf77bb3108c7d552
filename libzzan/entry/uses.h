/* What a call of the C library uses: the values and bytes that decide what it
   does, or that leave the process.  To copy is no use.

   A wrapper makes its uses before its other checks, so that unset data is
   reported as such, and not by the overflow that it goes on to cause.  Each
   stops short of the first byte that may not be read, which is for those checks
   to report.  An excused call settles its bytes instead.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_ENTRY_USES_H
#define ZZAN_ENTRY_USES_H

#include "entry/uninit.h"

/* Evaluate the trailing uses, if they are looked for.  */
#define IF_USES(...) \
  (zzan_uninit_p () && zzan_comparing_p () ? (void) (__VA_ARGS__) : (void) 0)

/* Send the allocator and the comparisons down the paths that make uses.  */
void zzan_uses_start (void);

/* Excuse the calling thread's calls while the sum of each CHANGE is more than
   zero.  */
void zzan_excuse_calls (int change);

/* Use VALUE.  */
void zzan_use_argument (uint64_t value);

/* Use SIZE and, unless it is zero, the address START.  */
void zzan_use_extent (const void *start, size_t size);

/* Likewise for the two addresses of a copy.  */
void zzan_use_copy (const void *to, const void *from, size_t size);

/* Use the extent, and then the SIZE bytes at START.  */
void zzan_use_range (const void *start, size_t size);

/* The same for a system call, which does not fault if they are not mapped.  */
void zzan_use_sent (const void *start, size_t size);

/* Use up to LIMIT characters of UNIT bytes at START, as far as the first that
   is A or B.  */
void zzan_use_until (const void *start, size_t limit, size_t unit, uint32_t a,
		     uint32_t b);

/* Use STRING as far as the first byte that is true in the table STOPS.  */
void zzan_use_until_any (const char *string, const bool *stops);

/* Use the string PATH, which may be null or not mapped.  */
void zzan_use_path (const char *path);

/* Where a comparison ends.  */

enum zzan_comparison
{
  ZZAN_COMPARE_MEMORY,		/* At a difference.  */
  ZZAN_COMPARE_STRINGS,		/* At a terminator too.  */
  ZZAN_COMPARE_CASELESS		/* Likewise, but not at one of case.  */
};

/* Return CHARACTER as COMPARISON sees it.  Only ASCII letters are folded, so a
   check may stop sooner than the locale's comparison does.  */

static ALWAYS_INLINE uint32_t
zzan_fold (uint32_t character, enum zzan_comparison comparison)
{
  bool upper = character - 'A' <= 'Z' - 'A';
  return (comparison == ZZAN_COMPARE_CASELESS && upper ? character + 'a' - 'A'
	  : character);
}

/* Use up to LIMIT characters of UNIT bytes at both A and B, as far as the pair
   that decides COMPARISON.  */
void zzan_use_compared (const void *a, const void *b, size_t limit, size_t unit,
			enum zzan_comparison comparison);

/* Settle STRING and its terminator.  */
void zzan_settle_string (const char *string);

#endif /* ZZAN_ENTRY_USES_H */
