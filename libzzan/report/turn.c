/* The turn to report.

   The work is done on a fresh stack, since the program's may be all but
   exhausted.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "report/turn.h"

#include <pthread.h>
#include "base/kernel.h"
#include "base/pages.h"
#include "base/real.h"
#include "report/bundled.h"

/* The demangler and libbacktrace recurse as deeply as their input nests.  */
#define REPORT_STACK_SIZE ((size_t) 1 << 20)

/* The thread that is reporting, with its process in the high half, or 0.  */
static uint64_t reporter;

/* True if it will never give that up.  */
static bool kept;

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
  kept = false;
  return true;
}

bool
zzan_own_turn_p (void)
{
  uint64_t owner = __atomic_load_n (&reporter, __ATOMIC_RELAXED);
  return owner && owner == identity ();
}

void
zzan_keep_turn (void)
{
  kept = true;
}

/* A call of zzan_with_turn.  */

struct task
{
  void (*function) (void *);
  void *data;
  bool final;
};

/* Do the task DATA, in the calling thread's turn.  */

static void
perform (void *data)
{
  struct task *task = data;
  bool taken = take_turn (identity ());

  /* libbacktrace opens files, where a thread could be cancelled.  */
  int saved_errno = errno, cancel_state = PTHREAD_CANCEL_ENABLE;
  REAL (pthread_setcancelstate) (PTHREAD_CANCEL_DISABLE, &cancel_state);
  task->function (task->data);
  task->final = kept;
  if (taken && !kept)
    {
      __atomic_store_n (&reporter, 0, __ATOMIC_RELEASE);
      REAL (pthread_setcancelstate) (cancel_state, NULL);
    }
  errno = saved_errno;
}

void
zzan_with_turn (void (*function) (void *), void *data)
{
  /* With signals blocked, no handler could report an overflow of this stack.
     So the calls that need the most of it are made outside that time.  */
  struct task task = { function, data, false };
  char *stack = zzan_map (REPORT_STACK_SIZE);
  uint64_t signal_mask = zzan_mask_signals (SIG_BLOCK, -1);
  if (stack)
    zzan_call_on_stack (&task, perform, stack + REPORT_STACK_SIZE);
  else
    perform (&task);
  if (task.final)
    return;
  zzan_mask_signals (SIG_SETMASK, signal_mask);
  if (stack)
    zzan_unmap ((uintptr_t) stack, REPORT_STACK_SIZE);
}
