/* The heap as a whole: its start, its figures, and glibc's calls to measure,
   tune and lock it.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include <limits.h>
#include <malloc.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "base/real.h"
#include "entry/allocator.h"
#include "entry/new.h"
#include "heap/arena.h"
#include "heap/spares.h"
#include "report/statistics.h"

void
zzan_allocator_start (void)
{
  zzan_heap_prepare ();
  zzan_new_start ();
  if (zzan_options.check_at_exit)
    atexit (zzan_verify_heap);
  if (zzan_options.stats)
    atexit (zzan_print_statistics);
  if (zzan_options.hard_rss_limit)
    atexit (zzan_check_peak_memory);
}

/* Return glibc's figures, as far as they mean anything here.  */

static struct mallinfo2
measure (void)
{
  size_t live = zzan_live_bytes ();
  size_t mapped = max_size (zzan_mapped_bytes (), live);
  return (struct mallinfo2) {
    .arena = mapped, .uordblks = live, .fordblks = mapped - live
  };
}

ZZAN_INTERPOSE struct mallinfo2
mallinfo2 (void)
{
  return measure ();
}

ZZAN_INTERPOSE struct mallinfo
mallinfo (void)
{
  struct mallinfo2 info = measure ();
  return (struct mallinfo) {
    .arena = min_size (info.arena, INT_MAX),
    .uordblks = min_size (info.uordblks, INT_MAX),
    .fordblks = min_size (info.fordblks, INT_MAX)
  };
}

/* The quarantine stays, or a program that trims often would have none.  */

ZZAN_INTERPOSE int
malloc_trim (size_t pad __attribute__ ((unused)))
{
  return zzan_arena_trim () | zzan_drop_spare_pages ();
}

/* None of glibc's parameters means anything to this heap.  Report success,
   as glibc does for a parameter that it does not know.  */

ZZAN_INTERPOSE int
mallopt (int parameter __attribute__ ((unused)),
	 int value __attribute__ ((unused)))
{
  return 1;
}

/* A limit on locked memory that suits the program would be far too small for
   its redzones and quarantine, and would fail this call or a later malloc.  So
   where there is one, lock nothing, as AddressSanitizer does.  That goes for
   root too, whom the limit binds once a daemon drops its privileges.  Elsewhere
   lock pages as they are touched, since our tables are mostly empty.  */

ZZAN_INTERPOSE int
mlockall (int flags)
{
  int which = flags & ~MCL_ONFAULT;
  if (which && !(which & ~(MCL_CURRENT | MCL_FUTURE))
      && zzan_locking_limited_p ())
    return 0;
  return REAL (mlockall) (flags | MCL_ONFAULT);
}
