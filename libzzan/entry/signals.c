/* Report the faults that the processor finds.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include <signal.h>
#include <stdlib.h>
#include "base/context.h"
#include "base/kernel.h"
#include "base/own-code.h"
#include "base/probe.h"
#include "base/real.h"
#include "entry/signals.h"
#include "process/modules.h"
#include "process/options.h"
#include "process/threads.h"
#include "report/crash.h"
#include "report/deliver.h"
#include "report/report.h"
#include "verdict/verdict.h"

/* How far above the stack pointer a new frame is taken to reach.  */
#define FRAME_REACH (64 << 10)

/* Return true if a page fault at ADDRESS means that the stack at SP has
   run out.  */

static bool
stack_exhausted_p (uintptr_t address, uintptr_t sp)
{
  if (address + ZZAN_KERNEL_PAGE <= sp)
    return false;
  if (zzan_on_own_stack_p (sp))
    return address < zzan_self->stack.high && address < sp + FRAME_REACH;
  /* One large frame can take SP far past the end.  */
  return (address < sp + FRAME_REACH
	  || (zzan_self && address < zzan_self->stack.high
	      && !zzan_readable_p (sp)));
}

/* Return true if SIGNAL, which INFO describes, came from kill or raise.  */

static bool
sent_p (int signal, const siginfo_t *info)
{
  /* A program that puts our handler back with `signal' drops this flag,
     and the kernel then fills in the context but not INFO.  */
  struct sigaction action;
  return (sigaction (signal, NULL, &action) == 0
	  && action.sa_flags & SA_SIGINFO && info->si_code <= 0);
}

bool
zzan_resume_check (ucontext_t *context)
{
  uintptr_t fixup = zzan_find_fixup (zzan_context_pc (context));
  if (fixup)
    zzan_context_jump (context, fixup);
  return fixup || zzan_skip_probe (context);
}

/* Handle SIGNAL, which INFO describes and which interrupted DATA.  */

static void
handle_fault (int signal, siginfo_t *info, void *data)
{
  /* A signal that was sent is no error of the code that it interrupted.  But
     the three that are handled only on request are often raised on purpose.  */
  ucontext_t *context = data;
  bool fault_signal = signal == SIGSEGV || signal == SIGBUS || signal == SIGFPE;
  if (!fault_signal || sent_p (signal, info))
    {
      if (!fault_signal || zzan_signal_handling (signal) == ZZAN_KEEP_SIGNAL)
	zzan_report_signal (signal, context);
      zzan_die_of (signal);
    }

  struct zzan_trap trap;
  struct zzan_fault fault;
  zzan_read_trap (signal, context, &trap);
  uintptr_t address = trap.access.address;
  bool in_heap = trap.denied && zzan_judge_heap (address, &fault);

  if (trap.denied && !in_heap
      && stack_exhausted_p (address, zzan_context_sp (context)))
    zzan_report_exhaustion (&trap);
  else if (signal != SIGFPE && zzan_resume_check (context))
    return;
  else if (in_heap)
    zzan_report_trap (&fault, trap.access.size, trap.access.direction, context);
  else
    zzan_report_crash (&trap);
  zzan_die_of (signal);
}

bool
zzan_reporting_handler_p (void (*handler) (int, siginfo_t *, void *))
{
  return handler == handle_fault;
}

/* Make handle_fault the handler of SIGNAL.  */

static void
take_signal (int signal)
{
  struct sigaction action = { .sa_sigaction = handle_fault,
			      .sa_flags = SA_SIGINFO | SA_ONSTACK };
  if (!zzan_options.use_sigaltstack)
    action.sa_flags &= ~SA_ONSTACK;
  REAL (sigaction) (signal, &action, NULL);
}

/* Return true if the page at ADDRESS is one that the heap made inaccessible.
   A program may itself protect a page that holds part of a live block.  */

static bool
heap_guards_p (uintptr_t address)
{
  struct zzan_fault fault;
  uintptr_t page = align_down (address, ZZAN_KERNEL_PAGE);
  return (zzan_judge_heap (address, &fault)
	  && (fault.object.freed
	      || fault.object.start >= page + ZZAN_KERNEL_PAGE
	      || fault.object.start + fault.object.size <= page));
}

bool
zzan_claim_fault (const siginfo_t *info, ucontext_t *context)
{
  /* Code that is not checked may be probing memory on purpose.  But a wrapper
     may fault as it scans a string, or as libc does before the check.  */
  uintptr_t pc = zzan_context_pc (context);
  if (zzan_options.disabled || !zzan_options.halt_on_error || info->si_code <= 0
      || !heap_guards_p ((uintptr_t) info->si_addr)
      || !(zzan_resume_check (context) || zzan_own_code_p (pc)
	   || zzan_in_libc_p (pc)))
    return false;
  take_signal (SIGSEGV);
  return true;
}

void
zzan_signals_start (void)
{
  if (zzan_options.disabled)
    return;
  /* Symbolizing takes long enough for another thread to leave `main'.  */
  if (zzan_options.symbolize)
    atexit (zzan_await_report);

  for (int signal = 1; signal < NSIG; signal++)
    {
      struct sigaction old;
      enum zzan_handling handling = zzan_signal_handling (signal);
      if (handling == ZZAN_KEEP_SIGNAL
	  || (handling == ZZAN_TAKE_SIGNAL
	      && sigaction (signal, NULL, &old) == 0
	      && old.sa_handler == SIG_DFL))
	take_signal (signal);
    }
}
