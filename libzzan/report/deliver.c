/* Deliver a report whole, and then end the process or go on.

   The text is made on a fresh stack, since the program's may be all but
   exhausted, with signals blocked and under a lock.  The process then ends
   from the program's stack again, where a debugger finds the error.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include <pthread.h>
#include "base/kernel.h"
#include "base/pages.h"
#include "base/real.h"
#include "process/options.h"
#include "process/print.h"
#include "process/unloaded.h"
#include "report/backtrace.h"
#include "report/bundled.h"
#include "report/deliver.h"
#include "unwind/cursor.h"
#include "unwind/depot.h"

/* The demangler and libbacktrace recurse as deeply as their input nests.  */
#define REPORT_STACK_SIZE ((size_t) 1 << 20)

/* Call FUNCTION with DATA on the stack that ends at TOP.  This is in the
   target's folder.  */
extern void zzan_call_on_stack (void *data, void (*function) (void *),
				void *top);

/* The thread that is reporting, with its process in the high half, or 0.
   A report that ends the process never gives this up.  */
static uint64_t reporter;

/* A report on its way.  */

struct delivery
{
  const struct zzan_report *report;
  struct zzan_cursor cursor;
  bool printed;
};

/* Do nothing, after each report, for a debugger to stop at.  */

ZZAN_EXPORT __attribute__ ((noipa)) void
rezzan_breakpoint (void)
{
  __asm__ volatile ("");
}

/* Return the value of `reporter' that stands for the calling thread.  */

static uint64_t
identity (void)
{
  return zzan_syscall (SYS_getpid) << 32 | zzan_syscall (SYS_gettid);
}

/* Wait until no other thread of SELF's process is reporting, and return
   `reporter' as it then is.  */

static uint64_t
wait_for_turn (uint64_t self)
{
  for (;;)
    {
      uint64_t other = __atomic_load_n (&reporter, __ATOMIC_ACQUIRE);
      if (other == self || other >> 32 != self >> 32)
	return other;
      zzan_sleep (1000);
    }
}

void
zzan_await_report (void)
{
  if (__atomic_load_n (&reporter, __ATOMIC_ACQUIRE))
    wait_for_turn (identity ());
}

/* Make SELF the reporter.  Return false if it is already.  */

static bool
take_turn (uint64_t self)
{
  uint64_t other;
  do
    {
      other = wait_for_turn (self);
      if (other == self)
	return false;
    }
  while (!__atomic_compare_exchange_n (&reporter, &other, self, false,
				       __ATOMIC_ACQUIRE, __ATOMIC_RELAXED));

  /* Another process had the turn: this one forked during a report, or its
     vfork child died of one.  */
  if (other)
    zzan_symbolize_reset ();
  return true;
}

void
zzan_die_of (int signal)
{
  static const struct zzan_signal_action usual = { .disposition = SIG_DFL };
  zzan_change_action (signal, &usual, NULL);
  zzan_mask_signals (SIG_UNBLOCK, ZZAN_SIGNAL_BIT (signal));
  uint64_t self = identity ();
  zzan_syscall (SYS_tgkill, self >> 32, (uint32_t) self, signal);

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

/* End the process after an error, as the options say.  */

__attribute__ ((noreturn))
static void
halt (void)
{
  rezzan_breakpoint ();
  if (!zzan_options.abort_on_error)
    zzan_syscall (SYS_exit_group, zzan_options.exitcode);
  zzan_die_of (SIGABRT);
}

/* Print REPORT, with the stack from CURSOR, for process PID.  */

static void
print_report (const struct zzan_report *report, struct zzan_cursor *cursor,
	      int pid)
{
  bool found = zzan_leave_runtime (cursor);
  struct zzan_site site = { zzan_cursor_pc (cursor),
			    cursor->registers[ZZAN_FP],
			    cursor->registers[ZZAN_SP], pid };
  report->headline (report, &site);

  uintptr_t pcs[ZZAN_MAX_FRAMES];
  size_t count = 0;
  while (found && count < ARRAY_SIZE (pcs))
    {
      pcs[count++] = zzan_cursor_pc (cursor);
      found = zzan_step (cursor) && zzan_leave_runtime (cursor);
    }
  zzan_print_stack (pcs, count, zzan_epoch ());

  if (report->details)
    report->details (report);
  zzan_print_summary (report->error, pcs, count);
  if (final_p (report))
    zzan_print ("==%d==ABORTING\n", pid);
}

/* Do the part of the delivery DATA that needs stack.  If that prints the
   report, the thread still has its turn afterwards.  */

static void
compose (void *data)
{
  struct delivery *delivery = data;
  uint64_t self = identity ();
  if (!take_turn (self))
    return;

  /* libbacktrace opens files, where a thread could be cancelled.  */
  int saved_errno = errno, cancel_state = PTHREAD_CANCEL_ENABLE;
  REAL (pthread_setcancelstate) (PTHREAD_CANCEL_DISABLE, &cancel_state);
  print_report (delivery->report, &delivery->cursor, self >> 32);
  if (!final_p (delivery->report))
    REAL (pthread_setcancelstate) (cancel_state, NULL);
  errno = saved_errno;
  delivery->printed = true;
}

void
zzan_deliver (const struct zzan_report *report)
{
  if (zzan_options.disabled)
    return;

  /* Nobody would read it.  This is how a fuzzer runs its target.  */
  if (final_p (report) && zzan_print_discarded_p ())
    halt ();

  struct delivery delivery = { .report = report };
  if (report->context)
    zzan_cursor_at (&delivery.cursor, report->context);
  else
    zzan_cursor_here (&delivery.cursor);
  if (!final_p (report) && reported_p (&delivery.cursor))
    return;

  /* With signals blocked, no handler could report an overflow of this stack.
     So the calls that follow must need no more of it than those before.  */
  uint64_t signal_mask = zzan_mask_signals (SIG_BLOCK, -1);
  char *stack = zzan_map (REPORT_STACK_SIZE);
  if (stack)
    zzan_call_on_stack (&delivery, compose, stack + REPORT_STACK_SIZE);
  else
    compose (&delivery);

  if (delivery.printed)
    {
      if (final_p (report))
	halt ();
      rezzan_breakpoint ();
      __atomic_store_n (&reporter, 0, __ATOMIC_RELEASE);
    }
  if (stack)
    zzan_unmap ((uintptr_t) stack, REPORT_STACK_SIZE);
  zzan_mask_signals (SIG_SETMASK, signal_mask);
}
