/* Log the real process's system calls, and replay them in its twins.

   A call that replays.def does not list ends the epoch, before it is made.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "twins/calls.h"

#include <fcntl.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/pages.h"
#include "base/proc.h"
#include "twins/epoch.h"
#include "twins/keeper.h"
#include "twins/log.h"
#include "twins/mappings.h"
#include "twins/outputs.h"

enum kind
{
  UNKNOWN,
  TOLD,			/* A twin is told its result and outputs.  */
  REPEATED,		/* Likewise, but it makes the call too.  */
  MAPS,			/* It maps the same memory; see mappings.c.  */
  PRIVATE,		/* Each makes it, and it is not logged.  */
  KILLS,		/* The rest have a function here each.  */
  CLONES,
  EXECUTES,
  EXITS
};

static const uint8_t kinds[] = {
#define CALL(name, kind, ...) [SYS_##name] = kind,
#include "twins/replays.def"
#include ZZAN_OLD_REPLAYS
#undef CALL
};

/* The result in the log for a signal that the process has sent to itself.  */
#define SENT_TO_SELF 1

/* The number of the call with which the real process is starting a child in its
   own memory, as `posix_spawn' does; or 0.  */
static long spawning;

static enum kind
kind_of (long number)
{
  return (size_t) number < ARRAY_SIZE (kinds) ? kinds[number] : UNKNOWN;
}

bool
zzan_relayed_p (long number)
{
  /* A signal's handler must return straight to the kernel.  */
  return (kind_of (number) != PRIVATE && number != SYS_rt_sigreturn
	  && number != SYS_exit);
}

static void
log_result (long number, long result)
{
  zzan_end_event (zzan_begin_event (number, result));
}

/* Return the signal that CALL, of the kind KILLS, sends.  */

static int
signal_of (const struct zzan_syscall *call)
{
  return call->arguments[call->number == SYS_tgkill ? 2 : 1];
}

/* Return the flags of CALL, of the kind CLONES.  */

static uint64_t
clone_flags (const struct zzan_syscall *call)
{
  long first = call->arguments[0];
  return (call->number == SYS_clone ? (uint64_t) first
	  : call->number != SYS_clone3 ? 0
	  : zzan_readable_p (first) ? *(const uint64_t *) first : 0);
}

/* Return true if CALL may put the process in a sandbox.  */

static bool
confines_p (const struct zzan_syscall *call)
{
  switch (call->number)
    {
    case SYS_seccomp:
    case SYS_setns:
      return true;
    case SYS_prctl:
      return (int) call->arguments[0] == PR_SET_SECCOMP;
    case SYS_unshare:
      return call->arguments[0] & CLONE_NEWPID;
    default:
      return false;
    }
}

/* Return true if CALL waits for any child, even one that ends without a signal,
   such as the keeper.  */

static bool
sees_keeper_p (const struct zzan_syscall *call)
{
  const long *arguments = call->arguments;
  const unsigned unusual = __WALL | __WCLONE;
  if (call->number == SYS_wait4)
    return (int) arguments[0] == -1 && arguments[2] & unusual;
  return (call->number == SYS_waitid && (int) arguments[0] == P_ALL
	  && arguments[3] & unusual);
}

/* Return true if a twin must itself make CALL, which is of KIND and worked.  */

static bool
repeated_p (const struct zzan_syscall *call, enum kind kind)
{
  if (call->number == SYS_prlimit64)
    return (int) call->arguments[0] == 0 && (int) call->arguments[1] == RLIMIT_STACK;
  return (kind == REPEATED
	  && !(call->number == SYS_rt_sigaction && call->arguments[0] == SIGSYS));
}

/* In a twin, make CALL.  A checker's rewinding undoes changes to mappings.  */

static void
repeat (const struct zzan_syscall *call)
{
  if (call->number == SYS_rt_sigaction || call->number == SYS_prlimit64)
    zzan_make_call (call);
  else
    zzan_offer_call (call);
}

/* In a twin, return the result of CALL.  */

static long
replay (const struct zzan_syscall *call, enum kind kind)
{
  /* It is playing the fork server's child; see fuzzing.c.  */
  if (zzan_state.held)
    return kind == CLONES ? 0 : -ENOSYS;

  const struct zzan_event *event = zzan_take_event (call->number);
  if (kind == KILLS && event->result == SENT_TO_SELF)
    {
      int signal = signal_of (call);
      if (signal < SIGSTOP || signal > SIGTTOU)
	zzan_syscall (SYS_kill, zzan_syscall (SYS_getpid), signal);
      return 0;
    }
  if (zzan_touches_shared_p (call))
    zzan_end_twin (ZZAN_STRAYED);
  if (kind == MAPS && event->result >= 0)
    zzan_replay_mapping (call, event);
  else if (event->result >= 0 && repeated_p (call, kind))
    repeat (call);
  if (kind != MAPS)
    zzan_apply_event (event);
  return event->result;
}

/* Make and log CALL, of KIND, and return its result.  */

static long
record (const struct zzan_syscall *call, enum kind kind)
{
  size_t room = zzan_output_room (call);
  long result = zzan_offer_call (call);

  /* A signal's handler may have ended the epoch, or forked.  */
  if (zzan_state.role == ZZAN_ALONE)
    return result;
  if (result == -EINTR)
    zzan_end_epoch (ZZAN_INTERRUPTED, 0);
  else if (result >= 0 && !zzan_outputs_known_p (call))
    zzan_end_epoch (ZZAN_UNKNOWN_CALL, call->number);
  else
    {
      struct zzan_event *event = zzan_begin_event (call->number, result);
      if (result >= 0 && kind == MAPS)
	zzan_log_mapping (&event, call, result);
      else if (result >= 0)
	zzan_log_outputs (&event, call, result, room);
      zzan_end_event (event);
    }
  return result;
}

/* Likewise for one of the kind KILLS.  A handler runs before it returns.  */

static long
record_kill (const struct zzan_syscall *call)
{
  int signal = signal_of (call);
  if ((int) call->arguments[0] != zzan_state.thread || signal <= 0 || signal >= NSIG
      || (call->number == SYS_tgkill && (int) call->arguments[1] != zzan_state.thread))
    return record (call, KILLS);
  log_result (call->number, SENT_TO_SELF);
  return zzan_offer_call (call);
}

/* Likewise for one of the kind CLONES, whose child has its own memory.  */

static long
record_fork (const struct zzan_syscall *call)
{
  long result = zzan_offer_call (call);
  if (result == 0)
    zzan_leave_twins ();
  else if (zzan_state.role != ZZAN_ALONE)
    log_result (call->number, result);
  return result;
}

/* CALL starts a child in our memory, and returns there on another stack, so the
   caller has to make it.  It MAY_DECLINE.  */

static void
prepare_sharing (const struct zzan_syscall *call, bool may_decline)
{
  uint64_t flags = clone_flags (call);
  if (may_decline && flags & CLONE_VFORK)
    spawning = call->number;
  else
    zzan_end_epoch (flags & CLONE_THREAD ? ZZAN_THREADS : ZZAN_UNKNOWN_CALL,
		    call->number);
}

/* Log the call in `spawning'.  Its child, if it has one, is the first to get
   here.  */

static void
record_spawn (void)
{
  long number = spawning;
  spawning = 0;
  struct zzan_event *event
    = zzan_begin_event (number, (zzan_own_thread_p () ? -ENOSYS
				 : zzan_syscall (SYS_getpid)));
  if (event)
    zzan_end_event (event);
}

/* In the real process during an epoch, return the result of CALL, of KIND.  */

static long
lead (const struct zzan_syscall *call, enum kind kind)
{
  switch (sees_keeper_p (call) ? UNKNOWN : kind)
    {
    case KILLS:
      return record_kill (call);
    case CLONES:
      return record_fork (call);
    case EXECUTES:
      {
	/* A search of PATH makes many that fail so.  */
	if (call->number == SYS_execve
	    && zzan_syscall (SYS_faccessat, AT_FDCWD, call->arguments[0], F_OK)
	       == -ENOENT)
	  return record (call, kind);
	zzan_end_last_epoch (false);
	long error = zzan_offer_call (call);
	zzan_note_gap (ZZAN_UNKNOWN_CALL, call->number);
	return error;
      }
    case UNKNOWN:
      zzan_end_epoch (ZZAN_UNKNOWN_CALL, call->number);
      return zzan_offer_call (call);
    default:
      return record (call, kind);
    }
}

bool
zzan_relay (struct zzan_syscall *call, bool may_decline)
{
  enum kind kind = kind_of (call->number);
  if (zzan_twin_p ())
    {
      call->number = kind == PRIVATE ? zzan_make_call (call) : replay (call, kind);
      return true;
    }

  if (spawning)
    record_spawn ();
  bool leading = zzan_comparing_p () && kind != PRIVATE && zzan_own_thread_p ();
  if (zzan_shares_memory_p (call->number)
      || (kind == CLONES && clone_flags (call) & CLONE_VM))
    {
      if (leading)
	prepare_sharing (call, may_decline);

      /* A thread that is cancelled could not unwind from a stub.  */
      if (clone_flags (call) & CLONE_THREAD && zzan_one_thread_p ())
	zzan_unpatch_calls ();
      if (may_decline)
	return false;
      leading = false;
    }
  else if (kind == EXITS && zzan_own_thread_p ())
    {
      zzan_end_last_epoch (true);
      leading = false;
    }
  else if (confines_p (call) && zzan_own_thread_p ())
    {
      zzan_enter_sandbox ();
      leading = false;
    }
  call->number = leading ? lead (call, kind) : zzan_offer_call (call);
  return true;
}
