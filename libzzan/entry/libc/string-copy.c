/* Wrap the functions that copy and join strings, narrow and wide.

   The helpers take FUNCTION, the name to report an overlap under; UNIT,
   the size of a character; and CAPACITY, the characters that the compiler
   found room for at TO.  Having measured the source, they copy it as
   memory.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "entry/libc/measure.h"

/* Copy the string FROM to TO, and return its length.  */

static COMMON size_t
copy (const char *function, size_t unit, void *to, const void *from,
      size_t capacity)
{
  size_t length = measure (from, UNLIMITED, unit), size = (length + 1) * unit;
  IF_USES (zzan_use_extent (to, size));
  fortify (to, length + 1, capacity, unit);
  check_write (to, size);
  check_overlap (function, to, size, from, size);
  zzan_memmove (to, from, size);
  return length;
}

/* Fill the COUNT characters at TO with the string FROM and then zeros.
   Return how many came from FROM.  */

static COMMON size_t
copy_padded (const char *function, size_t unit, void *to, const void *from,
	     size_t count, size_t capacity)
{
  size_t length = measure (from, count, unit);
  size_t read = with_stop (length, count) * unit;
  IF_USES (zzan_use_extent (to, count));
  fortify (to, count, capacity, unit);
  check_write (to, bytes (count, unit));
  check_overlap (function, to, read, from, read);
  zzan_memmove (to, from, length * unit);
  zzan_memset ((char *) to + length * unit, 0, bytes (count - length, unit));
  return length;
}

/* Append up to LIMIT characters of FROM to the string TO, and return TO.  */

static COMMON void *
append (const char *function, size_t unit, void *to, const void *from,
	size_t limit, size_t capacity)
{
  size_t length = measure (from, limit, unit);
  size_t kept = measure (to, capacity, unit);
  char *end = (char *) to + kept * unit;
  fortify (end, length + 1, capacity - kept, unit);
  check_write (end, (length + 1) * unit);
  if (length)
    check_overlap (function, to, (kept + length + 1) * unit, from,
		   with_stop (length, limit) * unit);
  zzan_memmove (end, from, length * unit);
  zzan_memset (end + length * unit, 0, unit);
  return to;
}

/* Define NAME and its fortified form for strings of TYPE.  Each takes `to'
   and the parameters TAIL, and returns BODY.  */
#define COPIER(result, type, name, body, tail)				\
  INTERPOSE_HOT (result, name,						\
		 (type *to, UNPACK tail))				\
  {									\
    const char *function = #name;					\
    size_t unit = sizeof (type), capacity = UNLIMITED;			\
    return body;							\
  }									\
  INTERPOSE_HOT (result, __##name##_chk,				\
		 (type *to, UNPACK tail, size_t capacity))		\
  {									\
    const char *function = #name;					\
    size_t unit = sizeof (type);					\
    return body;							\
  }

/* Define the copiers of TYPE.  Those whose names begin with STR return the
   start of the copy, and those with STP its end.  */
#define COPIERS(type, str, stp)						\
  COPIER (type *, type, str##cpy,					\
	  (copy (function, unit, to, from, capacity), to),		\
	  (const type *from))						\
  COPIER (type *, type, stp##cpy,					\
	  to + copy (function, unit, to, from, capacity),		\
	  (const type *from))						\
  COPIER (type *, type, str##ncpy,					\
	  (copy_padded (function, unit, to, from, count, capacity), to), \
	  (const type *from, size_t count))				\
  COPIER (type *, type, stp##ncpy,					\
	  to + copy_padded (function, unit, to, from, count, capacity),	\
	  (const type *from, size_t count))				\
  COPIER (type *, type, str##cat,					\
	  append (function, unit, to, from, UNLIMITED, capacity),	\
	  (const type *from))						\
  COPIER (type *, type, str##ncat,					\
	  append (function, unit, to, from, limit, capacity),		\
	  (const type *from, size_t limit))

COPIERS (char, str, stp)
COPIERS (wchar_t, wcs, wcp)
INTERPOSE_ALIAS (__stpcpy, stpcpy)
INTERPOSE_ALIAS (__stpncpy, stpncpy)

#if __GLIBC_PREREQ (2, 38)
/* Copy what fits of FROM to the buffer of COUNT characters at TO, after
   the first KEPT.  Return the length that the whole would have.  */

static size_t
copy_truncated (const char *function, size_t unit, void *to, size_t kept,
		const void *from, size_t count, size_t capacity)
{
  size_t length = measure (from, UNLIMITED, unit);
  fortify (to, count, capacity, unit);
  if (kept < count)
    {
      char *end = (char *) to + kept * unit;
      size_t size = min_size (length, count - kept - 1) * unit;
      check_write (end, size + unit);
      check_overlap (function, end, size + unit, from, size);
      zzan_memmove (end, from, size);
      zzan_memset (end + size, 0, unit);
    }
  return kept + length;
}

# define TRUNCATING_COPIERS(type, str)					\
  COPIER (size_t, type, str##lcpy,					\
	  copy_truncated (function, unit, to, 0, from, count, capacity), \
	  (const type *from, size_t count))				\
  COPIER (size_t, type, str##lcat,					\
	  copy_truncated (function, unit, to, measure (to, count, unit), \
			  from, count, capacity),			\
	  (const type *from, size_t count))

TRUNCATING_COPIERS (char, str)
TRUNCATING_COPIERS (wchar_t, wcs)
#endif

/* Return a new block with up to LIMIT characters of STRING.  Allocating
   here keeps libc's frame out of the block's trace.  */

static ALWAYS_INLINE void *
duplicate (const void *string, size_t limit, size_t unit)
{
  size_t size = measure (string, limit, unit) * unit;
  char *block = malloc (size + unit);
  if (!block)
    return NULL;
  zzan_memset (block + size, 0, unit);
  return zzan_memmove (block, string, size);
}

INTERPOSE_HOT (char *, strdup, (const char *string))
{
  return duplicate (string, UNLIMITED, CHAR);
}

INTERPOSE_HOT (char *, strndup, (const char *string, size_t limit))
{
  check_strictly (string, UNLIMITED);
  return duplicate (string, limit, CHAR);
}

INTERPOSE (wchar_t *, wcsdup, (const wchar_t *string))
{
  return duplicate (string, UNLIMITED, WCHAR);
}

INTERPOSE_ALIAS (__strdup, strdup)
INTERPOSE_ALIAS (__strndup, strndup)

/* Define NAME, which writes the collation key of a string of TYPE.  */
#define TRANSFORMER(type, name, parameters, arguments)			\
  INTERPOSE (size_t, name, parameters)					\
  {									\
    size_t unit = sizeof (type);					\
    measure (from, UNLIMITED, unit);					\
    struct zzan_write_limit write_limit					\
      = zzan_find_write_limit (to, bytes (count, unit));		\
    size_t length = NEXT (name) arguments;				\
    size_t written = with_stop (min_size (length, count), count);	\
    zzan_check_write_limit (&write_limit, written * unit);		\
    return length;							\
  }

#define TRANSFORMERS(type, name)					\
  TRANSFORMER (type, name, (type *to, const type *from, size_t count),	\
	       (to, from, count))					\
  TRANSFORMER (type, name##_l,						\
	       (type *to, const type *from, size_t count, locale_t locale), \
	       (to, from, count, locale))				\
  INTERPOSE_ALIAS (__##name##_l, name##_l)

TRANSFORMERS (char, strxfrm)
TRANSFORMERS (wchar_t, wcsxfrm)
