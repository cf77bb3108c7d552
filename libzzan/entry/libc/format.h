/* Parse the formats of printf and scanf as glibc does.

   The parsers depend on nothing else in the runtime, read no further than
   a format's terminator, and give up on whatever they are not sure of.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_ENTRY_LIBC_FORMAT_H
#define ZZAN_ENTRY_LIBC_FORMAT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The highest N in `%N$', as in glibc.  */
#define ZZAN_MAX_POSITION 4096

/* In the place of an argument's position, which counts from 1.  */
#define ZZAN_NEXT_ARGUMENT 0
#define ZZAN_NO_ARGUMENT (-1)

/* A format, and how far it has been parsed.  */

struct zzan_format
{
  const char *next;
  size_t unit;			/* The size of a character.  */
  size_t literals;		/* Characters passed outside directives.  */
};

enum zzan_parse
{
  ZZAN_FORMAT_DIRECTIVE,
  ZZAN_FORMAT_END,
  ZZAN_FORMAT_UNKNOWN		/* Nothing is known of later arguments.  */
};

/* What printf takes for a directive.  */

enum zzan_printed
{
  ZZAN_PRINT_NOTHING,
  ZZAN_PRINT_INTEGER,		/* Or a pointer that is not followed.  */
  ZZAN_PRINT_DOUBLE,
  ZZAN_PRINT_LONG_DOUBLE,
  ZZAN_PRINT_STRING,
  ZZAN_PRINT_COUNT
};

/* A width or precision: VALUE, or else an argument.  */

struct zzan_amount
{
  int position;
  int value;			/* Negative if there is none.  */
};

struct zzan_printf_directive
{
  unsigned char letter;
  enum zzan_printed type;
  int position;
  struct zzan_amount width, precision;
  /* Of a count, of a string's characters, or of what is printed of an
     integer.  */
  size_t size;
  /* The most that is printed, beyond the width, the precision and a
     string's own length; SIZE_MAX if there is no telling.  */
  size_t longest;
};

/* Describe the next directive of FORMAT in *DIRECTIVE.  */
enum zzan_parse zzan_parse_printf (struct zzan_format *format,
				   struct zzan_printf_directive *directive);

/* What scanf stores for a directive.  */

enum zzan_scanned
{
  ZZAN_SCAN_OBJECT,		/* SIZE bytes.  */
  ZZAN_SCAN_CHARACTERS,		/* WIDTH characters of SIZE bytes.  */
  ZZAN_SCAN_STRING,		/* At most that, and a terminator.  */
  ZZAN_SCAN_COUNT		/* SIZE bytes, which the result omits.  */
};

enum zzan_scanf_dialect
{
  ZZAN_SCANF_GNU,		/* `%as' allocates.  */
  ZZAN_SCANF_ISO
};

struct zzan_scanf_directive
{
  enum zzan_scanned type;
  int position;
  size_t size;
  size_t width;			/* SIZE_MAX if there is no limit.  */
};

/* Describe in *DIRECTIVE the next directive of FORMAT, in DIALECT, that
   stores something.  Whatever comes before it and can fail to match is
   counted among the literals.  */
enum zzan_parse zzan_parse_scanf (struct zzan_format *format,
				  enum zzan_scanf_dialect dialect,
				  struct zzan_scanf_directive *directive);

#endif /* ZZAN_ENTRY_LIBC_FORMAT_H */
