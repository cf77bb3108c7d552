/* The memory that the processes of an epoch share.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "twins/board.h"

#include <limits.h>
#include <sched.h>
#include <sys/mman.h>

#include "base/kernel.h"

/* How often to look for news before sleeping, given another processor from
   which it can come.  This takes about as long as being woken.  */
#define SPINS 400

static unsigned spins;

/* Return true if this process may run on more than one processor.  */

static bool
parallel_p (void)
{
  cpu_set_t set = { 0 };
  zzan_syscall (SYS_sched_getaffinity, 0, sizeof set, &set);
  return CPU_COUNT (&set) != 1;
}

bool
zzan_map_board (void)
{
  static bool mapped;
  spins = parallel_p () ? SPINS : 0;
  mapped = (zzan_syscall (SYS_mmap, ZZAN_BOARD, sizeof *ZZAN_BOARD,
			  PROT_READ | PROT_WRITE,
			  (MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE
			   | (mapped ? MAP_FIXED : MAP_FIXED_NOREPLACE)), -1)
	    == (long) ZZAN_BOARD);
  if (mapped)
    zzan_syscall (SYS_madvise, ZZAN_BOARD, sizeof *ZZAN_BOARD, MADV_DONTDUMP);
  return mapped;
}

void
zzan_ring (zzan_bell *bell)
{
  if (ZZAN_LOAD (*bell) && __atomic_exchange_n (bell, 0, __ATOMIC_SEQ_CST))
    zzan_syscall (SYS_futex, bell, FUTEX_WAKE, INT_MAX);
}

bool
zzan_await (zzan_bell *bell, bool (*ready) (const void *), const void *data,
	    long seconds)
{
  for (unsigned i = 0; i <= spins; i++)
    {
      if (ready (data))
	return true;
      zzan_relax ();
    }

  /* Count naps of a second, as the time for which a debugger or a shell has
     stopped us says nothing about the other process.  Each has a fixed end, or a
     timer's signals would keep it from ever coming.  */
  for (long naps = 0; !seconds || naps < seconds; naps++)
    {
      struct timespec end = { 0, 0 };
      if (seconds)
	zzan_syscall (SYS_clock_gettime, CLOCK_MONOTONIC, &end);
      end.tv_sec++;
      do
	{
	  ZZAN_STORE_NOW (*bell, 1);
	  if (ready (data))
	    return true;
	}
      while (zzan_syscall (SYS_futex, bell, FUTEX_WAIT_BITSET, 1, seconds ? &end : NULL,
			   NULL, FUTEX_BITSET_MATCH_ANY) != -ETIMEDOUT);
    }
  return ready (data);
}

long
zzan_milliseconds (int clock)
{
  struct timespec now = { 0, 0 };
  zzan_syscall (SYS_clock_gettime, clock, &now);
  return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}
