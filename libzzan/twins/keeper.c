/* The processes that fork twins.

   The program must not notice them.  They are `clone' children with no signal for
   their end, which `wait' passes over; and each dies with its parent.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "twins/keeper.h"

#include <fcntl.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include "base/kernel.h"
#include "base/proc.h"
#include "process/options.h"
#include "rewind/rewinding.h"
#include "twins/epoch.h"
#include "twins/isolation.h"

/* How many seconds a keeper may take to answer, when it has nothing else to
   do.  */
#define PATIENCE 10

/* The seconds of CPU time after which a checker is not rewound again.  */
#define CHECKERS_LIFE 5

/* The real process's child.  */
static int first_keeper;

void
zzan_end_twin (enum zzan_outcome outcome)
{
  for (;;)
    zzan_syscall (SYS_exit_group, outcome);
}

/* Fork, with more FLAGS for `clone'.  Return 0 in the child, which dies with
   PARENT.  */

static long
fork_unseen (int flags, long parent)
{
  long child = zzan_syscall (SYS_clone, CLONE_UNTRACED | flags);
  if (child == 0)
    {
      zzan_syscall (SYS_prctl, PR_SET_PDEATHSIG, SIGKILL);
      if (zzan_syscall (SYS_getppid) != parent)
	zzan_end_twin (ZZAN_STRAYED);
    }
  return child;
}

/* Wait for CHILD to end, and return how.  With the flag WNOWAIT, keep its id from
   being reused.  */

static enum zzan_outcome
await_child (long child, int flags)
{
  siginfo_t info = { .si_code = 0 };
  while (zzan_syscall (SYS_waitid, P_PID, child, &info, WEXITED | __WALL | flags)
	 == -EINTR)
    continue;
  if (info.si_code != CLD_EXITED)
    return info.si_status == SIGSYS ? ZZAN_CALLED_KERNEL : ZZAN_STRAYED;
  return (info.si_status >= ZZAN_AGREED && info.si_status <= ZZAN_CONVICTED
	  ? info.si_status : ZZAN_STRAYED);
}

/* Take on ROLE, in a new twin.  */

static void
assume (enum zzan_role role)
{
  zzan_close_window ();
  zzan_state.role = role;
  zzan_state.invert_from = (role == ZZAN_FOLLOWER ? 0
			    : role == ZZAN_CHECKER ? zzan_state.invert_from
			    : ZZAN_NEVER);
  zzan_state.stop_at = (role == ZZAN_DETECTIVE ? ZZAN_BOARD->inquest.first_suspect
			: ZZAN_NEVER);

  /* An inverted value may send it round a loop that has no uses.  */
  rlim_t seconds = ZZAN_BOARD->inquest.seconds + (role == ZZAN_CHECKER) * CHECKERS_LIFE;
  struct rlimit limit = { seconds, seconds };
  if (role != ZZAN_FOLLOWER)
    zzan_syscall (SYS_prlimit64, 0, RLIMIT_CPU, &limit);
}

enum zzan_outcome
zzan_fork_twin (enum zzan_role role)
{
  long child = fork_unseen (0, zzan_syscall (SYS_getpid));
  if (child)
    return child < 0 ? ZZAN_STRAYED : await_child (child, 0);
  assume (role);
  return ZZAN_PENDING;
}

static bool
busy_p (const void *desk)
{
  return zzan_busy_p (desk);
}

static bool
idle_p (const void *desk)
{
  return !zzan_busy_p (desk);
}

/* Have the kernel mark the pulse of DESK when we, who are SELF, die: as it would
   a robust mutex that we held.  */

static void
start_pulse (struct zzan_desk *desk, int self)
{
  static struct robust_list_head head;
  static struct robust_list entry;
  entry.next = &head.list;
  head.list.next = &entry;
  head.futex_offset = (uintptr_t) &desk->pulse - (uintptr_t) &entry;
  desk->pulse = self;
  zzan_syscall (SYS_set_robust_list, &head, sizeof head);
}

/* Answer the order at DESK with OUTCOME, if there is one.  */

static void
finish_order (struct zzan_desk *desk, enum zzan_outcome outcome)
{
  if (!zzan_busy_p (desk))
    return;
  desk->outcome = outcome;
  ZZAN_STORE_NOW (desk->done, desk->done + 1);
}

/* Serve the orders at DESK.  Return in each twin.  */

static void
keep (struct zzan_desk *desk)
{
  long self = zzan_syscall (SYS_getpid);
  start_pulse (desk, self);
  ZZAN_STORE_NOW (desk->keeper, self);
  for (;;)
    {
      zzan_ring (&ZZAN_BOARD->leaders_bell);
      zzan_await (&desk->bell, busy_p, desk, 0);
      enum zzan_role role = desk->role;
      if (role == ZZAN_ALONE)
	zzan_end_twin (ZZAN_AGREED);

      long twin = fork_unseen (0, self);
      if (twin == 0)
	return assume (role);
      ZZAN_STORE_NOW (desk->twin, twin);
      enum zzan_outcome outcome = twin < 0 ? ZZAN_STRAYED : await_child (twin, WNOWAIT);
      ZZAN_STORE_NOW (desk->twin, 0);
      finish_order (desk, outcome);

      /* Its own children have become ours.  */
      while (zzan_syscall (SYS_wait4, -1, NULL, WNOHANG | __WALL) > 0)
	continue;
    }
}

static bool
answered_p (const void *desk)
{
  return ZZAN_LOAD (((const struct zzan_desk *) desk)->keeper);
}

bool
zzan_start_keeper (void)
{
  struct zzan_desk *desk = &ZZAN_BOARD->first;
  bool debugger = zzan_memory_figure ("TracerPid:");
  long child = fork_unseen (0, zzan_state.thread);
  if (child == 0)
    {
      zzan_state.role = ZZAN_FOLLOWER;
      if (zzan_isolate (debugger))
	{
	  keep (desk);
	  return true;
	}
      ZZAN_STORE_NOW (desk->keeper, -1);
      zzan_ring (&ZZAN_BOARD->leaders_bell);
      zzan_end_twin (ZZAN_STRAYED);
    }

  /* It must have its copy of shared memory before we change that.  */
  first_keeper = child;
  if (child > 0 && zzan_await (&ZZAN_BOARD->leaders_bell, answered_p, desk, PATIENCE)
      && desk->keeper > 0)
    return true;
  if (child > 0)
    {
      zzan_syscall (SYS_kill, child, SIGKILL);
      await_child (child, 0);
    }
  return false;
}

void
zzan_become_keeper (struct zzan_desk *desk)
{
  /* The first keeper is free again once the follower has ended.  */
  uint64_t mask = zzan_mask_signals (SIG_SETMASK, -1);
  long child = fork_unseen (CLONE_PARENT, zzan_syscall (SYS_getppid));
  if (child)
    zzan_end_twin (child < 0 ? ZZAN_STRAYED : ZZAN_AGREED);
  zzan_syscall (SYS_prctl, PR_SET_CHILD_SUBREAPER, 1);

  /* A process that can leave no core may not open its own files in /proc.  */
  zzan_syscall (SYS_prctl, PR_SET_DUMPABLE, 1);
  int memory = zzan_syscall (SYS_openat, AT_FDCWD, "/proc/self/mem", O_RDONLY);
  keep (desk);
  if (zzan_options.rewind)
    zzan_checkpoint_memory (memory);
  zzan_syscall (SYS_prctl, PR_SET_DUMPABLE, 0);
  zzan_mask_signals (SIG_SETMASK, mask);
}

/* In a checker that has agreed, and whose memory may be RESTORED, wait for the
   next run.  Make way for a new checker before the limit on CPU time is near.  */

static void
await_next_run (bool restored)
{
  struct zzan_desk *desk = &ZZAN_BOARD->server;
  if (!restored
      || zzan_milliseconds (CLOCK_PROCESS_CPUTIME_ID) > 1000 * CHECKERS_LIFE)
    zzan_end_twin (ZZAN_AGREED);
  finish_order (desk, ZZAN_AGREED);
  zzan_ring (&ZZAN_BOARD->leaders_bell);
  zzan_await (&desk->bell, busy_p, desk, 0);
}

void
zzan_end_check (void)
{
  zzan_rewind_memory (await_next_run);
  zzan_end_twin (ZZAN_AGREED);
}

bool
zzan_await_keeper (const struct zzan_desk *desk)
{
  const struct zzan_desk *first = &ZZAN_BOARD->first;
  return (zzan_await (&ZZAN_BOARD->leaders_bell, idle_p, first,
		      PATIENCE + zzan_replay_seconds ())
	  && first->outcome == ZZAN_AGREED
	  && zzan_await (&ZZAN_BOARD->leaders_bell, answered_p, desk, PATIENCE));
}

/* Return true if DESK is idle, or has the id of a twin.  */

static bool
forked_p (const struct zzan_desk *desk)
{
  return ZZAN_LOAD (desk->twin) > 0 || !zzan_busy_p (desk);
}

void
zzan_cancel (struct zzan_desk *desk)
{
  for (long delay = 20; !forked_p (desk) && delay < PATIENCE * 1000000; delay *= 2)
    zzan_sleep (delay);
  int twin = ZZAN_LOAD (desk->twin);
  if (twin > 0 && zzan_busy_p (desk))
    zzan_syscall (SYS_kill, twin, SIGKILL);
  zzan_await (&ZZAN_BOARD->leaders_bell, idle_p, desk, PATIENCE);
}

void
zzan_order (struct zzan_desk *desk, enum zzan_role role)
{
  zzan_cancel (desk);
  desk->role = role;
  desk->outcome = ZZAN_STRAYED;
  ZZAN_STORE_NOW (desk->ordered, desk->done + 1);
  zzan_ring (&desk->bell);
}

enum zzan_outcome
zzan_run_twin (struct zzan_desk *desk, enum zzan_role role)
{
  /* A twin is limited by its CPU time.  A detective runs many, one after another,
     and on a busy machine even one takes far longer.  */
  const long slowdown = 100;
  ZZAN_BOARD->inquest.seconds = zzan_replay_seconds ();
  zzan_order (desk, role);
  if (zzan_await (&ZZAN_BOARD->leaders_bell, idle_p, desk,
		  slowdown * ZZAN_BOARD->inquest.seconds))
    return desk->outcome;
  zzan_cancel (desk);
  return ZZAN_STRAYED;
}

void
zzan_dismiss_keeper (void)
{
  /* Let it reap its twin, since the first process of a container may not.  */
  zzan_cancel (&ZZAN_BOARD->first);
  if (zzan_busy_p (&ZZAN_BOARD->first))
    zzan_syscall (SYS_kill, first_keeper, SIGKILL);
  else
    zzan_order (&ZZAN_BOARD->first, ZZAN_ALONE);
  await_child (first_keeper, 0);
}
