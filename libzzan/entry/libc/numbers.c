/* Wrap the functions that convert numbers from and to strings, or return
   them by address.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include <inttypes.h>
#include <locale.h>
#include <stdlib.h>

#include "entry/libc/measure.h"

enum notation
{
  INTEGER,
  FLOATING
};

/* Return the index in STRING, whose characters have UNIT bytes, that follows
   any sign at INDEX.  */

static size_t
skip_sign (const void *string, size_t index, size_t unit)
{
  uint32_t character = character_at (string, index, unit);
  return index + (character == '+' || character == '-');
}

/* Check what was read of STRING, whose characters have UNIT bytes, to find
   that its number in NOTATION ends at END, or that its base is bad if END
   is null.  The character that ended the number was read too.  */

static COMMON void
check_number (const void *string, const void *end, size_t unit,
	      enum notation notation)
{
  if (unit == CHAR && notation == INTEGER)
    check_strictly (string, UNLIMITED);
  if (!end)
    return;
  size_t last = ((uintptr_t) end - (uintptr_t) string) / unit;
  if (last == 0)
    {
      for (uint32_t c; ((c = character_at (string, last, unit)) == ' '
			|| c - '\t' <= '\r' - '\t');)
	last++;
      last = skip_sign (string, last, unit);
    }
  /* Only what follows an `e' shows that it begins no exponent.  */
  else if (notation == FLOATING
	   && (character_at (string, last, unit) | ('a' - 'A')) == 'e'
	   && character_at (string, last - 1, unit) - '0' <= 9)
    last++;
  check_used (string, (last + 1) * unit);
}

/* Define NAME, which reads a RESULT in NOTATION from a string of TYPE.  It
   goes on with the parameters TAIL, and passes on ARGUMENTS.  */
#define READER(result, type, name, notation, tail, arguments)		\
  INTERPOSE (result, name,						\
	     (const type *string, UNPACK tail))				\
  {									\
    type *end = NULL;							\
    IF_USES (zzan_use_extent (string, 1));				\
    result value = NEXT (name) arguments;				\
    check_number (string, end, sizeof (type), notation);		\
    if (rest && end)							\
      {									\
	CHECK_OUT (rest);						\
	*rest = end;							\
      }									\
    return value;							\
  }

/* Define the readers of long integers, with PREFIX.  Those of `long long'
   and intmax_t are the same functions.  */
#define INTEGER_READERS(result, type, prefix, l, ll, max)		\
  COMMON READER (result, type, prefix##l, INTEGER,			\
		 (type **rest, int base), (string, &end, base))		\
  READER (result, type, prefix##l##_l, INTEGER,				\
	  (type **rest, int base, locale_t locale),			\
	  (string, &end, base, locale))					\
  INTERPOSE_ALIAS (prefix##ll, prefix##l)				\
  INTERPOSE_ALIAS (prefix##max, prefix##l)				\
  INTERPOSE_ALIAS (prefix##ll##_l, prefix##l##_l)

#define FLOATING_READERS(result, type, name)				\
  READER (result, type, name, FLOATING, (type **rest), (string, &end))	\
  READER (result, type, name##_l, FLOATING,				\
	  (type **rest, locale_t locale), (string, &end, locale))

/* The same with the name by which libstdc++ calls the second.  */
#define STANDARD_READERS(result, type, name)				\
  FLOATING_READERS (result, type, name)					\
  INTERPOSE_ALIAS (__##name##_l, name##_l)

#define ALL_INTEGER_READERS(type, prefix)				\
  INTEGER_READERS (long, type, prefix, l, ll, imax)			\
  INTEGER_READERS (unsigned long, type, prefix, ul, ull, umax)

#define READERS(type, prefix)						\
  ALL_INTEGER_READERS (type, prefix)					\
  INTERPOSE_ALIAS (prefix##q, prefix##l)				\
  INTERPOSE_ALIAS (prefix##uq, prefix##ul)				\
  STANDARD_READERS (float, type, prefix##f)				\
  COMMON STANDARD_READERS (double, type, prefix##d)				\
  STANDARD_READERS (long double, type, prefix##ld)

READERS (char, strto)
READERS (wchar_t, wcsto)
#if __GLIBC_PREREQ (2, 38)
ALL_INTEGER_READERS (char, __isoc23_strto)
ALL_INTEGER_READERS (wchar_t, __isoc23_wcsto)
#endif

#define SAME_READERS(name, target)					\
  INTERPOSE_ALIAS (name, target)					\
  INTERPOSE_ALIAS (name##_l, target##_l)

/* Define the readers of the _FloatN types.  */
#define SIZED_READERS(type, prefix)					\
  SAME_READERS (prefix##f32, prefix##f)					\
  SAME_READERS (prefix##f32x, prefix##d)				\
  SAME_READERS (prefix##f64, prefix##d)					\
  SAME_READERS (prefix##f64x, prefix##ld)				\
  FLOATING_READERS (_Float128, type, prefix##f128)

SIZED_READERS (char, strto)
SIZED_READERS (wchar_t, wcsto)

#define FLOATING_PRINTER(type, name)					\
  WRAP_CHECK_AND_FILL (int, name,					\
		       (char *out, size_t size, const char *format,	\
			type value),					\
		       (out, size, format, value),			\
		       zzan_check_string (format), out, size, result + 1)

FLOATING_PRINTER (float, strfromf)
FLOATING_PRINTER (double, strfromd)
FLOATING_PRINTER (long double, strfroml)

/* Define NAME, which is NEXT with ARGUMENTS.  */
#define SHORT_READER(result, name, next, notation, arguments)		\
  INTERPOSE (result, name, (const char *string))			\
  {									\
    char *end;								\
    IF_USES (zzan_use_extent (string, 1));				\
    result value = NEXT (next) arguments;				\
    check_number (string, end, CHAR, notation);			\
    return value;							\
  }

SHORT_READER (int, atoi, strtol, INTEGER, (string, &end, 10))
SHORT_READER (long, atol, strtol, INTEGER, (string, &end, 10))
SHORT_READER (double, atof, strtod, FLOATING, (string, &end))
INTERPOSE_ALIAS (atoll, atol)

/* Of libm's functions with results by address, these are in libc too.  To
   define the others would hide from the linker that libm is needed.  */
#define SPLITTERS(type, suffix)						\
  WRAP_BEFORE (type, frexp##suffix, (type value, int *exponent),	\
	       (value, exponent), CHECK_OUT (exponent))			\
  WRAP_BEFORE (type, modf##suffix, (type value, type *whole),		\
	       (value, whole), CHECK_OUT (whole))

SPLITTERS (float, f)
SPLITTERS (double, )
SPLITTERS (long double, l)

WRAP_BEFORE (int, rand_r, (unsigned *seed), (seed), CHECK_OUT (seed))
WRAP_BEFORE (int, random_r, (struct random_data *state, int32_t *value),
	     (state, value), CHECK_OUT (state), CHECK_OUT (value))
WRAP_BEFORE (int, drand48_r, (struct drand48_data *state, double *value),
	     (state, value), CHECK_OUT (state), CHECK_OUT (value))
WRAP_BEFORE (int, lrand48_r, (struct drand48_data *state, long *value),
	     (state, value), CHECK_OUT (state), CHECK_OUT (value))
