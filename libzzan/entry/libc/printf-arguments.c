/* Check what a printf format makes libc read and write.

   Where the type of an argument is in doubt, those after it go unchecked:
   a guess could take a number for a string.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "entry/libc/printf-arguments.h"

#include <float.h>
#include <limits.h>
#include <printf.h>
#include <stdlib.h>

#include "entry/libc/format.h"
#include "entry/libc/measure.h"

/* The conversions that the program has redefined.  */
static bool redefined[UCHAR_MAX + 1];

WRAP_BEFORE (int, register_printf_specifier,
	     (int letter, printf_function print,
	      printf_arginfo_size_function describe),
	     (letter, print, describe),
	     redefined[(unsigned char) letter] = true)
WRAP_BEFORE (int, register_printf_function,
	     (int letter, printf_function print,
	      printf_arginfo_function describe),
	     (letter, print, describe),
	     redefined[(unsigned char) letter] = true)

/* One call's progress through its format.  */

struct walk
{
  struct zzan_format format;
  struct zzan_output output;	/* Of the directives so far.  */
  bool fallible;		/* One of them may have ended the call.  */
};

/* Parse the next directive of FORMAT into *DIRECTIVE.  */

static ALWAYS_INLINE enum zzan_parse
parse (struct zzan_format *format, struct zzan_printf_directive *directive)
{
  enum zzan_parse result = zzan_parse_printf (format, directive);
  if (result == ZZAN_FORMAT_DIRECTIVE
      && UNLIKELY (redefined[directive->letter]))
    return ZZAN_FORMAT_UNKNOWN;
  return result;
}

/* The bytes of a long double, less any padding.  */
#define LONG_DOUBLE_BYTES (LDBL_MANT_DIG == 64 ? 10 : sizeof (long double))

/* Take the next of ARGUMENTS, which has TYPE.  Return it if it may be an
   integer or a pointer, and otherwise use it.  */

static ALWAYS_INLINE void *
take_argument (va_list *arguments, enum zzan_printed type)
{
  switch (type)
    {
    case ZZAN_PRINT_NOTHING:
      return NULL;
    case ZZAN_PRINT_DOUBLE:
      {
	double value = va_arg (*arguments, double);
	IF_USES (zzan_use_range (&value, sizeof value));
	return NULL;
      }
    case ZZAN_PRINT_LONG_DOUBLE:
      {
	long double value = va_arg (*arguments, long double);
	IF_USES (zzan_use_range (&value, LONG_DOUBLE_BYTES));
	return NULL;
      }
    default:
      return va_arg (*arguments, void *);
    }
}

/* Check the wide STRING, of which up to LIMIT bytes are printed, and return
   its length.  Count each character at its longest, so as to check none
   that need not be there.  */

static size_t
check_narrowed (const wchar_t *string, size_t limit)
{
  if (limit == UNLIMITED)
    return measure (string, limit, WCHAR);
  size_t length = 0;
  for (size_t used = 0; used < limit; length++)
    {
      check_used (string + length, WCHAR);
      if (!string[length])
	break;
      used += (uint32_t) string[length] <= CHAR_MAX ? 1 : MB_CUR_MAX;
    }
  return length;
}

/* Use what DIRECTIVE takes of VALUE, and its WIDTH and PRECISION.  */

static void
use_directive (const struct zzan_printf_directive *directive, uintptr_t value,
	       int width, int precision)
{
  if (directive->width.position != ZZAN_NO_ARGUMENT)
    zzan_use_argument (width);
  if (directive->precision.position != ZZAN_NO_ARGUMENT)
    zzan_use_argument (precision);
  if (directive->type == ZZAN_PRINT_INTEGER)
    zzan_use_argument (value << (sizeof value - directive->size) * CHAR_BIT);
  else if (directive->type == ZZAN_PRINT_COUNT)
    zzan_use_argument (value);
}

/* Check DIRECTIVE of WALK, whose argument is VALUE, given its WIDTH and
   PRECISION.  */

static ALWAYS_INLINE void
check_directive (struct walk *walk,
		 const struct zzan_printf_directive *directive, void *value,
		 long width, int precision)
{
  IF_USES (use_directive (directive, (uintptr_t) value, width, precision));
  size_t length = precision > 0 ? precision : 0;
  if (directive->type == ZZAN_PRINT_COUNT)
    check_write (value, directive->size);
  else if (directive->type == ZZAN_PRINT_STRING && value)
    {
      size_t limit = precision >= 0 ? (size_t) precision : UNLIMITED;
      if (LIKELY (directive->size == CHAR))
	length = measure (value, limit, CHAR);
      else if (walk->format.unit == WCHAR)
	length = measure (value, limit, WCHAR);
      else
	length = check_narrowed (value, limit) * MB_LEN_MAX;
      if (directive->size != walk->format.unit)
	walk->fallible = true;
      else if (!walk->fallible)
	walk->output.least += length;
    }
  length += width < 0 ? -width : width;
  walk->output.most = saturating_add (walk->output.most,
				      saturating_add (length,
						      directive->longest));
}

/* Note that the argument at POSITION has TYPE, if it is one of the COUNT in
   TYPES.  Return the position, or more than any if it has none.  */

static int
note_type (unsigned char *types, int count, int position,
	   enum zzan_printed type)
{
  if (types && position > 0 && position <= count)
    types[position - 1] = type;
  return position == ZZAN_NEXT_ARGUMENT ? INT_MAX : position;
}

/* Put in TYPES the types of the first COUNT arguments of FORMAT, which
   names them by position.  Return the highest position, or 0 if the format
   is in doubt.  */

static int
find_types (struct zzan_format format, unsigned char *types, int count)
{
  struct zzan_printf_directive directive;
  enum zzan_parse result;
  int highest = 0;
  while ((result = parse (&format, &directive)) == ZZAN_FORMAT_DIRECTIVE)
    {
      int positions[] = {
	note_type (types, count, directive.width.position, ZZAN_PRINT_INTEGER),
	note_type (types, count, directive.precision.position,
		   ZZAN_PRINT_INTEGER),
	note_type (types, count, directive.position, directive.type)
      };
      for (size_t i = 0; i < ARRAY_SIZE (positions); i++)
	if (positions[i] > highest)
	  highest = positions[i];
    }
  return result == ZZAN_FORMAT_END && highest != INT_MAX ? highest : 0;
}

/* Return AMOUNT, which may be one of VALUES.  */

static int
amount_among (struct zzan_amount amount, void *const *values)
{
  return amount.position > 0 ? (intptr_t) values[amount.position - 1]
			     : amount.value;
}

/* Check the whole of WALK, whose format names its ARGUMENTS by position.
   Return false if the format is in doubt.  */

static __attribute__ ((noinline)) bool
check_by_position (struct walk *walk, va_list *arguments)
{
  int count = find_types (walk->format, NULL, 0);
  if (count == 0)
    return false;

  /* glibc takes an argument that the format skips for an integer.  */
  unsigned char types[count];
  void *values[count];
  zzan_memset (types, ZZAN_PRINT_INTEGER, count);
  find_types (walk->format, types, count);
  for (int i = 0; i < count; i++)
    values[i] = take_argument (arguments, types[i]);

  struct zzan_printf_directive directive;
  while (parse (&walk->format, &directive) == ZZAN_FORMAT_DIRECTIVE)
    check_directive (walk, &directive,
		     (directive.position > 0 ? values[directive.position - 1]
		      : NULL),
		     amount_among (directive.width, values),
		     amount_among (directive.precision, values));
  return true;
}

/* Return AMOUNT, which may be the next of ARGUMENTS.  */

static ALWAYS_INLINE int
take_amount (struct zzan_amount amount, va_list *arguments)
{
  return (amount.position == ZZAN_NEXT_ARGUMENT ? va_arg (*arguments, int)
	  : amount.value);
}

/* Check WALK, taking its ARGUMENTS in order.  Return ZZAN_FORMAT_DIRECTIVE
   on meeting one that names a position.  */

static ALWAYS_INLINE enum zzan_parse
check_in_order (struct walk *walk, va_list *arguments)
{
  struct zzan_printf_directive directive;
  enum zzan_parse result;
  while ((result = parse (&walk->format, &directive)) == ZZAN_FORMAT_DIRECTIVE
	 && LIKELY (directive.position <= 0 && directive.width.position <= 0
		    && directive.precision.position <= 0))
    {
      int width = take_amount (directive.width, arguments);
      int precision = take_amount (directive.precision, arguments);
      check_directive (walk, &directive,
		       take_argument (arguments, directive.type), width,
		       precision);
    }
  return result;
}

COMMON struct zzan_output
zzan_check_printf (const void *format, size_t unit, va_list arguments)
{
  /* glibc refuses a null format.  */
  if (UNLIKELY (!format))
    return (struct zzan_output) { 0, 0 };
  measure (format, UNLIMITED, unit);

  struct walk walk = { .format = { format, unit, 0 } };
  va_list copy;
  va_copy (copy, arguments);
  enum zzan_parse result = check_in_order (&walk, &copy);
  bool understood = result == ZZAN_FORMAT_END;
  if (UNLIKELY (result == ZZAN_FORMAT_DIRECTIVE))
    {
      /* Unless the format mixes the two ways, no argument is gone yet.  */
      walk = (struct walk) { .format = { format, unit, 0 } };
      understood = check_by_position (&walk, &copy);
    }
  va_end (copy);

  size_t literals = walk.format.literals;
  return (struct zzan_output) {
    walk.output.least + (walk.fallible ? 0 : literals),
    understood ? saturating_add (walk.output.most, literals) : SIZE_MAX
  };
}
