/* Report the use of an uninitialized value.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "report/uninit.h"

#include "process/options.h"
#include "process/print.h"
#include "process/unloaded.h"
#include "report/backtrace.h"
#include "report/deliver.h"

struct unset_report
{
  struct zzan_report report;
  const struct zzan_origin *origin;
};

/* Print the headline of REPORT at SITE.  */

static void
announce (const struct zzan_report *report, const struct zzan_site *site)
{
  ZZAN_PRINT_ERROR (site, "%s at pc " ZZAN_ADDRESS, report->error, site->pc);
}

/* Say where the value in REPORT came from.  */

static void
describe_origin (const struct zzan_report *report)
{
  const struct zzan_origin *origin = ((const struct unset_report *) report)->origin;
  if (!origin->stack.count)
    {
      zzan_print ("The origin of the value is not known.\n");
      return;
    }

  const char *lead = "Uninitialized value was created by";
  if (origin->source == ZZAN_FROM_HEAP)
    zzan_print_line (ZZAN_MAGENTA, "%s a heap allocation:", lead);
  else if (origin->source == ZZAN_FROM_PROGRAM)
    zzan_print_line (ZZAN_MAGENTA, "%s a call that poisoned it:", lead);
  else if (*origin->name)
    zzan_print_line (ZZAN_MAGENTA, "%s the declaration of '%.*s':", lead,
		     (int) sizeof origin->name, origin->name);
  else
    zzan_print_line (ZZAN_MAGENTA, "%s a stack allocation:", lead);
  zzan_print_stack (origin->stack.pcs,
		    min_size (origin->stack.count, ZZAN_MAX_FRAMES), zzan_epoch ());
}

void
zzan_report_unset_use (const struct zzan_unset_use *finding)
{
  struct unset_report use = {
    { .error = "use-of-uninitialized-value", .headline = announce,
      .details = describe_origin, .pcs = finding->stack.pcs,
      .frame_count = finding->stack.count },
    &finding->origin
  };
  zzan_deliver (&use.report);
}
