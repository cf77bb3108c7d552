/* Have another thread run a function of ours, wherever it is.

   This borrows the signal by which glibc makes all threads change their user
   or group, since its functions let no program block, handle or wait for
   that one.  glibc sends it with tgkill, so ours are those that were queued.

   A signal makes calls such as `poll' fail with EINTR, which a program with
   no handlers may not expect.  So the caller first reads which call the thread
   is blocked in, and the handler has that made again.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "process/interrupt.h"

#include "base/context.h"
#include "base/kernel.h"
#include "base/proc.h"
#include "process/print.h"

#define SIGNAL ZZAN_SET_ID_SIGNAL

/* Waiting is done in steps of this many microseconds.  */
#define STEP 50

/* The steps for which a thread may keep us waiting: a few seconds.  */
#define PATIENCE 30000

/* The steps for which a running thread is watched, in case it is only
   between two blocking calls.  */
#define WATCH 20

/* A system call that a thread is blocked in.  */

struct blocked_call
{
  long number;
  uintptr_t sp, pc;		/* 0 if there is none.  */
};

/* The values of a request's state, other than the id of the thread that it
   is waiting for.  */

enum
{
  IDLE = 0,
  PREPARING = -1,
  RUNNING = -2,
  DONE = -3
};

/* There is one request at a time.  It is not on the caller's stack, because
   a signal may arrive after the caller has given up.  */

static struct
{
  int state;
  void (*function) (void *);
  void *data;
  struct blocked_call call;
} request;

static struct zzan_signal_action libc_action;

/* Change the request's state from OLD to NEW, and return true if it was
   OLD.  */

static bool
change_state (int old, int new)
{
  return __atomic_compare_exchange_n (&request.state, &old, new, false,
				      __ATOMIC_ACQ_REL, __ATOMIC_RELAXED);
}

/* Likewise, but keep trying for a while.  */

static bool
await_state (int old, int new)
{
  for (int step = 0; step < PATIENCE; step++, zzan_sleep (STEP))
    if (change_state (old, new))
      return true;
  return false;
}

/* The handler for SIGNAL, which INFO describes and which interrupted DATA.  */

static void
handle (int signal, siginfo_t *info, void *data)
{
  if (info->si_code != SI_QUEUE)
    libc_action.handler (signal, info, data);
  else if (change_state (zzan_syscall (SYS_gettid), RUNNING))
    {
      if (zzan_context_pc (data) == request.call.pc
	  && zzan_context_sp (data) == request.call.sp)
	zzan_context_restart (data, request.call.number);
      request.function (request.data);
      change_state (RUNNING, DONE);
    }
}

/* Put our handler in front of glibc's, and return true if it is there.  glibc
   installs its own as it creates the first thread.  */

static bool
take_signal (void)
{
  struct zzan_signal_action action = { .disposition = SIG_DFL };
  zzan_change_action (SIGNAL, NULL, &action);
  if (action.handler != handle && action.flags & SA_SIGINFO)
    {
      libc_action = action;
      action.handler = handle;
      action.mask = -1;
      zzan_change_action (SIGNAL, &action, NULL);
    }
  return action.handler == handle;
}

/* A callback of zzan_find_line.  If LINE is not "running", it has a number,
   six arguments, the stack pointer and the program counter: set the blocked
   call at DATA from it.  The number is -1 if the thread is in no call.  */

static bool
read_call (const char *line, void *data)
{
  struct blocked_call *call = data;
  if (*line < '0' || *line > '9')
    return false;
  call->number = zzan_take_number (&line, 10);
  for (int i = 0; i < 6; i++)
    zzan_take_number (&line, 16);
  call->sp = zzan_take_number (&line, 16);
  call->pc = zzan_take_number (&line, 16);
  return true;
}

/* Return the call that the thread with ID is blocked in, or blocks in within
   STEPS.  */

static struct blocked_call
find_call (pid_t id, int steps)
{
  struct blocked_call call = { 0, 0, 0 };
  char path[48];
  zzan_snprintf (path, sizeof path, "/proc/self/task/%d/syscall", id);
  while (!zzan_find_line (path, read_call, &call) && steps-- > 0)
    zzan_sleep (STEP);
  return call;
}

uintptr_t
zzan_blocked_sp (const struct zzan_thread *thread)
{
  return find_call (zzan_thread_id (thread), 0).sp;
}

/* Send the request to the thread with ID, and return true when it is done.
   Either way, the state is PREPARING again afterwards.  */

static bool
send_request (pid_t id)
{
  siginfo_t info = { .si_signo = SIGNAL, .si_code = SI_QUEUE };
  request.call = find_call (id, WATCH);
  change_state (PREPARING, id);
  if (zzan_syscall (SYS_rt_tgsigqueueinfo, zzan_syscall (SYS_getpid), id,
		    SIGNAL, &info) == 0
      && await_state (DONE, PREPARING))
    return true;
  if (change_state (id, PREPARING))
    return false;

  /* The function has started, and has the caller's data.  */
  while (!await_state (DONE, PREPARING))
    continue;
  return true;
}

bool
zzan_interrupt_thread (const struct zzan_thread *thread,
		       void (*function) (void *), void *data)
{
  /* No handler may jump out of this, but two threads may ask each other.  */
  uint64_t mask = zzan_mask_signals (SIG_SETMASK, ~ZZAN_SIGNAL_BIT (SIGNAL));
  pid_t id = zzan_thread_id (thread);
  bool done = false;
  if (id > 0 && await_state (IDLE, PREPARING))
    {
      request.function = function;
      request.data = data;
      done = take_signal () && send_request (id);
      change_state (PREPARING, IDLE);
    }
  zzan_mask_signals (SIG_SETMASK, mask);
  return done;
}

void
zzan_interrupt_after_fork (void)
{
  request.state = IDLE;
}
