/* Turn the text of options into their values.

   This can run inside the first call to malloc, before libc has a locale
   and while the runtime's own string functions cannot yet reach libc's.
   So it calls none of them.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "process/option-parser.h"

#include <errno.h>
#include <limits.h>
#include "base/text.h"
#include "process/asan-keys.h"
#include "process/files.h"
#include "process/option-table.h"
#include "process/print.h"

/* The most files that `include' may read, which ends any cycle.  */
#define MAX_INCLUDES 16

struct parser
{
  struct zzan_options *options;
  struct zzan_option_texts *texts;
  const char *variable;		/* The one being read.  */
  enum zzan_option_source source;	/* What that is.  */
  unsigned includes;
};

/* The source that last set FIELD, or 0.  */
#define GIVEN(parser, field) \
  ((parser).texts->given[offsetof (struct zzan_options, field)])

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

/* Return the value of NAME in ENVIRONMENT, less any byte-order mark, or
   null.  */

static const char *
look_up (const char *const *environment, const char *name)
{
  for (; *environment; environment++)
    {
      const char *rest = zzan_after (*environment, name);
      if (rest && *rest++ == '=')
	return zzan_skip_bom (rest);
    }
  return NULL;
}

/* Set *NUMBER to TEXT and return true, if that is a number of at most LIMIT,
   in decimal, or in hexadecimal after 0x.  */

static bool
read_number (struct zzan_slice text, size_t limit, size_t *number)
{
  bool hex = (text.length > 2
	      && zzan_spells_p ((struct zzan_slice) { text.start, 2 }, "0x"));
  unsigned base = hex ? 16 : 10;
  *number = 0;
  for (size_t i = hex ? 2 : 0; i < text.length; i++)
    {
      char c = zzan_lower (text.start[i]);
      unsigned digit = c >= 'a' ? c - 'a' + 10u : c > '9' ? base : c - '0' + 0u;
      if (digit >= base || (*number = *number * base + digit) > limit)
	return false;
    }
  return text.length > 0;
}

/* Set *NUMBER to 0 or 1 and return true, if TEXT is a word for either.  */

static bool
read_flag (struct zzan_slice text, size_t *number)
{
  static const char words[][6]
    = { "0", "1", "no", "yes", "false", "true", "off", "on" };
  for (size_t i = 0; i < ARRAY_SIZE (words); i++)
    if (zzan_spells_p (text, words[i]))
      {
	*number = i % 2;
	return true;
      }
  return false;
}

/* Store VALUE in the FIELD of OPTION, keeping text in TEXTS.  Return false
   if it is not one of the option's values.  */

static bool
store (const struct zzan_option *option, struct zzan_slice value, void *field,
       struct zzan_option_texts *texts)
{
  size_t number;
  switch (option->type)
    {
    case ZZAN_OPTION_FLAG:
      if (!read_flag (value, &number))
	return false;
      *(bool *) field = number;
      return true;

    case ZZAN_OPTION_LEVEL:
      if (zzan_spells_p (value, "exclusive"))
	number = 2;
      else if (!read_flag (value, &number) && !read_number (value, 2, &number))
	return false;
      *(unsigned *) field = number;
      return true;

    case ZZAN_OPTION_CHOICE:
      for (size_t i = 0; i < ARRAY_SIZE (option->choices); i++)
	if (zzan_spells_p (value, option->choices[i]))
	  {
	    *(unsigned *) field = i;
	    return true;
	  }
      return false;

    case ZZAN_OPTION_TEXT:
      {
	if ((!value.length && !option->optional)
	    || value.length > option->limit)
	  return false;
	char *copy = (char *) texts + option->text;
	for (size_t i = 0; i < value.length; i++)
	  copy[i] = value.start[i];
	copy[value.length] = 0;
	*(const char **) field = value.length ? copy : NULL;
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
     struct zzan_slice value)
{
  /* ASan's way to ask for the default.  */
  if ((option->type == ZZAN_OPTION_MEGABYTES || option->optional)
      && option->type != ZZAN_OPTION_TEXT && zzan_spells_p (value, "-1"))
    return;
  /* This is read last, but ranks lowest.  */
  if (parser->source == ZZAN_IN_MSAN
      && parser->texts->given[option->field] & ~ZZAN_IN_MSAN)
    return;
  if (store (option, value, (char *) parser->options + option->field,
	     parser->texts))
    {
      parser->texts->given[option->field] = parser->source;
      return;
    }

  zzan_print ("ReZZan: %s: ignoring %s='%.*s': expected ", parser->variable,
	      option->name, ZZAN_QUOTE (value));
  if (option->type == ZZAN_OPTION_FLAG)
    zzan_print ("0 or 1\n");
  else if (option->type == ZZAN_OPTION_LEVEL)
    zzan_print ("0, 1 or 2\n");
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
find_option (struct zzan_slice key, enum zzan_option_source source)
{
  for (const struct zzan_option *o = zzan_option_table; o->name[0]; o++)
    if ((o->source & source) && zzan_spells_p (key, o->name))
      return o;
  if (source != ZZAN_IN_LSAN && source != ZZAN_IN_MSAN)
    return NULL;

  /* When MSAN_OPTIONS is read, the heap may have its shape already.  */
  const struct zzan_option *shared = find_option (key, ZZAN_IN_ASAN);
  if (shared && source == ZZAN_IN_MSAN
      && (shared->type == ZZAN_OPTION_BYTES
	  || shared->field == offsetof (struct zzan_options, quarantine_size)))
    return NULL;
  return shared;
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
read_value (const char *p, struct zzan_slice *value)
{
  /* Blanks may lead to the value, but they also separate an empty one
     from the next key.  */
  const char *next = skip_blanks (p);
  if (*next == '"' || *next == '\'')
    {
      for (p = next + 1; *p != *next; p++)
	if (!*p)
	  return NULL;
      *value = (struct zzan_slice) { next + 1, p - next - 1 };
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

static void parse_list (struct parser *, const char *, const char *,
			enum zzan_option_source);

/* Read the settings in the file that PATTERN names.  Unless it is REQUIRED, it
   need not exist.  */

static void __attribute__ ((noinline))
include (struct parser *parser, struct zzan_slice pattern, bool required)
{
  const char *variable = parser->variable;
  char path[PATH_MAX], *text = NULL;
  int error = ENAMETOOLONG;
  if (!pattern.length)
    return;
  if (parser->includes == MAX_INCLUDES)
    {
      zzan_print ("ReZZan: %s: ignoring the file '%.*s': at most %d can be"
		  " included\n", variable, ZZAN_QUOTE (pattern), MAX_INCLUDES);
      return;
    }

  if (zzan_expand_path (path, sizeof path, pattern.start, pattern.length))
    text = zzan_read_text (path, &error);
  if (text)
    {
      parser->includes++;
      parse_list (parser, zzan_skip_bom (text), path, parser->source);
      parser->variable = variable;
      zzan_free_text (text);
    }
  else if (required || error != ENOENT)
    zzan_print ("ReZZan: %s: cannot include '%.*s': %s\n", variable,
		ZZAN_QUOTE (pattern), zzan_file_error (error));
}

/* KEY, which has VALUE, is no option of ours.  Say so, unless nothing is
   lost.  */

static void
ignore (const struct parser *parser, struct zzan_slice key,
	struct zzan_slice value)
{
  enum zzan_asan_key kind = (parser->source == ZZAN_IN_OURS ? ZZAN_KEY_UNKNOWN
			     : zzan_classify_asan_key (key));
  if (parser->source == ZZAN_IN_MSAN && zzan_idle_msan_key_p (key))
    return;
  size_t on = value.length;
  read_flag (value, &on);
  if (kind == ZZAN_KEY_UNKNOWN)
    zzan_print ("ReZZan: %s: ignoring the unknown key '%.*s';"
		" help=1 lists the keys\n", parser->variable, ZZAN_QUOTE (key));
  else if (kind == ZZAN_KEY_MISSING && on)
    zzan_print ("ReZZan: %s: ignoring %.*s='%.*s', which only"
		" AddressSanitizer has\n", parser->variable, ZZAN_QUOTE (key),
		ZZAN_QUOTE (value));
}

/* Read the list of settings at P, which may be null.  It has the keys of
   SOURCE, and messages call it VARIABLE.  */

static void
parse_list (struct parser *parser, const char *p, const char *variable,
	    enum zzan_option_source source)
{
  parser->variable = variable;
  parser->source = source;
  while (p && *p)
    {
      if (*p == '#')
	{
	  while (*p && *p != '\n' && *p != '\r')
	    p++;
	  continue;
	}
      if (separator_p (*p))
	{
	  p++;
	  continue;
	}

      struct zzan_slice key = { p, skip_key (p) - p }, value = { "", 0 };
      p = skip_blanks (p + key.length);
      if (*p == '=')
	p = read_value (p + 1, &value);

      const struct zzan_option *option = find_option (key, source);
      if (!p)
	zzan_print ("ReZZan: %s: ignoring '%.*s' and all after it:"
		    " its quote is not closed\n", variable, ZZAN_QUOTE (key));
      else if (option)
	set (parser, option, value);
      else if (zzan_spells_p (key, "include"))
	include (parser, value, true);
      else if (zzan_spells_p (key, "include_if_exists"))
	include (parser, value, false);
      else
	ignore (parser, key, value);
    }
}

/* Likewise for the list in VARIABLE of ENVIRONMENT.  */

static void
parse_variable (struct parser *parser, const char *const *environment,
		const char *variable, enum zzan_option_source source)
{
  parse_list (parser, look_up (environment, variable), variable, source);
}

/* Read from ENVIRONMENT the options that are variables of their own.  An
   empty one counts as unset.  */

static void
parse_own_variables (struct parser *parser, const char *const *environment)
{
  parser->source = ZZAN_AS_VARIABLE;
  parser->variable = "environment";
  for (const struct zzan_option *o = zzan_option_table; o->name[0]; o++)
    {
      const char *p = (o->source == ZZAN_AS_VARIABLE
		       ? look_up (environment, o->name) : NULL);
      if (!p)
	continue;
      struct zzan_slice value = zzan_trim (p, p + zzan_text_length (p));
      if (value.length)
	set (parser, o, value);
    }
}

/* Read LSAN_OPTIONS from ENVIRONMENT, unless AFL++ made it up.  Its newer
   versions put detect_leaks=1 there if the user has set ASAN_OPTIONS.  */

static void
parse_lsan_variable (struct parser *parser, const char *const *environment)
{
  static const char made_up[]
    = ("exitcode=23:fast_unwind_on_malloc=0:print_suppressions=0:"
       "detect_leaks=1:malloc_context_size=30:");
  const char *list = look_up (environment, "LSAN_OPTIONS");
  if (list && !(parser->options->under_fuzzer
		&& zzan_same_text_p (list, made_up)))
    parse_list (parser, list, "LSAN_OPTIONS", ZZAN_IN_LSAN);
}

/* handle_segv turns all three signals of faults on or off.  Apply it to
   *HANDLING, unless that has a key of its own from a SOURCE that ranks as
   high.  */

static void
follow_handle_segv (const struct parser *parser, enum zzan_handling *handling,
		    enum zzan_option_source source)
{
  if (source == ZZAN_IN_OURS
      || (source && GIVEN (*parser, handle_segv) != ZZAN_IN_OURS))
    return;
  if (!parser->options->handle_segv)
    *handling = ZZAN_LEAVE_SIGNAL;
  else if (*handling == ZZAN_LEAVE_SIGNAL)
    *handling = ZZAN_TAKE_SIGNAL;
}

/* Set the options that follow from those which PARSER has read.  */

static void
settle (const struct parser *parser)
{
  struct zzan_options *options = parser->options;

  /* These two keys would do under our defaults what they never do under
     ASan's.  A fuzzer, though, knows a crash by its signal.  */
  if (GIVEN (*parser, exitcode) && !GIVEN (*parser, abort_on_error)
      && !options->under_fuzzer)
    options->abort_on_error = false;
  if ((options->max_allocation_size || options->soft_rss_limit)
      && !GIVEN (*parser, allocator_may_return_null))
    options->allocator_may_return_null = false;

  follow_handle_segv (parser, &options->handle_sigbus,
		      GIVEN (*parser, handle_sigbus));
  follow_handle_segv (parser, &options->handle_sigfpe,
		      GIVEN (*parser, handle_sigfpe));

  /* afl-fuzz sets this to spare ASan's time.  Here the user has asked for the
     check, in compiling.  */
  if (options->under_fuzzer && GIVEN (*parser, fake_frames) == ZZAN_IN_ASAN
      && options->fake_frames == ZZAN_FAKE_FRAMES_OFF)
    options->fake_frames = ZZAN_FAKE_FRAMES_AS_COMPILED;

  options->detect_leaks_given = GIVEN (*parser, detect_leaks);
  if (!options->poison_partial && !GIVEN (*parser, precision))
    options->precision = ZZAN_PRECISION_WORD;
}

void
zzan_parse_options (const char *const *environment,
		    const struct zzan_built_in_options *built_in,
		    struct zzan_options *options,
		    struct zzan_option_texts *texts)
{
  struct parser parser = { .options = options, .texts = texts };
  for (size_t i = 0; i < sizeof texts->given; i++)
    texts->given[i] = 0;

  options->under_fuzzer = look_up (environment, "__AFL_SHM_ID");
  if (options->under_fuzzer)
    options->malloc_context_size = 0;

  parse_list (&parser, built_in->asan, "__asan_default_options", ZZAN_IN_ASAN);
  parse_list (&parser, built_in->lsan, "__lsan_default_options", ZZAN_IN_LSAN);
  parse_variable (&parser, environment, "ASAN_OPTIONS", ZZAN_IN_ASAN);
  parse_lsan_variable (&parser, environment);
  parse_own_variables (&parser, environment);
  parse_variable (&parser, environment, "REZZAN_OPTIONS", ZZAN_IN_OURS);
  settle (&parser);
}

void
zzan_parse_msan_options (const char *const *environment, const char *built_in,
			 struct zzan_options *options,
			 struct zzan_option_texts *texts)
{
  struct parser parser = { .options = options, .texts = texts };
  parse_list (&parser, built_in, "__msan_default_options", ZZAN_IN_MSAN);
  parse_variable (&parser, environment, "MSAN_OPTIONS", ZZAN_IN_MSAN);
  settle (&parser);
}
