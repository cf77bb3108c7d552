/* Fuzz the parser of run-time options:

     afl-rezzan-gcc -O2 -fsanitize=fuzzer -Ilibzzan testsuite/fuzz/options.c

   The parser is compiled into this file, so that it is checked and has
   coverage, under names that do not clash with the runtime's own copy.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#define zzan_classify_asan_key fuzzed_classify_asan_key
#define zzan_expand_path fuzzed_expand_path
#define zzan_file_error fuzzed_file_error
#define zzan_free_text fuzzed_free_text
#define zzan_option_table fuzzed_option_table
#define zzan_parse_options fuzzed_parse_options
#define zzan_print fuzzed_print
#define zzan_print_options fuzzed_print_options
#define zzan_read_text fuzzed_read_text
#include "process/asan-keys.c"
#include "process/option-parser.c"
#include "process/option-table.c"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* What the parser has printed, as far as it fits.  */
static char messages[4096];

void
zzan_print (const char *format, ...)
{
  size_t used = strlen (messages);
  va_list arguments;
  va_start (arguments, format);
  vsnprintf (messages + used, sizeof messages - used, format, arguments);
  va_end (arguments);
}

/* Here the text of a file is its name, and no file starts with a slash.  */

bool
zzan_expand_path (char *path, size_t size, const char *pattern, size_t length)
{
  return (size_t) snprintf (path, size, "%.*s", (int) length, pattern) < size;
}

char *
zzan_read_text (const char *path, int *error)
{
  *error = ENOENT;
  return *path == '/' ? NULL : strdup (path);
}

const char *
zzan_file_error (int error)
{
  return strerror (error);
}

void
zzan_free_text (char *text)
{
  free (text);
}

static struct zzan_built_in_options built_in;

/* Return the options that ENVIRONMENT gives.  */

static struct zzan_options
parse (const char *const *environment)
{
  static struct zzan_option_texts texts;
  struct zzan_options options = ZZAN_DEFAULT_OPTIONS;
  messages[0] = 0;
  zzan_parse_options (environment, &built_in, &options, &texts);
  return options;
}

/* Give each variable the SIZE bytes at DATA in turn.  Whatever they are,
   the options stay within their limits.  */

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  static const char *const names[]
    = { "REZZAN_OPTIONS=", "ASAN_OPTIONS=", "REZZAN_NONCE_SIZE=",
	"REZZAN_POOL_SIZE=", "REZZAN_STATS=" };
  for (size_t i = 0; i < ARRAY_SIZE (names); i++)
    {
      size_t length = strlen (names[i]);
      char *setting = calloc (length + size + 1, 1);
      assert (setting);
      memcpy (setting, names[i], length);
      memcpy (setting + length, data, size);
      struct zzan_options options = parse ((const char *[]) { setting, NULL });
      free (setting);

      assert (options.exitcode >= 0 && options.exitcode <= 255);
      assert (options.malloc_context_size <= 256 && options.redzone <= 2048);
      assert (options.pool_size <= MOST_BYTES);
      assert (options.quarantine_size <= MOST_BYTES);
      assert (strlen (options.report_name) - 1 < 63);
      assert (!options.log_path || strlen (options.log_path) - 1 < 4095);
      zzan_print_options (&options);
    }
  return 0;
}
