/* Turn the text of options into their values.

   This can run inside the first call to malloc, before libc has a locale
   and while the runtime's own string functions cannot yet reach libc's.
   So it calls none of them.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "process/option-parser.h"

#include "process/print.h"
#include "process/option-table.h"

/* A message quotes no more of the user's text than this.  */
#define LONGEST_QUOTE 80

struct text
{
  const char *start;
  size_t length;
};

/* The arguments by which "%.*s" prints TEXT.  */
#define QUOTE(text) (int) min_size ((text).length, LONGEST_QUOTE), (text).start

struct parser
{
  struct zzan_options *options;
  struct zzan_option_texts *texts;
  const char *variable;		/* The one being read.  */
  bool given[sizeof (struct zzan_options)];	/* By offset.  */
};

#define GIVEN_P(parser, field) \
  ((parser).given[offsetof (struct zzan_options, field)])

static bool
blank_p (char c)
{
  return c == ' ' || c == '\t';
}

/* Return true if C ends a key, or a value that has no quotes.  */

static bool
separator_p (char c)
{
  return !c || blank_p (c) || c == ':' || c == ',' || c == '\n' || c == '\r';
}

static char
lower (char c)
{
  return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

/* Return true if TEXT is WORD, in either case.  */

static bool
spells_p (struct text text, const char *word)
{
  for (size_t i = 0; i < text.length; i++)
    if (lower (text.start[i]) != lower (word[i]))
      return false;
  return !word[text.length];
}

/* Return what follows PREFIX in STRING, or null if it is not there.  */

static const char *
after (const char *string, const char *prefix)
{
  while (*prefix)
    if (*string++ != *prefix++)
      return NULL;
  return string;
}

/* Return the value of NAME in ENVIRONMENT, less any byte-order mark, or
   null.  */

static const char *
look_up (const char *const *environment, const char *name)
{
  for (; *environment; environment++)
    {
      const char *rest = after (*environment, name);
      if (rest && *rest++ == '=')
	return after (rest, "\xef\xbb\xbf") ? : rest;
    }
  return NULL;
}

/* Set *NUMBER to TEXT and return true, if that is a number of at most LIMIT,
   in decimal, or in hexadecimal after 0x.  */

static bool
read_number (struct text text, size_t limit, size_t *number)
{
  bool hex = (text.length > 2
	      && spells_p ((struct text) { text.start, 2 }, "0x"));
  unsigned base = hex ? 16 : 10;
  *number = 0;
  for (size_t i = hex ? 2 : 0; i < text.length; i++)
    {
      char c = lower (text.start[i]);
      unsigned digit = c >= 'a' ? c - 'a' + 10u : c > '9' ? base : c - '0' + 0u;
      if (digit >= base || (*number = *number * base + digit) > limit)
	return false;
    }
  return text.length > 0;
}

/* Store VALUE in the FIELD of OPTION, keeping text in TEXTS.  Return false
   if it is not one of the option's values.  */

static bool
store (const struct zzan_option *option, struct text value, void *field,
       struct zzan_option_texts *texts)
{
  /* The odd ones are true.  ASan's handle_segv takes a 2.  */
  static const char flags[][6]
    = { "0", "1", "no", "yes", "false", "true", "off", "on" };
  size_t number;

  switch (option->type)
    {
    case ZZAN_OPTION_FLAG:
      if (option->field == offsetof (struct zzan_options, handle_segv)
	  && spells_p (value, "2"))
	value.start = "1";
      for (size_t i = 0; i < ARRAY_SIZE (flags); i++)
	if (spells_p (value, flags[i]))
	  {
	    *(bool *) field = i % 2;
	    return true;
	  }
      return false;

    case ZZAN_OPTION_CHOICE:
      for (size_t i = 0; i < ARRAY_SIZE (option->choices); i++)
	if (spells_p (value, option->choices[i]))
	  {
	    *(unsigned *) field = i;
	    return true;
	  }
      return false;

    case ZZAN_OPTION_TEXT:
      {
	if (!value.length || value.length > option->limit)
	  return false;
	char *copy = (char *) texts + option->text;
	for (size_t i = 0; i < value.length; i++)
	  copy[i] = value.start[i];
	copy[value.length] = 0;
	*(const char **) field = copy;
	return true;
      }

    default:
      if (!read_number (value, option->limit, &number))
	return false;
      if (option->type == ZZAN_OPTION_COUNT)
	*(unsigned *) field = number;
      else if (option->type == ZZAN_OPTION_MEGABYTES)
	*(size_t *) field = number << 20;
      else
	*(size_t *) field = number;
      return true;
    }
}

/* Give OPTION the VALUE, or say why not.  */

static void
set (struct parser *parser, const struct zzan_option *option,
     struct text value)
{
  /* ASan's way to ask for the default.  */
  if (option->type == ZZAN_OPTION_MEGABYTES && spells_p (value, "-1"))
    return;
  if (store (option, value, (char *) parser->options + option->field,
	     parser->texts))
    {
      parser->given[option->field] = true;
      return;
    }

  zzan_print ("ReZZan: %s: ignoring %s='%.*s': expected ", parser->variable,
	      option->name, QUOTE (value));
  if (option->type == ZZAN_OPTION_FLAG)
    zzan_print ("0 or 1\n");
  else if (option->type == ZZAN_OPTION_CHOICE)
    zzan_print ("%s, %s or %s\n", option->choices[0], option->choices[1],
		option->choices[2]);
  else if (option->type == ZZAN_OPTION_TEXT)
    zzan_print ("1 to %zu bytes of text\n", option->limit);
  else
    zzan_print ("a whole number from 0 to %zu\n", option->limit);
}

/* Return the option that KEY names in SOURCE, or null.  */

static const struct zzan_option *
find_option (struct text key, enum zzan_option_source source)
{
  for (const struct zzan_option *o = zzan_option_table; o->name[0]; o++)
    if ((o->source & source) && spells_p (key, o->name))
      return o;
  return NULL;
}

static const char *
skip_blanks (const char *p)
{
  while (blank_p (*p))
    p++;
  return p;
}

/* Return the end of the key that starts at P.  */

static const char *
skip_key (const char *p)
{
  while (!separator_p (*p) && *p != '=')
    p++;
  return p;
}

/* Set *VALUE to the value at P, just after an equals sign, and return its
   end.  Return null if it opens a quote that nothing closes.  */

static const char *
read_value (const char *p, struct text *value)
{
  /* Blanks may lead to the value, but they also separate an empty one
     from the next key.  */
  const char *next = skip_blanks (p);
  if (*next == '"' || *next == '\'')
    {
      for (p = next + 1; *p != *next; p++)
	if (!*p)
	  return NULL;
      *value = (struct text) { next + 1, p - next - 1 };
      return p + 1;
    }
  if (*skip_blanks (skip_key (next)) != '=')
    p = next;

  value->start = p;
  while (!separator_p (*p))
    p++;
  value->length = p - value->start;
  return p;
}

/* Read the list of settings in VARIABLE, which is SOURCE, from
   ENVIRONMENT.  */

static void
parse_list (struct parser *parser, const char *const *environment,
	    const char *variable, enum zzan_option_source source)
{
  parser->variable = variable;
  for (const char *p = look_up (environment, variable); p && *p;)
    {
      if (separator_p (*p))
	{
	  p++;
	  continue;
	}

      struct text key = { p, skip_key (p) - p }, value = { "", 0 };
      p = skip_blanks (p + key.length);
      if (*p == '=')
	p = read_value (p + 1, &value);

      const struct zzan_option *option = find_option (key, source);
      if (!p)
	zzan_print ("ReZZan: %s: ignoring '%.*s' and all after it:"
		    " its quote is not closed\n", variable, QUOTE (key));
      else if (option)
	set (parser, option, value);
      else if (source == ZZAN_IN_OURS)
	zzan_print ("ReZZan: %s: ignoring the unknown key '%.*s';"
		    " help=1 lists the keys\n", variable, QUOTE (key));
    }
}

/* Read from ENVIRONMENT the options that are variables of their own.  An
   empty one counts as unset.  */

static void
parse_variables (struct parser *parser, const char *const *environment)
{
  parser->variable = "environment";
  for (const struct zzan_option *o = zzan_option_table; o->name[0]; o++)
    {
      const char *p = (o->source == ZZAN_AS_VARIABLE
		       ? look_up (environment, o->name) : NULL);
      if (!p)
	continue;
      struct text value = { skip_blanks (p), 0 };
      for (p = value.start; *p; p++)
	if (!blank_p (*p) && *p != '\r' && *p != '\n')
	  value.length = p + 1 - value.start;
      if (value.length)
	set (parser, o, value);
    }
}

void
zzan_parse_options (const char *const *environment,
		    struct zzan_options *options,
		    struct zzan_option_texts *texts)
{
  struct parser parser = { .options = options, .texts = texts };

  options->under_fuzzer = look_up (environment, "__AFL_SHM_ID");
  if (options->under_fuzzer)
    options->malloc_context_size = 0;

  parse_list (&parser, environment, "ASAN_OPTIONS", ZZAN_IN_ASAN);
  parse_variables (&parser, environment);
  parse_list (&parser, environment, "REZZAN_OPTIONS", ZZAN_IN_OURS);

  /* These two keys would do under our defaults what they never do under
     ASan's.  A fuzzer, though, knows a crash by its signal.  */
  if (GIVEN_P (parser, exitcode) && !GIVEN_P (parser, abort_on_error)
      && !options->under_fuzzer)
    options->abort_on_error = false;
  if (options->max_allocation_size
      && !GIVEN_P (parser, allocator_may_return_null))
    options->allocator_may_return_null = false;
}
