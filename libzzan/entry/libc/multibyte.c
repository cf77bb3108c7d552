/* Wrap the conversions between multibyte and wide characters, and iconv.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include <iconv.h>
#include <limits.h>
#include <stdlib.h>
#include <uchar.h>
#include <wchar.h>

#include "entry/libc/measure.h"

#define INVALID ((size_t) -1)
#define INCOMPLETE ((size_t) -2)
#define PENDING ((size_t) -3)	/* The second half of a surrogate pair.  */

/* Return how many of the LIMIT bytes at FROM must be read to see that they
   begin no character.  */

static size_t
invalid_size (const char *from, size_t limit)
{
  int saved_errno = errno;
  mbstate_t state = { 0 };
  size_t size = 0;
  while (size < min_size (limit, MB_LEN_MAX)
	 && REAL (mbrtowc) (NULL, from + size++, 1, &state) == INCOMPLETE)
    continue;
  errno = saved_errno;
  return size;
}

/* Judge a conversion of one character from up to LIMIT bytes at FROM, which
   has returned RESULT.  OUT limits the room for the character, of SIZE
   bytes.  */

static void
judge_decoded (const char *from, size_t limit, size_t result,
	       const struct zzan_write_limit *out, size_t size)
{
  if (!from)
    return;
  if (result != PENDING)
    check_used (from, (result == INCOMPLETE ? limit
		       : result == INVALID ? invalid_size (from, limit)
		       : result == 0 ? limit != 0 : result));
  if (result != INVALID && result != INCOMPLETE)
    zzan_check_write_limit (out, size);
}

/* Define NAME, which has RESULT and decodes a character into OUT.  */
#define DECODER(result, name, parameters, arguments, out, ...)		\
  INTERPOSE (result, name, parameters)					\
  {									\
    __VA_ARGS__;							\
    size_t size = (out) ? sizeof *(out) : 0;				\
    struct zzan_write_limit write_limit					\
      = zzan_find_write_limit (out, size);				\
    result length = NEXT (name) arguments;				\
    judge_decoded (from, limit, length, &write_limit, size);		\
    return length;							\
  }

#define RESTARTABLE_DECODER(type, name)					\
  DECODER (size_t, name,						\
	   (type *to, const char *from, size_t limit, mbstate_t *state), \
	   (to, from, limit, state), to, CHECK_OUT (state))

RESTARTABLE_DECODER (wchar_t, mbrtowc)
RESTARTABLE_DECODER (char16_t, mbrtoc16)
RESTARTABLE_DECODER (char32_t, mbrtoc32)
DECODER (int, mbtowc, (wchar_t *to, const char *from, size_t limit),
	 (to, from, limit), to)
DECODER (int, mblen, (const char *from, size_t limit), (from, limit),
	 (wchar_t *) NULL)
DECODER (size_t, mbrlen, (const char *from, size_t limit, mbstate_t *state),
	 (from, limit, state), (wchar_t *) NULL, CHECK_OUT (state))
INTERPOSE_ALIAS (__mbrlen, mbrlen)

/* Define NAME, which encodes a character of TYPE.  */
#define ENCODER(type, name)						\
  WRAP_CHECK_AND_FILL (size_t, name,					\
		       (char *to, type character, mbstate_t *state),	\
		       (to, character, state), CHECK_OUT (state), to,	\
		       to ? MB_LEN_MAX : 0, result == INVALID ? 0 : result)

ENCODER (wchar_t, wcrtomb)
ENCODER (char16_t, c16rtomb)
ENCODER (char32_t, c32rtomb)
WRAP_FORTIFIED_FILL (int, wctomb, (char *to, wchar_t character),
		     (to, character), , to, to ? MB_CUR_MAX : 0,
		     result < 0 ? 0 : result)

INTERPOSE (size_t, __wcrtomb_chk,
	   (char *to, wchar_t character, mbstate_t *state, size_t capacity))
{
  char encoded[MB_LEN_MAX];
  CHECK_OUT (state);
  size_t size = NEXT (wcrtomb) (to ? encoded : NULL, character, state);
  if (to && size != INVALID)
    {
      fortify (to, size, capacity, 1);
      check_write (to, size);
      zzan_memmove (to, encoded, size);
    }
  return size;
}

/* Conversions of strings.  Each is mbsnrtowcs or wcsnrtombs at heart, whose
   pointer into the source tells how far they read.  */

struct conversion
{
  size_t from_unit, to_unit;
  const void *from;
  size_t from_limit;
  void *to;
  size_t to_limit;
  struct zzan_write_limit write_limit;
};

/* Begin a conversion of up to FROM_LIMIT characters of FROM_UNIT bytes at
   FROM into up to TO_LIMIT of the other kind at TO, where the compiler
   found room for CAPACITY.  */

static struct conversion
begin (void *to, size_t to_limit, size_t capacity, const void *from,
       size_t from_limit, size_t from_unit)
{
  size_t to_unit = from_unit == WCHAR ? CHAR : WCHAR;
  fortify (to, to_limit, capacity, to_unit);
  /* With nowhere to write, the call measures its source.  */
  if (!to)
    measure (from, from_limit, from_unit);
  struct zzan_write_limit write_limit
    = zzan_find_write_limit (to, to ? bytes (to_limit, to_unit) : 0);
  return (struct conversion) {
    from_unit, to_unit, from, from_limit,
    to, to ? clamp (&write_limit, to_limit, to_unit) : to_limit, write_limit
  };
}

/* Judge CONVERSION, which has stopped at REST with RESULT; return that.  */

static size_t
finish (const struct conversion *conversion, const void *rest, size_t result)
{
  if (!conversion->to)
    return result;
  size_t unit = conversion->from_unit, written = result + !rest;
  if (!rest)
    measure (conversion->from, conversion->from_limit, unit);
  else
    {
      size_t size = (uintptr_t) rest - (uintptr_t) conversion->from;
      if (result == INVALID)
	{
	  /* At least so many were converted before the bad one.  */
	  written = size / (unit == WCHAR ? WCHAR : MB_CUR_MAX);
	  size += (unit == WCHAR ? WCHAR
		   : invalid_size (rest, conversion->from_limit - size));
	}
      check_used (conversion->from, size);
    }
  zzan_check_write_limit (&conversion->write_limit,
			  written * conversion->to_unit);
  return result;
}

/* Define NAME and its fortified form, which differ in CAPACITY.  */
#define CONVERTER(name, parameters, names)				\
  static size_t do_##name (UNPACK parameters, size_t capacity);		\
  INTERPOSE (size_t, name, parameters)					\
  {									\
    return do_##name (UNPACK names, UNLIMITED);				\
  }									\
  INTERPOSE (size_t, __##name##_chk, (UNPACK parameters, size_t capacity)) \
  {									\
    return do_##name (UNPACK names, capacity);				\
  }									\
  static size_t do_##name (UNPACK parameters, size_t capacity)

/* Define the conversions of strings of FROM_TYPE, which the names call IN,
   into those of TO_TYPE, which they call OUT.  */
#define CONVERTERS(from_type, in, to_type, out)				\
  CONVERTER (in##nrto##out, (to_type *to, const from_type **from,	\
			     size_t count, size_t limit, mbstate_t *state), \
	     (to, from, count, limit, state))				\
  {									\
    CHECK_IN (from);							\
    CHECK_OUT (state);							\
    struct conversion c = begin (to, limit, capacity, *from, count,	\
				 sizeof **from);			\
    size_t result = NEXT (in##nrto##out) (to, from, count, c.to_limit, state); \
    return finish (&c, *from, result);					\
  }									\
  CONVERTER (in##rto##out, (to_type *to, const from_type **from,	\
			    size_t limit, mbstate_t *state),		\
	     (to, from, limit, state))					\
  {									\
    CHECK_IN (from);							\
    CHECK_OUT (state);							\
    struct conversion c = begin (to, limit, capacity, *from, UNLIMITED,	\
				 sizeof **from);			\
    size_t result = NEXT (in##rto##out) (to, from, c.to_limit, state);	\
    return finish (&c, *from, result);					\
  }									\
  CONVERTER (in##to##out, (to_type *to, const from_type *from, size_t limit), \
	     (to, from, limit))						\
  {									\
    mbstate_t state = { 0 };						\
    struct conversion c = begin (to, limit, capacity, from, UNLIMITED,	\
				 sizeof *from);				\
    size_t result = NEXT (in##rto##out) (to, &from, c.to_limit, &state); \
    return finish (&c, from, result);					\
  }

CONVERTERS (char, mbs, wchar_t, wcs)
CONVERTERS (wchar_t, wcs, char, mbs)

WRAP_BEFORE (iconv_t, iconv_open, (const char *to, const char *from),
	     (to, from), zzan_check_string (to), zzan_check_string (from))

INTERPOSE (size_t, iconv, (iconv_t converter, char **in, size_t *in_left,
			   char **out, size_t *out_left))
{
  CHECK_OUT (in);
  CHECK_OUT (out);
  const char *from = in ? *in : NULL, *to = out ? *out : NULL;
  if (from)
    {
      CHECK_OUT (in_left);
      /* The input may be converted in place, so judge it first.  */
      IF_USES (zzan_use_sent (from, *in_left));
      zzan_check_gently (from, *in_left, ZZAN_READ);
    }
  if (to)
    CHECK_OUT (out_left);
  struct zzan_write_limit write_limit
    = zzan_find_write_limit (to, to ? *out_left : 0);
  size_t result = NEXT (iconv) (converter, in, in_left, out, out_left);
  if (to)
    zzan_check_write_limit (&write_limit, *out - to);
  return result;
}
