/* The words for a fault that no object explains.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "report/crash.h"

#include <string.h>
#include "base/context.h"
#include "globals/init-order.h"
#include "process/options.h"
#include "process/print.h"
#include "process/threads.h"
#include "report/deliver.h"

struct crash
{
  struct zzan_report report;
  const struct zzan_trap *trap;
};

/* Print the headline of the stack overflow REPORT at SITE.  */

static void
announce_exhaustion (const struct zzan_report *report,
		     const struct zzan_site *site)
{
  ZZAN_PRINT_ERROR (site, "%s on address " ZZAN_ADDRESS " (pc " ZZAN_ADDRESS
		    " bp " ZZAN_ADDRESS " sp " ZZAN_ADDRESS " T%u)",
		    report->error,
		    ((const struct crash *) report)->trap->access.address,
		    site->pc, site->bp, site->sp, zzan_thread_number ());
}

/* Print the headline of the crash REPORT at SITE.  */

static void
announce_crash (const struct zzan_report *report, const struct zzan_site *site)
{
  const struct zzan_trap *trap = ((const struct crash *) report)->trap;
  char address[24] = "";
  if (trap->located || !trap->hint)
    zzan_snprintf (address, sizeof address, " " ZZAN_ADDRESS,
		   trap->access.address);
  ZZAN_PRINT_ERROR (site, "%s on unknown address%s (pc " ZZAN_ADDRESS " bp "
		    ZZAN_ADDRESS " sp " ZZAN_ADDRESS " T%u)", report->error,
		    address, site->pc, site->bp, site->sp,
		    zzan_thread_number ());
  if (trap->located)
    zzan_print ("==%d==The signal is caused by a %s memory access.\n",
		site->pid,
		trap->access.direction == ZZAN_WRITE ? "WRITE" : "READ");
  if (trap->hint)
    zzan_print ("==%d==Hint: %s.\n", site->pid, trap->hint);
  if (zzan_globals_withheld_p ())
    zzan_print ("==%d==Hint: unchecked code may have read a global that another"
		" file initializes (initialization-order-fiasco).\n", site->pid);
}

/* Deliver the report of TRAP as ERROR, which HEADLINE announces.  */

static void
report_trap (const struct zzan_trap *trap, const char *error,
	     __typeof__ (announce_crash) *headline)
{
  struct crash crash = {
    { .error = error, .headline = headline, .context = trap->context,
      .fatal = true, .access = trap->access },
    trap
  };
  zzan_deliver (&crash.report);
}

void
zzan_report_exhaustion (const struct zzan_trap *trap)
{
  report_trap (trap, "stack-overflow", announce_exhaustion);
}

void
zzan_report_crash (const struct zzan_trap *trap)
{
  report_trap (trap, trap->error, announce_crash);
}

void
zzan_report_signal (int signal, const ucontext_t *context)
{
  struct zzan_trap trap = { .error = sigabbrev_np (signal), .context = context,
			    .access.address = zzan_context_pc (context) };
  zzan_report_crash (&trap);
}
