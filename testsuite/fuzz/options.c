/* Fuzz the parser of run-time options:

     afl-rezzan-gcc -O2 -fsanitize=fuzzer -Ilibzzan testsuite/fuzz/options.c

   The parser is compiled into this file, so that it is checked and has
   coverage, under names that do not clash with the runtime's own copy.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#define zzan_option_table fuzzed_option_table
#define zzan_parse_options fuzzed_parse_options
#define zzan_print fuzzed_print
#define zzan_print_options fuzzed_print_options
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

/* Return the options that ENVIRONMENT gives.  */

static struct zzan_options
parse (const char *const *environment)
{
  static struct zzan_option_texts texts;
  struct zzan_options options = ZZAN_DEFAULT_OPTIONS;
  messages[0] = 0;
  zzan_parse_options (environment, &options, &texts);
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
