/* Turn the text of options into their values.

   The parser keeps no state of its own and needs only zzan_print and
   process/files.h, so that it can be tested and fuzzed apart from the
   runtime.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_PROCESS_OPTION_PARSER_H
#define ZZAN_PROCESS_OPTION_PARSER_H

#include "process/options.h"

/* Room for the values that are text, with their terminators, and for where each
   value came from.  */

struct zzan_option_texts
{
  uint8_t given[sizeof (struct zzan_options)];	/* By offset.  */
  char report_name[64];
  char log_suffix[64];
  char stack_trace_format[256];
  char log_path[4096];
  char strip_path_prefix[4096];
  char suppressions[4096];
  char leak_suppressions[4096];
};

/* The lists of settings that the program itself gives, or null.  */

struct zzan_built_in_options
{
  const char *asan, *lsan;
};

/* Change *OPTIONS, which holds the defaults, as BUILT_IN and then ENVIRONMENT
   say.  Keep values that are text in *TEXTS.  Whatever is wrong gets a message
   and changes nothing.  */
void zzan_parse_options (const char *const *environment,
			 const struct zzan_built_in_options *built_in,
			 struct zzan_options *options,
			 struct zzan_option_texts *texts);

/* After that, apply the list BUILT_IN and then MSAN_OPTIONS from ENVIRONMENT to
   those of *OPTIONS that are still at their defaults.  */
void zzan_parse_msan_options (const char *const *environment,
			      const char *built_in,
			      struct zzan_options *options,
			      struct zzan_option_texts *texts);

#endif /* ZZAN_PROCESS_OPTION_PARSER_H */
