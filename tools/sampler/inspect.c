/* Take a sample of what a thread is doing.

   The CPU clock ticks a few hundred times a second at most, and favours the
   instructions that follow slow ones, so the one instruction that it
   interrupts says little.  A sample therefore runs a model of the thread
   on for some hundreds of instructions, and judges each.

   The model is never the ground for a report, as it does not see what other
   threads do meanwhile.  When it foresees a bad access, the real thread is
   stepped that far with the processor's trap flag.  Only an instruction that
   is about to run, with its real registers and stack, is reported.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include <errno.h>
#include <sched.h>
#include <unistd.h>
#include "inspect.h"
#include "judge.h"
#include "rezzan-private.h"
#include "signals.h"
#include "x86_64/cpu.h"

/* The work that one sample may do, as machine_effort counts it.  */
#define SAMPLE_EFFORT 2500

/* How many threads can be sampled at the same instant.  */
#define MODELS 16

/* How many reported instructions are remembered.  */
#define REPORTED_SLOTS 1021

/* What a stepped instruction may raise.  No system call is stepped.  */
static const int step_signals[] = { SIGTRAP, SIGSEGV, SIGBUS, SIGFPE, SIGILL };

static struct machine models[MODELS];
static bool model_busy[MODELS];

/* Under halt_on_error=0, a hot bug is not worth stepping to again.  */
static uintptr_t reported[REPORTED_SLOTS];

/* The one thread that is being stepped.  */
static struct
{
  pid_t thread;			/* Or 0 for none.  */
  unsigned steps_left;
  uint64_t mask;		/* Its own signal mask.  */
  struct zzan_signal_action actions[SIGSYS];	/* The program's.  */
} stepping;

/* Return a model of THREAD at CONTEXT, or null if all are in use.  */

static struct machine *
take_model (pid_t thread, const ucontext_t *context)
{
  for (unsigned i = 0; i < MODELS; i++)
    if (!__atomic_test_and_set (&model_busy[i], __ATOMIC_ACQUIRE))
      {
	machine_reset (&models[i], thread, context);
	return &models[i];
      }
  return NULL;
}

/* Let another thread use MODEL.  */

static void
release_model (const struct machine *model)
{
  __atomic_clear (&model_busy[model - models], __ATOMIC_RELEASE);
}

/* What a look ahead came to.  */

struct forecast
{
  bool bad;			/* The next member is a bad access.  */
  struct instruction last;
  unsigned steps;		/* How many instructions come before it.  */
  struct zzan_fault fault;
};

/* Run a model of THREAD from CONTEXT until it meets a bad access, loses
   its way or has made more than EFFORT.  Say what it met in *FORECAST.  */

static void
look_ahead (pid_t thread, const ucontext_t *context, unsigned effort,
	    struct forecast *forecast)
{
  struct instruction *next = &forecast->last;
  forecast->bad = false;
  next->operation = OP_STOP;
  struct machine *model = take_model (thread, context);
  if (!model)
    return;

  while (!judge_own_code_p (model->pc))
    {
      *next = *machine_fetch (model, model->pc);
      forecast->steps = model->steps;
      forecast->bad
	= (judge_access (model, next, &forecast->fault)
	   && __atomic_load_n (&reported[next->pc % REPORTED_SLOTS],
			       __ATOMIC_RELAXED) != next->pc);
      if (forecast->bad || machine_effort (model) > effort
	  || !machine_step (model, next))
	break;
    }
  release_model (model);
}

/* Report the bad access in FORECAST, which is the next at CONTEXT.  */

static void
report (const struct forecast *forecast, const ucontext_t *context)
{
  const struct instruction *access = &forecast->last;
  __atomic_store_n (&reported[access->pc % REPORTED_SLOTS], access->pc,
		    __ATOMIC_RELAXED);
  __rezzan_sample_report (&forecast->fault, access->size,
			  access->writes ? ZZAN_WRITE : ZZAN_READ, context);
}

static signal_handler handle_step;

/* Return to the program the signals that stepping took.  */

static void
give_signals_back (void)
{
  for (size_t i = 0; i < ARRAY_SIZE (step_signals); i++)
    signal_give_back (step_signals[i], handle_step,
		      &stepping.actions[step_signals[i]]);
}

/* Have THREAD, the caller, trap after each of up to STEPS instructions from
   CONTEXT.  Other signals wait, so no handler of the program's can tell.  */

static void
start_stepping (pid_t thread, ucontext_t *context, unsigned steps)
{
  pid_t nobody = 0;
  if (!__atomic_compare_exchange_n (&stepping.thread, &nobody, thread, false,
				    __ATOMIC_ACQUIRE, __ATOMIC_RELAXED))
    return;
  unsigned long *mask = signal_saved_mask (context);
  stepping.steps_left = steps;
  stepping.mask = *mask;
  for (size_t i = 0; i < ARRAY_SIZE (step_signals); i++)
    signal_take (step_signals[i], handle_step,
		 &stepping.actions[step_signals[i]]);
  *mask = (*mask | ~FAULT_SIGNALS) & ~ZZAN_SIGNAL_BIT (SIGTRAP);
  cpu_set_stepping (context, true);
}

/* Let the thread that is being stepped run freely from CONTEXT.  */

static void
stop_stepping (ucontext_t *context)
{
  cpu_set_stepping (context, false);
  *signal_saved_mask (context) = stepping.mask;
  give_signals_back ();
  __atomic_store_n (&stepping.thread, 0, __ATOMIC_RELEASE);
}

/* Judge the next instruction of THREAD, which has been stepped to CONTEXT.
   Stop ahead of any OP_STOP, so no system call runs with the mask changed.  */

static void
judge_step (pid_t thread, ucontext_t *context)
{
  int saved_errno = errno;
  struct forecast now;
  look_ahead (thread, context, 0, &now);
  if (now.bad || now.last.operation == OP_STOP || --stepping.steps_left == 0)
    stop_stepping (context);
  if (now.bad)
    report (&now, context);
  errno = saved_errno;
}

/* The handler for step_signals while a thread is being stepped.  A handler of
   the program's might jump out of a fault and leave the stepping on.  So
   return from the fault, which comes again once the stepping is over.  */

static void
handle_step (int signal, siginfo_t *info, void *context)
{
  pid_t thread = gettid ();
  bool ours = thread == __atomic_load_n (&stepping.thread, __ATOMIC_RELAXED);
  bool fault = signal != SIGTRAP && info->si_code > 0;

  if (ours && signal == SIGTRAP && info->si_code == TRAP_TRACE)
    judge_step (thread, context);
  else if (fault && !ours)
    sched_yield ();
  else
    {
      bool stepped = ours && cpu_stepping_p (context);
      struct zzan_signal_action action = stepping.actions[signal];
      if (stepped)
	stop_stepping (context);
      if (!(stepped && fault))
	signal_pass_on (&action, info, context);
    }
}

void
inspect_thread (pid_t thread, ucontext_t *context, unsigned count)
{
  if (cpu_stepping_p (context))
    return;

  struct forecast forecast;
  look_ahead (thread, context, count * SAMPLE_EFFORT, &forecast);
  if (forecast.bad && forecast.steps == 0)
    report (&forecast, context);
  else if (forecast.bad)
    start_stepping (thread, context, forecast.steps);
}

void
inspect_after_fork (void)
{
  for (unsigned i = 0; i < MODELS; i++)
    model_busy[i] = false;
  if (stepping.thread)
    give_signals_back ();
  stepping.thread = 0;
}

int
inspect_start (void)
{
  instruction_start ();
  judge_start ();

  struct view *view = &models[0].view;
  view_reset (view, gettid ());
  return view_load (view, (uintptr_t) &stepping, 1).known ? 0 : errno;
}
