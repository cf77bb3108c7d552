/* The start and the end of an epoch, in the real process.

   An epoch starts when memory becomes unset, since until then a twin would have
   nothing to invert.  Memory that became so before has the same pattern in all
   twins, so its use goes unseen.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "twins/epoch.h"

#include <fcntl.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/kernel.h"
#include "base/pages.h"
#include "base/proc.h"
#include "process/modules.h"
#include "process/print.h"
#include "rewind/rewinding.h"
#include "twins/fuzzing.h"
#include "twins/keeper.h"

/* So many epochs may start at once.  After that, one is earned in each period of
   so many milliseconds, which bounds their cost.  */
#define MOST_CREDIT 64
#define CREDIT_PERIOD 100

/* The most fills from one attempt to start an epoch to the next.  */
#define LONGEST_PAUSE 4096

struct zzan_state zzan_state;

static struct
{
  long credit_time;		/* When the credit would have been 0.  */
  unsigned pause;
  unsigned threads;		/* How many of the program's own are running.  */
  bool threads_ended;		/* Since the last attempt.  */
  bool never;
} policy;

/* The process's CPU time when the epoch started.  */
static long start_time;

/* A gap that is told of only if the process exits in the usual way.  */
static enum zzan_gap pending_gap;
static long pending_call;

/* Whether this process or a relative has told of one.  */
static bool *told;

/* What standard error was at first.  */
static struct stat first_stderr;

static const char *const reasons[] = {
  [ZZAN_THREADS] = "the program has more than one thread",
  [ZZAN_FORKED] = "a child process does not know what was unset before the fork",
  [ZZAN_INTERRUPTED] = "a signal interrupted a system call",
  [ZZAN_UNKNOWN_CALL] = "a twin cannot replay ",
  [ZZAN_FOREIGN_SYSCALL] = "the program makes a system call without the C library",
  [ZZAN_LOG_FULL] = "the program has read more than 256 MiB",
  [ZZAN_UNREPEATABLE] = ("the run depends on what cannot be replayed, such as a"
			 " signal, shared memory, a mapped file that changes or the"
			 " cycle counter"),
  [ZZAN_REPORTED] = "the program has gone on after a report",
  [ZZAN_SANDBOX] = "the program uses seccomp or a namespace of process ids",
  [ZZAN_NO_PROC] = "cannot open a file in /proc",
  [ZZAN_STATIC_LINK] = "the program is linked statically",
  [ZZAN_NO_PATCHES] = "cannot divert the C library's system calls",
  [ZZAN_NO_KEEPER] = ("cannot start a twin, for lack of memory, processes or"
		      " seccomp")
};

/* Return true if a message might go into the program's data: a file or socket
   that has taken the place of standard error, and is not open for appending.  */

static bool
stderr_taken_p (void)
{
  struct stat now = { 0 };
  zzan_syscall (SYS_fstat, STDERR_FILENO, &now);
  return (zzan_print_to_stderr_p ()
	  && (S_ISREG (now.st_mode) || S_ISSOCK (now.st_mode))
	  && (now.st_ino != first_stderr.st_ino || now.st_dev != first_stderr.st_dev)
	  && !(zzan_syscall (SYS_fcntl, STDERR_FILENO, F_GETFL) & O_APPEND));
}

void
zzan_note_gap (enum zzan_gap gap, long call)
{
  if (!gap || ZZAN_LOAD (*told))
    return;
  if (stderr_taken_p ())
    {
      pending_gap = gap;
      pending_call = call;
      return;
    }
  if (__atomic_test_and_set (told, __ATOMIC_RELAXED))
    return;

  char name[ZZAN_CAUSE_NAME_SIZE] = "";
  if (gap == ZZAN_UNKNOWN_CALL)
    zzan_name_cause (call & INT_MAX, name);
  zzan_print ("ReZZan: no verdict on uninitialized values for part of this"
	      " run: %s%s\n", reasons[gap], name);
}

void
zzan_want_twins (void (*report) (const struct zzan_unset_use *))
{
  static bool told_here;
  zzan_state.report = report;
  zzan_state.thread = zzan_syscall (SYS_getpid);
  zzan_syscall (SYS_fstat, STDERR_FILENO, &first_stderr);
  told = zzan_map_shared (sizeof *told) ? : &told_here;
}

bool
zzan_comparing_p (void)
{
  return zzan_state.role != ZZAN_ALONE && !zzan_state.held;
}

bool
zzan_own_thread_p (void)
{
  return zzan_syscall (SYS_gettid) == zzan_state.thread;
}

void
zzan_bequeath_epoch (void)
{
  start_time -= zzan_milliseconds (CLOCK_PROCESS_CPUTIME_ID);
}

long
zzan_replay_seconds (void)
{
  long used = zzan_milliseconds (CLOCK_PROCESS_CPUTIME_ID) - start_time;
  return 2 + (used > 0 ? 4 * used / 1000 : 0);
}

/* Set *DATA if CALL was interrupted by a signal, and return true until then.  */

static bool
look_for_signal (const struct zzan_call *call, void *data)
{
  return !(*(bool *) data = call->interrupted);
}

/* Return true if the caller is in a signal handler.  A twin that started there
   would return to the middle of the leader's system call.  */

static bool
in_handler_p (void)
{
  bool found = false;
  zzan_walk_stack (look_for_signal, &found);
  return found;
}

/* Return true if the process has one thread.  One that has just been joined is
   still listed for a moment.  */

static bool
alone_p (void)
{
  bool patient = __atomic_exchange_n (&policy.threads_ended, false,
				      __ATOMIC_RELAXED);
  for (long delay = 10; !zzan_one_thread_p (); delay *= 4)
    {
      if (!patient || delay > 1000)
	return false;
      zzan_sleep (delay);
    }
  return true;
}

/* Try no more, because of GAP, and return false.  */

static bool
give_up (enum zzan_gap gap)
{
  policy.never = true;
  zzan_note_gap (gap, 0);
  return false;
}

/* The part of zzan_start_epoch that no signal may interrupt.  */

static bool
start_quietly (void)
{
  if (!zzan_patch_calls ())
    return give_up (zzan_static_link_p () ? ZZAN_STATIC_LINK : ZZAN_NO_PATCHES);
  if (!zzan_map_board ())
    return give_up (ZZAN_NO_KEEPER);

  zzan_close_window ();
  zzan_state.uses = zzan_state.position = zzan_state.fills = 0;
  zzan_state.invert_from = zzan_state.stop_at = ZZAN_NEVER;
  start_time = zzan_milliseconds (CLOCK_PROCESS_CPUTIME_ID);
  if (!zzan_start_keeper ())
    return give_up (ZZAN_NO_KEEPER);
  if (!zzan_twin_p ())
    {
      zzan_order (&ZZAN_BOARD->first, ZZAN_FOLLOWER);
      zzan_state.role = ZZAN_LEADER;
    }
  return true;
}

bool
zzan_start_epoch (void)
{
  if (policy.never || in_handler_p ())
    return false;
  if (!alone_p ())
    {
      zzan_note_gap (ZZAN_THREADS, 0);
      return false;
    }

  /* Without this we know of neither the threads nor the shared memory.  */
  if (!zzan_find_mapping ((uintptr_t) &policy, &(struct zzan_range) { 0, 0 }))
    {
      zzan_note_gap (ZZAN_NO_PROC, 0);
      return false;
    }

  /* Rewinding could not undo the fork.  */
  zzan_stop_rewinding ();
  uint64_t mask = zzan_mask_signals (SIG_SETMASK, -1);
  bool started = start_quietly ();
  zzan_mask_signals (SIG_SETMASK, mask);
  return started;
}

/* Return true if there is credit for an epoch.  */

static bool
credit_p (void)
{
  long now = zzan_milliseconds (CLOCK_MONOTONIC), most = MOST_CREDIT * CREDIT_PERIOD;
  if (!policy.credit_time || now - policy.credit_time > most)
    policy.credit_time = now - most;
  return now - policy.credit_time >= CREDIT_PERIOD;
}

void
zzan_charge_epochs (long milliseconds)
{
  policy.credit_time += milliseconds;
}

bool
zzan_consider_epoch (void)
{
  static ZZAN_THREAD_LOCAL unsigned fills_left;
  if (policy.never || !zzan_state.report)
    return false;
  bool later_thread = zzan_thread_number () != 0;
  if (fills_left && (later_thread || !policy.threads_ended))
    {
      fills_left--;
      return false;
    }

  if (!zzan_own_thread_p ())
    {
      /* This is a thread, which may be older than the runtime.  Or it is the
	 child of `vfork', which has its parent's variables, and must not pause
	 it.  */
      if (later_thread || zzan_syscall (SYS_getpid) == zzan_state.thread)
	{
	  zzan_note_gap (ZZAN_THREADS, 0);
	  fills_left = LONGEST_PAUSE;
	}
    }
  else if (credit_p () && zzan_start_epoch ())
    {
      zzan_charge_epochs (CREDIT_PERIOD);
      policy.pause = fills_left = 0;
      return true;
    }
  else
    {
      policy.threads_ended = false;
      fills_left = policy.pause = min_size (2 * policy.pause + 1, LONGEST_PAUSE);
    }
  return false;
}

void
zzan_twins_count_thread (int change)
{
  if (!zzan_state.report)
    return;
  if (change > 0)
    zzan_note_gap (ZZAN_THREADS, 0);
  if (!__atomic_add_fetch (&policy.threads, change, __ATOMIC_RELAXED))
    __atomic_store_n (&policy.threads_ended, true, __ATOMIC_RELAXED);
}

/* Go on alone.  A recorder first has its run so far checked, if it is to
   VERIFY.  */

static void
part (bool verify)
{
  if (zzan_state.role == ZZAN_RECORDER && verify)
    zzan_verify_run ();

  uint64_t mask = zzan_mask_signals (SIG_SETMASK, -1);
  if (zzan_state.role == ZZAN_LEADER)
    zzan_dismiss_keeper ();
  zzan_state.role = ZZAN_ALONE;
  zzan_close_window ();
  zzan_mask_signals (SIG_SETMASK, mask);
}

void
zzan_end_epoch (enum zzan_gap gap, long call)
{
  part (true);
  zzan_note_gap (gap, call);
}

void
zzan_enter_sandbox (void)
{
  part (true);
  give_up (ZZAN_SANDBOX);
  if (zzan_one_thread_p ())
    zzan_unpatch_calls ();
}

void
zzan_lose_twin (enum zzan_outcome outcome)
{
  part (false);
  zzan_note_gap (outcome == ZZAN_CALLED_KERNEL ? ZZAN_FOREIGN_SYSCALL
		 : ZZAN_UNREPEATABLE, 0);
}

void
zzan_end_last_epoch (bool exits)
{
  part (true);
  if (exits)
    zzan_note_gap (pending_gap, pending_call);
}

void
zzan_leave_twins (void)
{
  if (!zzan_state.report || zzan_twin_p ())
    return;
  if (zzan_state.role != ZZAN_ALONE && zzan_state.fills)
    pending_gap = ZZAN_FORKED;
  zzan_state.role = ZZAN_ALONE;
  zzan_state.thread = zzan_syscall (SYS_getpid);
  policy.threads = 0;
  zzan_close_window ();
}

void
zzan_suspend_twins (void)
{
  if (zzan_twin_p ())
    zzan_end_twin (ZZAN_STRAYED);
  if (zzan_state.role != ZZAN_ALONE && zzan_own_thread_p ())
    {
      part (false);
      pending_gap = ZZAN_REPORTED;
    }
  __atomic_add_fetch (&zzan_state.held, 1, __ATOMIC_RELAXED);
}

void
zzan_resume_twins (void)
{
  __atomic_sub_fetch (&zzan_state.held, 1, __ATOMIC_RELAXED);
}
