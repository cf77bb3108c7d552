/* Preprocess the input with libcpp, the lexer and macro expander of GCC 12.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <config.h>
#include <system.h>
#include <cpplib.h>

#include <err.h>

#include "harness.h"

/* The lexer reads whole vectors, up to the one that holds the last newline.  */
#define PADDING 16

/* The bits of a location that hold a token's length, as in the compiler.  */
#define RANGE_BITS 5

uint64_t bench_digest;

/* libcpp calls this when an assertion fails in FUNCTION, at LINE of FILE.  */

void
fancy_abort (const char *file, int line, const char *function)
{
  errx (EXIT_FAILURE, "%s:%d: an assertion fails in %s", file, line, function);
}

/* libcpp calls this only to print a diagnostic, and we print none.  */

expanded_location
linemap_client_expand_location_to_spelling_point (location_t, location_aspect)
{
  return {};
}

/* Count a diagnostic, and return true to say that it was given.  */

static bool
count_diagnostic (cpp_reader *, cpp_diagnostic_level, cpp_warning_reason,
		  rich_location *, const char *, va_list *)
{
  bench_digest++;
  return true;
}

/* Free what LINES holds, which the compiler leaves to its collector.  */

static void
free_maps (line_maps *lines)
{
  for (unsigned i = 0; i < lines->info_macro.used; i++)
    free (lines->info_macro.maps[i].macro_locations);
  free (lines->info_macro.maps);
  free (lines->info_ordinary.maps);
  free (lines->location_adhoc_data_map.data);
}

/* Expand the SIZE bytes at DATA as C++, and spell each token that results.  */

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  line_maps lines;
  linemap_init (&lines, RESERVED_LOCATION_COUNT - 1);
  lines.default_range_bits = RANGE_BITS;
  lines.reallocator = xrealloc;
  lines.round_alloc_size = [] (size_t bytes) { return bytes; };

  cpp_reader *reader = cpp_create_reader (CLK_GNUCXX17, nullptr, &lines);
  cpp_get_callbacks (reader)->diagnostic = count_diagnostic;
  cpp_post_options (reader);
  cpp_init_iconv (reader);
  cpp_read_main_file (reader, "/dev/null");
  cpp_init_special_builtins (reader);

  unsigned char *text = XCNEWVEC (unsigned char, size + PADDING);
  memcpy (text, data, size);
  text[size] = '\n';
  cpp_push_buffer (reader, text, size, false);
  const cpp_token *token;
  while ((token = cpp_get_token (reader))->type != CPP_EOF)
    if (token->type != CPP_PADDING)
      bench_digest += token->type + *cpp_token_as_text (reader, token);

  cpp_finish (reader, nullptr);
  cpp_destroy (reader);
  free (text);
  free_maps (&lines);
  return 0;
}
