/* Have another thread run a function of ours, or wait, wherever it is.

   This borrows the signal by which glibc makes all threads change their user
   or group, since its functions let no program block, handle or wait for
   that one.  glibc sends it with tgkill, so ours are those that were queued.

   A signal makes calls such as `poll' fail with EINTR, which a program with
   no handlers may not expect.  So the caller first reads which call the thread
   is blocked in, and the handler has that made again.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "process/interrupt.h"

#include <limits.h>
#include "base/context.h"
#include "base/kernel.h"
#include "base/proc.h"
#include "base/text.h"
#include "process/print.h"

#define SIGNAL ZZAN_SET_ID_SIGNAL

/* Waiting is done in steps of this many microseconds.  */
#define STEP 50

/* The steps for which a thread may keep us waiting: a few seconds.  */
#define PATIENCE 30000

/* A step counts for this many while the thread sleeps with the signal blocked.
   glibc blocks it too, but only for moments.  */
#define DEAF_STEP 30

/* The steps for which a running thread is watched, in case it is only
   between two blocking calls.  */
#define WATCH 20

/* A system call that a thread is blocked in.  */

struct blocked_call
{
  long number;
  uintptr_t argument;		/* The first.  */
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
  void (*function) (void *);	/* Or null, to suspend the thread.  */
  void *data;			/* Then its struct zzan_suspended.  */
  struct blocked_call call;
} request;

/* Suspended threads wait for this to change.  */
static int resumptions;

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

uint64_t
zzan_hold_signals (void)
{
  uint64_t urgent = (ZZAN_SIGNAL_BIT (SIGSEGV) | ZZAN_SIGNAL_BIT (SIGBUS)
		     | ZZAN_SIGNAL_BIT (SIGTRAP) | ZZAN_SIGNAL_BIT (SIGSYS)
		     | ZZAN_SIGNAL_BIT (SIGNAL));
  return zzan_mask_signals (SIG_BLOCK, ~urgent);
}

/* Describe in *THREAD the calling one, which was at CONTEXT; answer the
   request, and wait for zzan_resume_others.  */

static void
suspend_self (struct zzan_suspended *thread, const ucontext_t *context)
{
  int before = __atomic_load_n (&resumptions, __ATOMIC_RELAXED);
  thread->context = context;
  thread->entry = zzan_self;
  thread->thread_pointer = (uintptr_t) __builtin_thread_pointer ();
  change_state (RUNNING, DONE);
  while (__atomic_load_n (&resumptions, __ATOMIC_ACQUIRE) == before)
    zzan_syscall (SYS_futex, &resumptions, FUTEX_WAIT_PRIVATE, before);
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
      if (!request.function)
	suspend_self (request.data, data);
      else
	{
	  request.function (request.data);
	  change_state (RUNNING, DONE);
	}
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
  call->argument = zzan_take_number (&line, 16);
  for (int i = 1; i < 6; i++)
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
  struct blocked_call call = { 0, 0, 0, 0 };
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

/* What the kernel says of a thread.  */

struct status
{
  bool alive, asleep, deaf;
  bool kernel_worker;		/* For io_uring.  */
};

/* A callback of zzan_find_line.  Add what LINE says to the status at DATA.  */

static bool
read_status (const char *line, void *data)
{
  struct status *status = data;
  const char *value;
  if (zzan_after (line, "Name:\tiou-"))
    status->kernel_worker = true;
  else if ((value = zzan_after (line, "State:\t")))
    {
      status->alive = *value != 'Z' && *value != 'X';
      status->asleep = *value == 'S';
    }
  else if ((value = zzan_after (line, "SigBlk:\t")))
    {
      status->deaf = zzan_take_number (&value, 16) & ZZAN_SIGNAL_BIT (SIGNAL);
      return true;
    }
  return false;
}

/* Return the status of the thread with ID.  */

static struct status
find_status (pid_t id)
{
  struct status status = { false, false, false, false };
  char path[48];
  zzan_snprintf (path, sizeof path, "/proc/self/task/%d/status", id);
  if (!zzan_find_line (path, read_status, &status))
    status.alive = !zzan_syscall (SYS_tgkill, zzan_syscall (SYS_getpid), id, 0);
  return status;
}

/* Return true if a thread with STATUS may yet run the program's code.  */

static bool
in_program_p (struct status status)
{
  return status.alive && !(status.kernel_worker && status.deaf);
}

/* Wait for the thread with ID to do the request, and return true if it has.  */

static bool
await_answer (pid_t id)
{
  for (int step = 0; step < PATIENCE; step++)
    {
      zzan_sleep (STEP);
      if (change_state (DONE, PREPARING))
	return true;
      struct status status = find_status (id);
      if (!in_program_p (status))
	break;
      if (status.asleep && status.deaf)
	step += DEAF_STEP;
    }
  return false;
}

/* Return true if CALL would hand the signal to the program.  sigfillset leaves
   it out of a set, but `memset' does not.  */

static bool
takes_signal_p (const struct blocked_call *call)
{
  return (call->sp && call->number == SYS_rt_sigtimedwait
	  && zzan_readable_p (call->argument)
	  && *(const uint64_t *) call->argument & ZZAN_SIGNAL_BIT (SIGNAL));
}

/* Send the request to the thread with ID, and return true when it is done.
   Either way, the state is PREPARING again afterwards.  */

static bool
send_request (pid_t id)
{
  siginfo_t info = { .si_signo = SIGNAL, .si_code = SI_QUEUE };
  request.call = find_call (id, WATCH);
  if (takes_signal_p (&request.call))
    return false;
  change_state (PREPARING, id);
  if (zzan_syscall (SYS_rt_tgsigqueueinfo, zzan_syscall (SYS_getpid), id,
		    SIGNAL, &info) == 0
      && await_answer (id))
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

/* A call of zzan_suspend_others.  */

struct roundup
{
  struct zzan_array *threads;
  pid_t self;
  bool self_listed;
  const char *failure;
};

/* Suspend the thread with ID for the roundup at DATA, unless that is done.  */

static void
round_up (pid_t id, void *data)
{
  struct roundup *roundup = data;
  roundup->self_listed |= id == roundup->self;
  if (id == roundup->self || roundup->failure)
    return;
  ZZAN_FOR_EACH (const struct zzan_suspended, met, roundup->threads)
    if (met->id == id)
      return;

  struct zzan_suspended *thread = zzan_array_append (roundup->threads,
						     sizeof *thread);
  if (!thread)
    {
      roundup->failure = "out of memory";
      return;
    }
  *thread = (struct zzan_suspended) { .id = id };
  request.function = NULL;
  request.data = thread;
  if (!(take_signal () && send_request (id)) && in_program_p (find_status (id)))
    roundup->failure = "a thread does not answer a signal";
}

const char *
zzan_suspend_others (struct zzan_array *threads)
{
  /* Keep the request throughout, lest a thread take it and then wait for one
     that is suspended.  */
  while (!await_state (IDLE, PREPARING))
    continue;

  /* A thread may start another before its turn comes.  The kernel's listing
     may pass over a thread if another ends, so one round proves nothing.  */
  struct roundup roundup = { threads, zzan_syscall (SYS_gettid), false, NULL };
  size_t before;
  do
    {
      before = threads->count;
      if (!zzan_visit_thread_ids (round_up, &roundup) || !roundup.self_listed)
	return "/proc/self/task does not list the threads";
    }
  while (threads->count > before && !roundup.failure);
  return roundup.failure;
}

void
zzan_resume_others (void)
{
  __atomic_add_fetch (&resumptions, 1, __ATOMIC_RELEASE);
  zzan_syscall (SYS_futex, &resumptions, FUTEX_WAKE_PRIVATE, INT_MAX);
  change_state (PREPARING, IDLE);
}

void
zzan_interrupt_after_fork (void)
{
  request.state = IDLE;
}
