/* The process's use of time and of other resources, which starts from nothing
   in a fork child.  The kernel cannot reset it, so we subtract what the earlier
   runs have used.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "rewind/clocks.h"

#include <sys/resource.h>
#include <sys/times.h>

#include "rewind/child.h"
#include "rewind/store.h"

#define MICROSECONDS 1000000L
#define NANOSECONDS 1000000000L

/* The unit of `times', on every target that matters.  */
#define TICKS 100

/* What had been used when the run began.  */
static struct rusage *before;

void
zzan_watch_clocks (void)
{
  before = zzan_keep (sizeof *before);
}

bool
zzan_reset_usage (void)
{
  long faults = before->ru_minflt + before->ru_majflt;
  zzan_syscall (SYS_getrusage, RUSAGE_SELF, before);
  return faults != before->ru_minflt + before->ru_majflt;
}

static long
microseconds (struct timeval time)
{
  return time.tv_sec * MICROSECONDS + time.tv_usec;
}

/* Return the microseconds that the earlier runs have used.  */

static long
earlier_time (void)
{
  return microseconds (before->ru_utime) + microseconds (before->ru_stime);
}

/* Return TOTAL less EARLIER.  Two ways to measure a time may round it
   differently.  */

static long
since (long total, long earlier)
{
  return total > earlier ? total - earlier : 0;
}

static void
shift_timeval (struct timeval *time, struct timeval earlier)
{
  long used = since (microseconds (*time), microseconds (earlier));
  *time = (struct timeval) { used / MICROSECONDS, used % MICROSECONDS };
}

static void
shift_usage (struct rusage *usage)
{
  shift_timeval (&usage->ru_utime, before->ru_utime);
  shift_timeval (&usage->ru_stime, before->ru_stime);
  usage->ru_minflt -= before->ru_minflt;
  usage->ru_majflt -= before->ru_majflt;
  usage->ru_inblock -= before->ru_inblock;
  usage->ru_oublock -= before->ru_oublock;
  usage->ru_nvcsw -= before->ru_nvcsw;
  usage->ru_nivcsw -= before->ru_nivcsw;
}

static void
shift_timespec (struct timespec *time)
{
  long used = since (time->tv_sec * NANOSECONDS + time->tv_nsec,
		     earlier_time () * (NANOSECONDS / MICROSECONDS));
  *time = (struct timespec) { used / NANOSECONDS, used % NANOSECONDS };
}

static void
shift_ticks (clock_t *ticks, struct timeval earlier)
{
  *ticks = since (*ticks, microseconds (earlier) / (MICROSECONDS / TICKS));
}

/* Return true if a system call takes PROCESS to mean the caller.  */

static bool
own_process_p (pid_t process)
{
  return process == 0 || process == zzan_syscall (SYS_getpid);
}

/* Return true if CLOCK measures this process's time.  A negative one holds the
   complement of a process's id, or of 0 for the caller's, above three bits.  */

static bool
own_clock_p (clockid_t clock)
{
  if (clock >= 0)
    return clock == CLOCK_PROCESS_CPUTIME_ID || clock == CLOCK_THREAD_CPUTIME_ID;
  return own_process_p (~(clock >> 3));
}

/* Return LIMIT, on CPU time, plus the earlier runs' to the nearest second.  */

static rlim_t
shift_limit (rlim_t limit)
{
  rlim_t shifted = limit + (earlier_time () + MICROSECONDS / 2) / MICROSECONDS;
  return shifted < limit ? RLIM_INFINITY : shifted;
}

/* Make CALL, which is to `prlimit'.  A new limit cannot be undone, and one on
   our CPU time must not be used up already.  */

static long
limit (const struct zzan_syscall *call)
{
  const long *arguments = call->arguments;
  const struct rlimit *new = (const void *) arguments[2];
  if (!new)
    return zzan_make_call (call);
  if ((int) arguments[1] != RLIMIT_CPU || !own_process_p (arguments[0])
      || !zzan_readable_p ((uintptr_t) &new->rlim_cur)
      || !zzan_readable_p ((uintptr_t) &new->rlim_max))
    return ZZAN_DECLINED;

  struct rlimit shifted = { shift_limit (new->rlim_cur),
			    shift_limit (new->rlim_max) };
  zzan_give_up (SYS_prlimit64, NULL);
  return zzan_syscall (SYS_prlimit64, 0, RLIMIT_CPU, &shifted, arguments[3]);
}

long
zzan_clock_call (const struct zzan_syscall *call)
{
  if (call->number == SYS_prlimit64)
    return limit (call);

  long result = zzan_make_call (call);
  int which = call->arguments[0];
  if (result < 0)
    return result;

  if (call->number == SYS_clock_gettime && own_clock_p (which))
    shift_timespec ((void *) call->arguments[1]);
  else if (call->number == SYS_getrusage && which != RUSAGE_CHILDREN)
    shift_usage ((void *) call->arguments[1]);
  else if (call->number == SYS_times && call->arguments[0])
    {
      struct tms *times = (void *) call->arguments[0];
      shift_ticks (&times->tms_utime, before->ru_utime);
      shift_ticks (&times->tms_stime, before->ru_stime);
    }
  return result;
}
