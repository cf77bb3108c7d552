/* Fuzz the parsers of printf and scanf formats, with glibc as the judge.

   The input is a format, a zero byte, and text to scan.  From the top of
   the source:

     afl-rezzan-gcc -fsanitize=fuzzer testsuite/fuzz/formats.c

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <assert.h>
#include <printf.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "../../libzzan/base/compiler.h"
#include "../../libzzan/entry/libc/format.c"

#define MAX_ARGUMENTS 8
#define MAX_TEXT 60
#define UNTOUCHED 0x55

/* Return our name for TYPE, which parse_printf_format gave.  */

static enum zzan_printed
printed_type (int type)
{
  if (type & PA_FLAG_PTR)
    return ZZAN_PRINT_COUNT;
  switch (type & ~PA_FLAG_MASK)
    {
    case PA_STRING: case PA_WSTRING:
      return ZZAN_PRINT_STRING;
    case PA_DOUBLE:
      return (type & PA_FLAG_LONG_DOUBLE ? ZZAN_PRINT_LONG_DOUBLE
	      : ZZAN_PRINT_DOUBLE);
    default:
      return ZZAN_PRINT_INTEGER;
    }
}

/* The types of a format's arguments.  */

struct arguments
{
  enum zzan_printed types[MAX_ARGUMENTS];
  int next, count;
};

/* Note in ARGUMENTS that the one at POSITION has TYPE.  */

static void
note (struct arguments *arguments, int position, enum zzan_printed type)
{
  assert (position >= ZZAN_NO_ARGUMENT && position <= ZZAN_MAX_POSITION);
  if (position == ZZAN_NEXT_ARGUMENT)
    position = ++arguments->next;
  if (position > arguments->count)
    arguments->count = position;
  if (position > 0 && position <= MAX_ARGUMENTS)
    arguments->types[position - 1] = type;
}

/* If we understand TEXT, glibc must find the same arguments in it.  WIDE
   is the same format, and must parse alike.  */

static void
compare_printf (const char *text, const wchar_t *wide)
{
  struct zzan_format format = { text, 1, 0 };
  struct zzan_format wide_format = { (const char *) wide, sizeof *wide, 0 };
  struct arguments ours = { { ZZAN_PRINT_NOTHING }, 0, 0 };
  for (;;)
    {
      struct zzan_printf_directive directive, wide_directive;
      enum zzan_parse result = zzan_parse_printf (&format, &directive);
      assert (zzan_parse_printf (&wide_format, &wide_directive) == result);
      assert (wide_format.literals == format.literals);
      if (result == ZZAN_FORMAT_UNKNOWN)
	return;
      if (result == ZZAN_FORMAT_END)
	break;
      assert (wide_directive.type == directive.type);
      note (&ours, directive.width.position, ZZAN_PRINT_INTEGER);
      note (&ours, directive.precision.position, ZZAN_PRINT_INTEGER);
      note (&ours, directive.position, directive.type);
    }

  int theirs[MAX_ARGUMENTS];
  int count = parse_printf_format (text, MAX_ARGUMENTS, theirs);
  assert (count >= ours.count);
  for (int i = 0; i < MAX_ARGUMENTS; i++)
    assert (ours.types[i] == ZZAN_PRINT_NOTHING
	    || ours.types[i] == printed_type (theirs[i]));
}

/* If we understand the format TEXT, sscanf must store no more from INPUT
   than we expect, and no less where we are sure of the size.  */

static void
compare_scanf (const char *text, const char *input)
{
  struct zzan_format format = { text, 1, 0 };
  struct zzan_scanf_directive all[MAX_ARGUMENTS], directive;
  enum zzan_parse result;
  int count = 0;
  while ((result = zzan_parse_scanf (&format, ZZAN_SCANF_ISO, &directive))
	 == ZZAN_FORMAT_DIRECTIVE)
    {
      if (count == MAX_ARGUMENTS || directive.position != ZZAN_NEXT_ARGUMENT)
	return;
      all[count++] = directive;
    }
  if (result == ZZAN_FORMAT_UNKNOWN)
    return;

  _Alignas (16) unsigned char out[MAX_ARGUMENTS + 1][4 * (MAX_TEXT + 4)];
  memset (out, UNTOUCHED, sizeof out);
  int assigned = sscanf (input, text, out[0], out[1], out[2], out[3], out[4],
			 out[5], out[6], out[7], out[8]);
  for (int i = 0; i <= count; i++)
    {
      size_t stored = sizeof out[i], most = i < count ? all[i].size : 0;
      while (stored > 0 && out[i][stored - 1] == UNTOUCHED)
	stored--;
      if (i < count && all[i].type == ZZAN_SCAN_COUNT)
	assert (stored == 0 || stored == most);
      else if (i < count && all[i].type != ZZAN_SCAN_OBJECT)
	most *= min_size (all[i].width, MAX_TEXT) + (all[i].type
						     == ZZAN_SCAN_STRING);
      assert (stored <= most);
      assigned -= i < count && all[i].type != ZZAN_SCAN_COUNT;
    }
  assert (assigned <= 0);
}

int
LLVMFuzzerTestOneInput (const char *data, size_t size)
{
  size_t length = strnlen (data, size), skip = length + (length < size);
  char *text = strndup (data, length);
  char *input = strndup (data + skip, min_size (size - skip, MAX_TEXT));
  wchar_t *wide = calloc (length + 1, sizeof *wide);
  assert (text && input && wide);
  for (size_t i = 0; i < length; i++)
    wide[i] = (unsigned char) text[i];

  compare_printf (text, wide);
  compare_scanf (text, input);
  free (text);
  free (input);
  free (wide);
  return 0;
}
