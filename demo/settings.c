/* A parser of `key = value' lines, with two bugs for the demonstration.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct text
{
  const char *next;
  const char *end;
};

/* Skip the blanks at the start of TEXT.  */

static void
skip_blanks (struct text *text)
{
  while (text->next < text->end && isblank ((unsigned char) *text->next))
    text->next++;
}

/* Print the word at the start of TEXT.  */

static void
parse_word (struct text *text)
{
  while (text->next < text->end && isalnum ((unsigned char) *text->next))
    putchar (*text->next++);
}

/* Print the string whose opening quote was just taken from TEXT.  */

static void
parse_string (struct text *text)
{
  while (text->next < text->end)
    {
      char c = *text->next++;
      if (c == '"')
	return;
      /* The bug that crashes: the backslash may have been the last byte.  */
      if (c == '\\')
	c = *text->next++;
      putchar (c);
    }
}

/* Take the character C from TEXT and return 1, if it comes next.  */

static int
accept (struct text *text, char c)
{
  skip_blanks (text);
  if (text->next >= text->end || *text->next != c)
    return 0;
  text->next++;
  return 1;
}

/* Print the setting on the first line of TEXT, and go on to the next.  */

static void
parse_line (struct text *text)
{
  /* The bug that does not: a key with no value leaves this unset.  */
  int quoted;
  skip_blanks (text);
  parse_word (text);
  if (accept (text, '='))
    {
      fputs (": ", stdout);
      quoted = accept (text, '"');
      if (quoted)
	parse_string (text);
      else
	parse_word (text);
    }
  puts (quoted ? " (a string)" : "");
  while (text->next < text->end && *text->next++ != '\n')
    ;
}

/* Print the settings on standard input.  */

int
main (void)
{
  static char buffer[4096];
  size_t size = fread (buffer, 1, sizeof buffer, stdin);
  char *contents = malloc (size);
  if (!contents)
    return EXIT_FAILURE;
  memcpy (contents, buffer, size);

  struct text text = { contents, contents + size };
  while (text.next < text.end)
    parse_line (&text);
  free (contents);
  return EXIT_SUCCESS;
}
