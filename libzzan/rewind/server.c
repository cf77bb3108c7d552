/* The fork server's part in rewinding.

   AFL++'s server calls this in place of `fork'.  We keep it here for as long as
   rewinding pays, and start a child whenever the last has ended.  While a child
   lives the server writes no memory, so it serves as that child's snapshot.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "rewind/machine.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include "rezzan-abi.h"
#include "base/kernel.h"
#include "base/pages.h"
#include "base/proc.h"
#include "process/options.h"
#include "rewind/child.h"
#include "rewind/tally.h"

/* From Linux 6.4.  */
#ifndef PR_GET_MEMORY_MERGE
#define PR_GET_MEMORY_MERGE 68
#endif

/* To set a child up costs about as much as so many rewound runs save.  */
#define CHILD_COST 2

/* The savings that we remember, in such runs, and start with.  */
#define MOST_CREDIT 64

/* Once they are spent, so many inputs get a plain fork; and twice as many each
   time, until the savings are whole again.  */
#define FIRST_PAUSE 16
#define LONGEST_PAUSE 512

static struct
{
  unsigned debt;		/* MOST_CREDIT less the savings.  */
  unsigned pause;		/* The length of the last one.  */
  unsigned forks_left;		/* What is left of that.  */
  int never;			/* The cause, if we have stopped for good.  */
} policy;

/* Return true if nothing about this process stands in the way.  Another thread
   would change the snapshot.  A limit on time would count all runs together.
   A written page that the kernel has merged with another looks untouched.  */

static bool
fit_p (void)
{
  return (zzan_one_thread_p ()
	  && zzan_soft_limit (RLIMIT_CPU) == RLIM_INFINITY
	  && zzan_soft_limit (RLIMIT_FSIZE) >= sizeof *ZZAN_LEDGER
	  && zzan_syscall (SYS_prctl, PR_GET_MEMORY_MERGE) <= 0
	  && !zzan_shadow_stack_p ());
}

/* Close those of CHANNELS that are not the fuzzer's.  */

static void
close_channels (const struct zzan_channels *channels)
{
  zzan_syscall (SYS_close, channels->ledger);
  zzan_syscall (SYS_close, channels->server_memory);
}

/* Open the rest of CHANNELS, map the ledger, and return true if that works.  A
   child may read our memory through a descriptor that we opened, even where it
   may not trace us.  */

static bool
open_channels (struct zzan_channels *channels)
{
  channels->server_memory = zzan_syscall (SYS_openat, AT_FDCWD,
					  "/proc/self/mem",
					  O_RDONLY | O_CLOEXEC);
  channels->ledger = channels->server_memory < 0 ? -1 : zzan_open_ledger ();
  if (channels->ledger < 0)
    close_channels (channels);
  return channels->ledger >= 0;
}

/* Note that a child has ended after REWOUND such runs.  */

static void
settle (uint64_t rewound)
{
  policy.debt += CHILD_COST;
  policy.debt -= min_size (policy.debt, rewound);
  if (policy.debt == 0)
    policy.pause = 0;
  else if (policy.debt > MOST_CREDIT)
    {
      policy.debt = MOST_CREDIT;
      policy.pause = min_size (max_size (2 * policy.pause, FIRST_PAUSE),
			       LONGEST_PAUSE);
      policy.forks_left = policy.pause;
    }
}

/* Let CHILD serve the fuzzer on CHANNELS until it ends.  Return once the next
   request has been read.  */

static void
supervise (pid_t child, const struct zzan_channels *channels)
{
  int status = zzan_delegate (child, channels, 0);
  volatile struct zzan_ledger *ledger = ZZAN_LEDGER;
  zzan_count_rewound (ledger->rewound);
  settle (ledger->rewound);
  if (ledger->cause == ZZAN_REFUSED || ledger->cause == ZZAN_SPARSE)
    policy.never = ledger->cause;
  if (ledger->sent == ZZAN_SENT_PID)
    zzan_count_forked (WIFSIGNALED (status) ? ZZAN_DIED : ledger->cause);
  zzan_take_over (channels, status);
}

ZZAN_EXPORT int
REZZAN_ABI_NAME (serve) (int (*make_child) (void), int requests, int answers)
{
  if (!zzan_options.rewind)
    return make_child ();

  while (!policy.never && !policy.forks_left)
    {
      struct zzan_channels channels = { .server = zzan_syscall (SYS_getpid),
					.requests = requests,
					.answers = answers };
      if (!fit_p ())
	policy.never = ZZAN_UNFIT_SERVER;
      else if (!open_channels (&channels))
	policy.never = ZZAN_REFUSED;
      else
	{
	  pid_t child = make_child ();
	  if (child == 0)
	    zzan_start_rewinding (&channels);
	  if (child <= 0)
	    return child;
	  close_channels (&channels);
	  supervise (child, &channels);
	  zzan_unmap_ledger ();
	}
    }

  /* Write nothing that a plain fork would not: it costs a page fault.  */
  if (zzan_options.stats)
    zzan_count_forked (policy.never ? : ZZAN_PAUSED);
  if (!policy.never)
    policy.forks_left--;
  return make_child ();
}
