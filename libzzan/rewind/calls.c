/* Judge each system call of a run.

   A call that is not listed is one that cannot be undone.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "rewind/calls.h"

#include <linux/membarrier.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/time.h>

#include "rewind/child.h"
#include "rewind/clocks.h"
#include "rewind/files.h"
#include "rewind/mappings.h"
#include "rewind/signals.h"

enum kind
{
  UNKNOWN,
  HARMLESS,		/* It leaves nothing behind in the process.  */
  QUERY,		/* Likewise, but only with some arguments.  */
  ON_FILE,		/* Harmless, and takes a descriptor first.  */
  OPENS,		/* It returns a new descriptor.  */
  FILES,		/* The rest have a file of this layer each.  */
  MAPPINGS,
  SIGNALS,
  CLOCKS,
  EXITS
};

static const uint8_t kinds[] = {
#define CALL(name, kind) [SYS_##name] = kind,
#include "rewind/calls.def"
#include ZZAN_OLD_CALLS
#undef CALL
};

/* Return true if `prctl' with OPTION changes nothing.  */

static bool
prctl_query_p (int option)
{
  switch (option)
    {
    case PR_CAPBSET_READ:
    case PR_GET_CHILD_SUBREAPER:
    case PR_GET_DUMPABLE:
    case PR_GET_KEEPCAPS:
    case PR_GET_NAME:
    case PR_GET_NO_NEW_PRIVS:
    case PR_GET_PDEATHSIG:
    case PR_GET_SECCOMP:
    case PR_GET_SECUREBITS:
    case PR_GET_SPECULATION_CTRL:
    case PR_GET_THP_DISABLE:
    case PR_GET_TID_ADDRESS:
    case PR_GET_TIMERSLACK:
    case PR_GET_TIMING:
    case PR_GET_TSC:
    case PR_MCE_KILL_GET:
      return true;
    default:
      return false;
    }
}

/* Return true if STRUCTURE is null, or has a word of zero at OFFSET.  */

static bool
zero_at_p (uintptr_t structure, size_t offset)
{
  return (!structure
	  || (zzan_readable_p (structure + offset)
	      && *(const long *) (structure + offset) == 0));
}

/* Return true if the arguments of CALL, of the kind QUERY, make it one.  */

static bool
query_p (const struct zzan_syscall *call)
{
  const long *arguments = call->arguments;
  switch (call->number)
    {
    case SYS_prctl:
      return prctl_query_p (arguments[0]);
    case SYS_personality:
      return (int) arguments[0] == -1;
    case SYS_setitimer:
      return (zero_at_p (arguments[1],
			 offsetof (struct itimerval, it_value.tv_sec))
	      && zero_at_p (arguments[1],
			    offsetof (struct itimerval, it_value.tv_usec)));
    case SYS_membarrier:
      return (int) arguments[0] == MEMBARRIER_CMD_QUERY;

      /* With no room for them, no descriptors come.  */
    case SYS_recvmsg:
      return zero_at_p (arguments[1], offsetof (struct msghdr, msg_controllen));

      /* These have no signal, or no mask of signals.  */
    case SYS_kill:
    case SYS_tkill:
      return (int) arguments[1] == 0;
    case SYS_tgkill:
      return (int) arguments[2] == 0;
    case SYS_epoll_pwait:
      return !arguments[4];
    case SYS_ppoll:
      return !arguments[3];
    case SYS_pselect6:
      return zero_at_p (arguments[5], 0);

    default:
      return zzan_old_query_p (call->number, arguments[0]);
    }
}

/* Make CALL, a query.  The signal for the server's death is our own.  */

static long
ask (const struct zzan_syscall *call)
{
  long result = zzan_make_call (call);
  if (call->number == SYS_prctl && (int) call->arguments[0] == PR_GET_PDEATHSIG
      && result == 0)
    *(int *) call->arguments[1] = 0;
  return result;
}

/* Make CALL and return its result, or return ZZAN_DECLINED.  */

static long
make (const struct zzan_syscall *call)
{
  size_t number = call->number;
  switch (number < ARRAY_SIZE (kinds) ? kinds[number] : UNKNOWN)
    {
    case HARMLESS:
      return zzan_make_call (call);
    case QUERY:
      return query_p (call) ? ask (call) : ZZAN_DECLINED;
    case ON_FILE:
      return (zzan_hidden_p (call->arguments[0]) ? -EBADF
	      : zzan_make_call (call));
    case OPENS:
      return zzan_note_descriptor (zzan_make_call (call));
    case FILES:
      return zzan_file_call (call);
    case MAPPINGS:
      return zzan_mapping_call (call);
    case SIGNALS:
      return zzan_signal_call (call);
    case CLOCKS:
      return zzan_clock_call (call);
    case EXITS:
      zzan_end_run (call->arguments[0]);
      return ZZAN_DECLINED;
    default:
      return ZZAN_DECLINED;
    }
}

bool
zzan_intercept (struct zzan_syscall *call)
{
  /* A signal may have made us give up since the call was diverted.  */
  long result = zzan_rewinding_p () ? make (call) : ZZAN_DECLINED;
  if (result == ZZAN_DECLINED)
    {
      zzan_give_up (call->number & INT_MAX, NULL);
      return false;
    }
  call->number = result;
  return true;
}
