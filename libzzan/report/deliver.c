/* Deliver a report whole, and then end the process or go on.

   The text is made in the thread's turn, on another stack.  The process then
   ends from the program's stack again, where a debugger finds the error.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include <sys/resource.h>
#include "base/kernel.h"
#include "process/options.h"
#include "process/print.h"
#include "process/start.h"
#include "process/unloaded.h"
#include "report/backtrace.h"
#include "report/callbacks.h"
#include "report/deliver.h"
#include "report/statistics.h"
#include "twins/twins.h"
#include "unwind/cursor.h"
#include "unwind/depot.h"

/* A report on its way.  */

struct delivery
{
  const struct zzan_report *report;
  struct zzan_cursor cursor;
};

/* Do nothing, after each report, for a debugger to stop at.  */

ZZAN_EXPORT __attribute__ ((noipa)) void
rezzan_breakpoint (void)
{
  __asm__ volatile ("");
}

void
zzan_die_of (int signal)
{
  static const struct zzan_signal_action usual = { .disposition = SIG_DFL };
  zzan_change_action (signal, &usual, NULL);
  zzan_mask_signals (SIG_UNBLOCK, ZZAN_SIGNAL_BIT (signal));
  zzan_syscall (SYS_tgkill, zzan_syscall (SYS_getpid),
		zzan_syscall (SYS_gettid), signal);

  /* The first process of a container is immune to that.  */
  for (;;)
    zzan_syscall (SYS_exit_group, 128 + signal);
}

/* Return true if the process ends after REPORT.  */

static bool
final_p (const struct zzan_report *report)
{
  return report->fatal || zzan_options.halt_on_error;
}

/* Return true if the place in the program that CURSOR leads to has had a
   report, and note that it has.  */

static bool
reported_p (struct zzan_cursor *cursor)
{
  /* The depot serves as the set of those places.  The zero keeps them apart
     from the stacks of allocations.  */
  const uintptr_t key[]
    = { zzan_leave_runtime (cursor) ? zzan_cursor_pc (cursor) : 0, 0 };
  bool known;
  zzan_depot_add (key, ARRAY_SIZE (key), &known);
  return known;
}

void
zzan_wait_for_debugger (unsigned seconds)
{
  if (!seconds)
    return;
  zzan_print ("==%ld==Sleeping for %u second(s)\n", zzan_syscall (SYS_getpid),
	      seconds);
  zzan_sleep (seconds * 1000000L);
}

void
zzan_halt (void)
{
  zzan_suspend_twins ();
  rezzan_breakpoint ();
  zzan_wait_for_debugger (zzan_options.sleep_before_dying);
  zzan_call_death_callback ();
  if (!zzan_options.abort_on_error)
    zzan_syscall (SYS_exit_group, zzan_options.exitcode);
  if (zzan_options.disable_coredump)
    zzan_syscall (SYS_prlimit64, 0, RLIMIT_CORE, &(struct rlimit) { 0 });
  zzan_die_of (SIGABRT);
}

/* Print the command that the process was started with.  */

static void
print_command (void)
{
  char line[4096] = "";
  size_t length = 0;
  for (char **word = zzan_arguments (); *word && length < sizeof line; word++)
    length += zzan_snprintf (line + length, sizeof line - length, " %s", *word);
  zzan_print_line (ZZAN_PLAIN, "Command:%s", line);
}

/* Print the report of the delivery DATA.  */

static void
compose (void *data)
{
  const struct zzan_report *report = ((struct delivery *) data)->report;
  struct zzan_cursor *cursor = &((struct delivery *) data)->cursor;
  bool found = zzan_leave_runtime (cursor);
  struct zzan_site site = { zzan_cursor_pc (cursor),
			    cursor->registers[ZZAN_FP],
			    cursor->registers[ZZAN_SP],
			    zzan_syscall (SYS_getpid) };
  if (report->frame_count)
    site.pc = report->pcs[0];
  if (final_p (report))
    {
      zzan_keep_turn ();
      __atomic_store_n (&zzan_crashing, true, __ATOMIC_RELAXED);
    }
  zzan_begin_report (report, &site);
  report->headline (report, &site);

  uintptr_t own[ZZAN_MAX_FRAMES];
  const uintptr_t *pcs = report->frame_count ? report->pcs : own;
  size_t count = (report->frame_count
		  ? : found ? zzan_collect_frames (cursor, own) : 0);
  zzan_print_stack (pcs, count, zzan_epoch ());

  if (report->details)
    report->details (report);
  zzan_print_summary (report->error, report->subject, pcs, count);
  if (zzan_options.print_stats)
    zzan_print_statistics ();
  if (zzan_options.print_cmdline)
    print_command ();
  zzan_end_report ();
  if (final_p (report))
    {
      zzan_print ("==%d==ABORTING\n", site.pid);
      /* The program's own stack may have no room for it.  */
      zzan_call_death_callback ();
    }
}

void
zzan_deliver (const struct zzan_report *report)
{
  if (zzan_options.disabled)
    return;

  /* An error in one of the program's callbacks must not start over.  */
  if (zzan_own_turn_p ())
    {
      zzan_print ("ReZZan: a nested %s, during a report\n", report->error);
      if (final_p (report))
	zzan_halt ();
      return;
    }

  /* Nobody would read it.  This is how a fuzzer runs its target.  */
  if (final_p (report) && zzan_print_discarded_p () && !zzan_callbacks_p ())
    zzan_halt ();

  struct delivery delivery = { .report = report };
  if (report->context)
    zzan_cursor_at (&delivery.cursor, report->context);
  else
    zzan_cursor_here (&delivery.cursor);
  if (!final_p (report) && zzan_options.suppress_equal_pcs && !report->subject
      && reported_p (&delivery.cursor))
    return;

  zzan_suspend_twins ();
  zzan_with_turn (compose, &delivery);
  if (final_p (report))
    zzan_halt ();
  zzan_resume_twins ();
  rezzan_breakpoint ();
}
