/* The text of a report of leaks, in the shape that parsers of LeakSanitizer's
   reports expect.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "leaks/print.h"

#include "base/kernel.h"
#include "process/hooks.h"
#include "process/print.h"
#include "process/suppressions.h"
#include "report/backtrace.h"
#include "report/deliver.h"
#include "unwind/depot.h"

static void
print_group (const struct zzan_leak_group *group)
{
  zzan_print_line (ZZAN_BLUE, "%s leak of %zu byte(s) in %zu object(s)"
		   " allocated from:", group->indirect ? "Indirect" : "Direct",
		   group->bytes, group->blocks);
  size_t count;
  const uintptr_t *pcs = zzan_depot_find (group->trace, &count);
  zzan_print_stack (pcs, count, zzan_depot_epoch (group->trace));
  if (!zzan_options.report_objects)
    return;

  zzan_print ("Objects leaked above:\n");
  for (const struct zzan_leak *leak = group->first; leak; leak = leak->next)
    zzan_print (ZZAN_ADDRESS " (%zu bytes)\n", leak->range.low,
		leak->range.high - leak->range.low);
  zzan_print ("\n");
}

/* Print the headline, and as many of GROUPS as the options allow.  */

static void
print_groups (const struct zzan_array *groups)
{
  struct zzan_site site = { .pid = zzan_syscall (SYS_getpid) };
  zzan_print ("\n================================"
	      "=================================\n");
  ZZAN_PRINT_ERROR (&site, "%s", "detected memory leaks");
  zzan_print ("\n");

  size_t shown = min_size (groups->count, zzan_options.max_leaks ? : SIZE_MAX);
  if (shown < groups->count)
    zzan_print ("The %zu top leak(s):\n", shown);
  for (size_t i = 0; i < shown; i++)
    print_group ((const struct zzan_leak_group *) groups->elements + i);
  if (shown < groups->count)
    zzan_print ("Omitting %zu more leak(s).\n", groups->count - shown);
}

/* List the suppressions that have hidden a leak, if there are any.  */

static void
print_suppressions (void)
{
  static const char rule[]
    = "-----------------------------------------------------";
  bool any = false;
  const struct zzan_suppression *s = zzan_suppressions (ZZAN_SUPPRESS_LEAK);
  for (; s; s = s->next)
    if (s->count)
      {
	if (!any)
	  zzan_print ("%s\nSuppressions used:\n  count      bytes template\n",
		      rule);
	any = true;
	zzan_print_line (ZZAN_PLAIN, "%7zu %10zu %s", s->count, s->bytes,
			 s->pattern);
      }
  if (any)
    zzan_print ("%s\n\n", rule);
}

static void
print_summary (const struct zzan_array *groups)
{
  size_t bytes = 0, blocks = 0;
  ZZAN_FOR_EACH (const struct zzan_leak_group, group, groups)
    {
      bytes += group->bytes;
      blocks += group->blocks;
    }
  char line[256];
  zzan_snprintf (line, sizeof line,
		 "SUMMARY: %s: %zu byte(s) leaked in %zu allocation(s).",
		 zzan_options.report_name, bytes, blocks);
  __sanitizer_report_error_summary (line);
}

/* As zzan_print_leaks for the groups at DATA, in the thread's turn.  */

static void
compose (void *data)
{
  const struct zzan_array *groups = data;
  if (groups->count)
    print_groups (groups);
  if (zzan_options.print_suppressions)
    print_suppressions ();
  if (groups->count && zzan_options.print_summary)
    print_summary (groups);
}

void
zzan_print_leaks (struct zzan_array *groups)
{
  zzan_with_turn (compose, groups);
}
