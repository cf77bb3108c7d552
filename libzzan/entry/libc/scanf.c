/* Wrap the scanf family, narrow and wide.

   Only the result tells which arguments were assigned, so each is measured
   before the call and judged after it.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "entry/libc/format.h"
#include "entry/libc/measure.h"

/* vfscanf, vsscanf or one of their kin.  */
typedef int scanner (void *source, const void *format, va_list arguments);

/* An argument that is too small for what its directive might store.  */

struct hazard
{
  struct hazard *next;
  struct zzan_scanf_directive directive;
  struct zzan_write_limit write_limit;
  size_t limit;			/* That the write limit was found for.  */
  int needs;			/* The least result that shows a store.  */
};

/* Return the argument at POSITION among ALL, or else the next of REST.  */

static void *
take_argument (int position, va_list all, va_list *rest)
{
  if (position == ZZAN_NEXT_ARGUMENT)
    return va_arg (*rest, void *);
  va_list copy;
  va_copy (copy, all);
  while (--position > 0)
    (void) va_arg (copy, void *);
  void *argument = va_arg (copy, void *);
  va_end (copy);
  return argument;
}

/* Return the most bytes that DIRECTIVE stores from INPUT characters of UNIT
   bytes.  */

static size_t
most_stored (const struct zzan_scanf_directive *directive, size_t input,
	     size_t unit)
{
  size_t count = min_size (directive->width, input);
  switch (directive->type)
    {
    case ZZAN_SCAN_CHARACTERS:
      return bytes (count, directive->size);
    case ZZAN_SCAN_STRING:
      if (unit > directive->size)
	count = bytes (count, MB_LEN_MAX);
      return bytes (saturating_add (count, 1), directive->size);
    default:
      return directive->size;
    }
}

/* Report if the store that was made to HAZARD has crossed its limit.  */

static void
judge (const struct hazard *hazard)
{
  size_t size = hazard->limit;
  if (hazard->directive.type == ZZAN_SCAN_STRING)
    size = min_size (size, zzan_string_size (hazard->write_limit.start,
					     hazard->directive.size));
  zzan_check_write_limit (&hazard->write_limit, size);
}

/* Have SCAN read SOURCE, which holds at most INPUT characters, by FORMAT in
   DIALECT into ARGUMENTS.  UNIT is the size of a character of both.  */

static int
checked_scan (scanner *scan, void *source, size_t input, const void *format,
	      size_t unit, enum zzan_scanf_dialect dialect, va_list arguments)
{
  /* glibc refuses a null format.  */
  if (!format)
    return scan (source, format, arguments);
  measure (format, UNLIMITED, unit);

  struct zzan_format rest_of_format = { format, unit, 0 };
  struct hazard *hazards = NULL, **last = &hazards, found = { NULL };
  int assignments = 0;
  va_list rest;
  va_copy (rest, arguments);
  while (zzan_parse_scanf (&rest_of_format, dialect, &found.directive)
	 == ZZAN_FORMAT_DIRECTIVE)
    {
      /* `%n' is reached if the next assignment is made, or if nothing can
	 fail between the last one and it.  */
      if (found.directive.type == ZZAN_SCAN_COUNT)
	found.needs = assignments + (rest_of_format.literals != 0);
      else
	{
	  found.needs = ++assignments;
	  rest_of_format.literals = 0;
	}
      found.limit = most_stored (&found.directive, input, unit);
      void *out = take_argument (found.directive.position, arguments, &rest);
      found.write_limit = zzan_find_write_limit (out, found.limit);
      if (found.write_limit.room < found.limit)
	{
	  *last = __builtin_alloca (sizeof found);
	  **last = found;
	  last = &(*last)->next;
	}
    }
  va_end (rest);

  int result = scan (source, format, arguments);
  for (; hazards; hazards = hazards->next)
    if (result >= hazards->needs)
      judge (hazards);
  return result;
}

/* Define NAME, whose PARAMETERS end with `format', and VNAME, which takes
   a va_list after them.  They have libc's function SCAN read SOURCE, which
   holds at most INPUT characters.  */
#define SCANNER(name, vname, parameters, scan, source, input, dialect)	\
  static int								\
  do_##vname (const void *from, const void *format, size_t unit,	\
	      size_t length, va_list arguments)				\
  {									\
    return checked_scan (REAL_AS (scanner *, #scan), (void *) from,	\
			 length, format, unit, dialect, arguments);	\
  }									\
  INTERPOSE (int, vname, (UNPACK parameters, va_list arguments))	\
  {									\
    return do_##vname (source, format, sizeof *format, input, arguments); \
  }									\
  INTERPOSE (int, name, (UNPACK parameters, ...))			\
  {									\
    va_list arguments;							\
    va_start (arguments, format);					\
    int result = do_##vname (source, format, sizeof *format, input,	\
			     arguments);				\
    va_end (arguments);							\
    return result;							\
  }

/* Define the family for characters of TYPE whose names end with STEM.  NAME
   makes a whole name of each.  sscanf measures all of its string first.  */
#define SCANNERS(NAME, stem, type, check_whole, dialect)		\
  SCANNER_AS (NAME (stem), NAME (v##stem), (const type *format),	\
	      NAME (vf##stem), stdin, UNLIMITED, dialect)		\
  SCANNER_AS (NAME (f##stem), NAME (vf##stem),				\
	      (FILE *stream, const type *format),			\
	      NAME (vf##stem), stream, UNLIMITED, dialect)		\
  SCANNER_AS (NAME (s##stem), NAME (vs##stem),				\
	      (const type *string, const type *format),			\
	      NAME (vs##stem), string, check_whole (string), dialect)
#define SCANNER_AS(...) SCANNER (__VA_ARGS__)

#define DIALECT(NAME, dialect)						\
  SCANNERS (NAME, scanf, char, zzan_check_string, dialect)		\
  SCANNERS (NAME, wscanf, wchar_t, zzan_check_wide_string, dialect)

#define C89(name) name
#define C99(name) __isoc99_##name
#define C23(name) __isoc23_##name

DIALECT (C89, ZZAN_SCANF_GNU)
DIALECT (C99, ZZAN_SCANF_ISO)
#if __GLIBC_PREREQ (2, 38)
DIALECT (C23, ZZAN_SCANF_ISO)
#endif
