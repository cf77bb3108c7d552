/* Parse the formats of printf and scanf as glibc does.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "format.h"

#include <features.h>
#include <float.h>
#include <limits.h>

/* A parser's place.  It is a local copy, which stays in registers.  */

struct cursor
{
  const char *next;
  size_t unit;
};

#define PARSER static inline __attribute__ ((always_inline))

/* Return the character at CURSOR.  */

PARSER uint32_t
peek (const struct cursor *cursor)
{
  if (cursor->unit == 1)
    return *(const unsigned char *) cursor->next;
  return *(const wchar_t *) cursor->next;
}

/* Return it and, unless it is the terminator, move on.  */

PARSER uint32_t
take (struct cursor *cursor)
{
  uint32_t character = peek (cursor);
  if (character)
    cursor->next += cursor->unit;
  return character;
}

/* Move on and return true if CHARACTER is at CURSOR.  */

PARSER bool
accept (struct cursor *cursor, uint32_t character)
{
  return peek (cursor) == character && take (cursor);
}

/* Take the digits at CURSOR.  Return their value, which is 0 if there are
   none, or something above INT_MAX if it is.  */

PARSER long
take_number (struct cursor *cursor)
{
  long value = 0;
  while (peek (cursor) - '0' <= 9)
    {
      unsigned digit = take (cursor) - '0';
      if (value <= INT_MAX)
	value = value * 10 + digit;
    }
  return value;
}

/* Take any `N$' at CURSOR.  Return N, or ZZAN_NEXT_ARGUMENT.  An N out of
   range stays, and its `$' then passes for an unknown conversion.  */

PARSER int
take_position (struct cursor *cursor)
{
  struct cursor ahead = *cursor;
  long position = take_number (&ahead);
  if (position == 0 || position > ZZAN_MAX_POSITION || !accept (&ahead, '$'))
    return ZZAN_NEXT_ARGUMENT;
  *cursor = ahead;
  return position;
}

enum modifier
{
  PLAIN,
  CHAR,				/* hh */
  SHORT,			/* h */
  LONG,				/* l */
  WORD,				/* j, t, z, Z */
  LONGEST,			/* ll, L, q */
  UNKNOWN
};

/* The size of an integer that has each modifier.  */
static const unsigned char integer_size[] = {
  [PLAIN] = sizeof (int), [CHAR] = sizeof (char), [SHORT] = sizeof (short),
  [LONG] = sizeof (long), [WORD] = sizeof (size_t),
  [LONGEST] = sizeof (long long)
};

/* Take what follows the `w' of `%w16d' or `%wf16d'.  */

PARSER enum modifier
take_bit_width (struct cursor *cursor)
{
  if (!__GLIBC_PREREQ (2, 38))
    return UNKNOWN;
  bool fast = accept (cursor, 'f');
  switch (take_number (cursor))
    {
    case 8:
      return CHAR;
    case 16:
      return fast ? WORD : SHORT;
    case 32:
      return fast ? WORD : PLAIN;
    case 64:
      return WORD;
    default:
      return UNKNOWN;
    }
}

/* Take any length modifier at CURSOR.  */

PARSER enum modifier
take_modifier (struct cursor *cursor)
{
  switch (peek (cursor))
    {
    case 'h':
      take (cursor);
      return accept (cursor, 'h') ? CHAR : SHORT;
    case 'l':
      take (cursor);
      return accept (cursor, 'l') ? LONGEST : LONG;
    case 'L': case 'q':
      take (cursor);
      return LONGEST;
    case 'j': case 't': case 'z': case 'Z':
      take (cursor);
      return WORD;
    case 'w':
      take (cursor);
      return take_bit_width (cursor);
    default:
      return PLAIN;
    }
}

/* Take printf's flags at CURSOR.  Return true if one of them lets the
   locale lengthen a number.  */

PARSER bool
take_flags (struct cursor *cursor)
{
  for (bool localized = false;; take (cursor))
    switch (peek (cursor))
      {
      case '\'': case 'I':
	localized = true;
	break;
      case ' ': case '#': case '+': case '-': case '0':
	break;
      default:
	return localized;
      }
}

/* Take a width or precision at CURSOR into *AMOUNT.  Return false if it is
   so large that printf fails.  */

PARSER bool
take_amount (struct cursor *cursor, struct zzan_amount *amount)
{
  if (accept (cursor, '*'))
    {
      *amount = (struct zzan_amount) { take_position (cursor), -1 };
      return true;
    }
  long value = take_number (cursor);
  *amount = (struct zzan_amount) { ZZAN_NO_ARGUMENT, value };
  return value <= INT_MAX;
}

/* Room for a sign, a prefix, a decimal point and an exponent.  */
#define TRIMMINGS (16 + MB_LEN_MAX)

/* Set the type and sizes of DIRECTIVE from its conversion LETTER and its
   MODIFIER.  Return false if they are unknown.  */

PARSER bool
classify_printf (struct zzan_printf_directive *directive, uint32_t letter,
		 enum modifier modifier)
{
  directive->letter = letter;
  directive->type = ZZAN_PRINT_INTEGER;
  directive->size = 0;
  switch (letter)
    {
    case 'd': case 'i': case 'o': case 'p': case 'u': case 'x': case 'X':
      directive->size = integer_size[letter == 'p' ? WORD : modifier];
      directive->longest = sizeof "01777777777777777777777";
      return true;

    case 'b': case 'B':
      directive->size = integer_size[modifier];
      directive->longest = sizeof "0b" + 64;
      return __GLIBC_PREREQ (2, 35);

    case 'c': case 'C':
      directive->size = (letter == 'C' || modifier == LONG ? sizeof (wchar_t)
			 : sizeof (char));
      directive->longest = MB_LEN_MAX;
      return true;

    case 'a': case 'A': case 'e': case 'E':
    case 'f': case 'F': case 'g': case 'G':
      directive->type = (modifier == LONGEST ? ZZAN_PRINT_LONG_DOUBLE
			 : ZZAN_PRINT_DOUBLE);
      directive->longest = TRIMMINGS + (modifier == LONGEST ? LDBL_MAX_10_EXP
					: DBL_MAX_10_EXP);
      return true;

    case 's': case 'S':
      directive->type = ZZAN_PRINT_STRING;
      directive->size = (letter == 'S' || modifier == LONG ? sizeof (wchar_t)
			 : sizeof (char));
      directive->longest = sizeof "(null)";
      /* glibc's two parsers disagree on what the others mean.  */
      return modifier <= LONG;

    case 'n':
      directive->type = ZZAN_PRINT_COUNT;
      directive->size = integer_size[modifier];
      directive->longest = 0;
      return true;

    case '%': case 'm':
      directive->type = ZZAN_PRINT_NOTHING;
      directive->position = ZZAN_NO_ARGUMENT;
      directive->longest = letter == '%' ? 1 : SIZE_MAX;
      return true;

    default:
      return false;
    }
}

/* Like zzan_parse_printf, for a FORMAT whose characters have UNIT bytes.  */

PARSER enum zzan_parse
parse_printf (struct zzan_format *format, size_t unit,
	      struct zzan_printf_directive *directive)
{
  struct cursor cursor = { format->next, unit };
  while (peek (&cursor) && peek (&cursor) != '%')
    cursor.next += unit;
  format->literals += (cursor.next - format->next) / unit;
  format->next = cursor.next;
  if (!take (&cursor))
    return ZZAN_FORMAT_END;

  directive->position = take_position (&cursor);
  bool localized = take_flags (&cursor);
  directive->precision = (struct zzan_amount) { ZZAN_NO_ARGUMENT, -1 };
  if (!take_amount (&cursor, &directive->width)
      || (accept (&cursor, '.')
	  && !take_amount (&cursor, &directive->precision)))
    return ZZAN_FORMAT_UNKNOWN;
  enum modifier modifier = take_modifier (&cursor);
  if (modifier == UNKNOWN
      || !classify_printf (directive, take (&cursor), modifier))
    return ZZAN_FORMAT_UNKNOWN;
  if (localized)
    directive->longest = SIZE_MAX;
  format->next = cursor.next;
  return ZZAN_FORMAT_DIRECTIVE;
}

__attribute__ ((hot)) enum zzan_parse
zzan_parse_printf (struct zzan_format *format,
		   struct zzan_printf_directive *directive)
{
  if (format->unit == 1)
    return parse_printf (format, 1, directive);
  return parse_printf (format, sizeof (wchar_t), directive);
}

/* Take what follows the `[' of a set.  Return false if it does not end.  */

static bool
take_set (struct cursor *cursor)
{
  accept (cursor, '^');
  accept (cursor, ']');
  while (peek (cursor) && peek (cursor) != ']')
    take (cursor);
  return take (cursor);
}

/* Take a flag at CURSOR that asks scanf, in DIALECT, to allocate a string.
   Return true if there was one.  */

static bool
take_allocation (struct cursor *cursor, enum zzan_scanf_dialect dialect)
{
  struct cursor ahead = *cursor;
  if (dialect == ZZAN_SCANF_GNU && accept (&ahead, 'a')
      && (peek (&ahead) == 's' || peek (&ahead) == 'S' || peek (&ahead) == '['))
    return take (cursor);
  return accept (cursor, 'm');
}

/* Take scanf's conversion at CURSOR, which follows MODIFIER, and set the
   type and size of DIRECTIVE.  Return false if they are unknown.  */

static bool
take_scanf_conversion (struct cursor *cursor, enum modifier modifier,
		       struct zzan_scanf_directive *directive)
{
  uint32_t letter = take (cursor);
  bool wide = modifier >= LONG || letter == 'C' || letter == 'S';
  directive->type = ZZAN_SCAN_OBJECT;
  directive->size = integer_size[modifier];
  switch (letter)
    {
    case 'b': case 'd': case 'i': case 'o': case 'u': case 'x': case 'X':
      return true;

    case 'n':
      directive->type = ZZAN_SCAN_COUNT;
      return true;

    case 'p':
      directive->size = sizeof (void *);
      return true;

    case 'a': case 'A': case 'e': case 'E':
    case 'f': case 'F': case 'g': case 'G':
      directive->size = (modifier == LONGEST ? sizeof (long double)
			 : modifier >= LONG ? sizeof (double) : sizeof (float));
      return true;

    case 'c': case 'C':
      directive->type = ZZAN_SCAN_CHARACTERS;
      directive->size = wide ? sizeof (wchar_t) : sizeof (char);
      if (directive->width == SIZE_MAX)
	directive->width = 1;
      return true;

    case 's': case 'S': case '[':
      directive->type = ZZAN_SCAN_STRING;
      directive->size = wide ? sizeof (wchar_t) : sizeof (char);
      return letter != '[' || take_set (cursor);

    default:
      return false;
    }
}

/* Take what follows a `%' of scanf's, in DIALECT, into *DIRECTIVE.  Return
   false if it is unknown.  */

static bool
take_scanf_directive (struct cursor *cursor, enum zzan_scanf_dialect dialect,
		      struct zzan_scanf_directive *directive)
{
  directive->position = take_position (cursor);
  for (;;)
    if (accept (cursor, '*'))
      directive->position = ZZAN_NO_ARGUMENT;
    else if (!accept (cursor, '\'') && !accept (cursor, 'I'))
      break;
  long width = take_number (cursor);
  directive->width = width > 0 && width <= INT_MAX ? (size_t) width : SIZE_MAX;

  bool allocates = take_allocation (cursor, dialect);
  enum modifier modifier = take_modifier (cursor);
  if (modifier == UNKNOWN
      || !take_scanf_conversion (cursor, modifier, directive))
    return false;
  if (allocates && (directive->type == ZZAN_SCAN_STRING
		    || directive->type == ZZAN_SCAN_CHARACTERS))
    {
      directive->type = ZZAN_SCAN_OBJECT;
      directive->size = sizeof (char *);
    }
  return true;
}

enum zzan_parse
zzan_parse_scanf (struct zzan_format *format, enum zzan_scanf_dialect dialect,
		  struct zzan_scanf_directive *directive)
{
  struct cursor cursor = { format->next, format->unit };
  for (uint32_t character; (character = take (&cursor));)
    {
      if (character == '%' && !accept (&cursor, '%'))
	{
	  if (!take_scanf_directive (&cursor, dialect, directive))
	    return ZZAN_FORMAT_UNKNOWN;
	  if (directive->position != ZZAN_NO_ARGUMENT)
	    {
	      format->next = cursor.next;
	      return ZZAN_FORMAT_DIRECTIVE;
	    }
	}
      /* White space matches even nothing.  */
      if (character != ' ' && character - '\t' > '\r' - '\t')
	format->literals++;
    }
  return ZZAN_FORMAT_END;
}
