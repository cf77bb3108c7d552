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
#include <unistd.h>
#include "inspect.h"
#include "judge.h"
#include "rezzan-private.h"
#include "signals.h"

/* The work that one sample may do, as machine_effort counts it.  */
#define SAMPLE_EFFORT 2500

/* How many threads can be sampled at the same instant.  */
#define MODELS 16

/* How many reported instructions are remembered.  */
#define REPORTED_SLOTS 1021

#define TRAP_FLAG 0x100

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
  struct zzan_signal_action action;	/* The program's, for SIGTRAP.  */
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

static signal_handler handle_trap;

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
  signal_take (SIGTRAP, handle_trap, &stepping.action);
  *mask = (*mask | ~FAULT_SIGNALS) & ~ZZAN_SIGNAL_BIT (SIGTRAP);
  context->uc_mcontext.gregs[REG_EFL] |= TRAP_FLAG;
}

/* Let the thread that is being stepped run freely from CONTEXT.  */

static void
stop_stepping (ucontext_t *context)
{
  context->uc_mcontext.gregs[REG_EFL] &= ~TRAP_FLAG;
  *signal_saved_mask (context) = stepping.mask;
  signal_give_back (SIGTRAP, handle_trap, &stepping.action);
  __atomic_store_n (&stepping.thread, 0, __ATOMIC_RELEASE);
}

/* The handler for SIGTRAP while a thread is being stepped.  It ends that
   ahead of any OP_STOP, so no system call runs with the mask changed.  */

static void
handle_trap (int signal __attribute__ ((unused)), siginfo_t *info,
	     void *context)
{
  pid_t thread = gettid ();
  if (thread != __atomic_load_n (&stepping.thread, __ATOMIC_RELAXED)
      || info->si_code != TRAP_TRACE)
    {
      signal_pass_on (&stepping.action, info, context);
      return;
    }

  int saved_errno = errno;
  struct forecast now;
  look_ahead (thread, context, 0, &now);
  if (now.bad || now.last.operation == OP_STOP || --stepping.steps_left == 0)
    stop_stepping (context);
  if (now.bad)
    report (&now, context);
  errno = saved_errno;
}

void
inspect_thread (pid_t thread, ucontext_t *context, unsigned count)
{
  if (context->uc_mcontext.gregs[REG_EFL] & TRAP_FLAG)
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
    signal_give_back (SIGTRAP, handle_trap, &stepping.action);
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
