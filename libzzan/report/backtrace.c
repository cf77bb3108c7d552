/* Print stacks, in the shape that parsers of ASan's reports expect.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include <limits.h>
#include "process/hooks.h"
#include "process/options.h"
#include "process/print.h"
#include "process/unloaded.h"
#include "report/backtrace.h"
#include "unwind/depot.h"

/* The room for the words of a frame.  */
#define LINE_SIZE (ZZAN_NAME_SIZE + PATH_MAX + 256)

/* A stack that is being printed.  */

struct listing
{
  unsigned number;		/* Of the next frame.  */
  size_t token_length;
  char token[LINE_SIZE];	/* For dedup_token_length.  */
};

/* Print the line for LOCATION in the listing DATA.  */

static void
print_frame (const struct zzan_location *location, void *data)
{
  struct listing *listing = data;
  size_t used = listing->token_length;
  if (listing->number < zzan_options.dedup_token_length && used < LINE_SIZE)
    listing->token_length
      += zzan_snprintf (listing->token + used, LINE_SIZE - used, "%s%s",
			listing->number ? "--" : "", location->function ? : "");

  char line[LINE_SIZE];
  zzan_format_location (line, sizeof line, zzan_options.stack_trace_format,
			location, listing->number++);
  zzan_print_line (ZZAN_PLAIN, "%s", line);
}

void
zzan_print_stack (const uintptr_t *pcs, size_t count, unsigned epoch)
{
  struct listing listing = { 0 };
  for (size_t i = 0; i < count; i++)
    zzan_locate_pc (pcs[i], epoch, zzan_chosen_detail (), print_frame,
		    &listing);
  zzan_print (count ? "\n" : "    <empty stack>\n\n");
  if (listing.token_length)
    zzan_print_line (ZZAN_PLAIN, "DEDUP_TOKEN: %s", listing.token);
}

void
zzan_print_trace (uint32_t trace)
{
  size_t count;
  const uintptr_t *pcs = zzan_depot_find (trace, &count);
  zzan_print_stack (pcs, count, zzan_depot_epoch (trace));
}

/* Describe LOCATION in the LINE_SIZE bytes at DATA, if they are still
   empty.  */

static void
describe_innermost (const struct zzan_location *location, void *data)
{
  if (!*(char *) data)
    zzan_format_location (data, LINE_SIZE, location->function ? "%L %F" : "%L",
			  location, 0);
}

void
zzan_print_summary (const char *error, const char *subject,
		    const uintptr_t *pcs, size_t count)
{
  if (!zzan_options.print_summary)
    return;
  char place[LINE_SIZE] = "", summary[LINE_SIZE];
  if (!subject)
    zzan_locate_pc (count ? *pcs : 0, zzan_epoch (), zzan_chosen_detail (),
		    describe_innermost, place);
  zzan_snprintf (summary, sizeof summary, "SUMMARY: %s: %s%s %s",
		 zzan_options.report_name, error, subject ? ":" : "",
		 subject ? : place);
  __sanitizer_report_error_summary (summary);
}
