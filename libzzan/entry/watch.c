/* The allocator's slow paths, for when a limit, one of the program's hooks,
   __lsan_disable or the search for unset values must see each block.

   The limits on resident memory are enforced from here, and at exit.  A thread
   that watched them would not survive a fork.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "entry/watch.h"

#include "base/proc.h"
#include "entry/allocator.h"
#include "entry/uses.h"
#include "heap/heap.h"
#include "leaks/check.h"
#include "process/hooks.h"
#include "process/print.h"
#include "process/start.h"

/* The kernel is asked again once this many bytes have been allocated.  Each
   call counts for some more, since memory may grow in other ways.  */
#define POLL_BYTES MIB
#define CALL_BYTES 256

#define MAX_HOOKS 16

/* How much of a block is made unset.  Programs reserve far more than they
   touch, and it would all become resident, in both twins.  */
#define MAX_UNSET (16 * MIB)

bool zzan_over_soft_limit;

typedef void malloc_hook (const volatile void *block, size_t size);
typedef void free_hook (const volatile void *block);

/* A pair is complete once its first member is set.  */

static struct
{
  malloc_hook *on_malloc;
  free_hook *on_free;
} hooks[MAX_HOOKS];

/* Add the hooks ON_MALLOC and ON_FREE.  Return their number, from 1, or 0 if
   either is null or there is no room.  */

ZZAN_SHARED_CALL int
__sanitizer_install_malloc_and_free_hooks (malloc_hook *on_malloc,
					   free_hook *on_free)
{
  zzan_start ();
  for (size_t i = 0; i < MAX_HOOKS && on_malloc && on_free; i++)
    if (__atomic_compare_exchange_n (&hooks[i].on_free, &(free_hook *) { NULL },
				     on_free, false, __ATOMIC_RELAXED,
				     __ATOMIC_RELAXED))
      {
	__atomic_store_n (&hooks[i].on_malloc, on_malloc, __ATOMIC_RELEASE);
	zzan_options.watch_heap = true;
	return i + 1;
      }
  return 0;
}

/* Return true if pair I of the hooks is there.  */

static bool
installed_p (size_t i)
{
  return (i < MAX_HOOKS
	  && __atomic_load_n (&hooks[i].on_malloc, __ATOMIC_ACQUIRE));
}

void
zzan_check_peak_memory (void)
{
  size_t limit = zzan_options.hard_rss_limit;
  size_t peak = limit ? zzan_memory_figure ("VmHWM:") : 0;
  if (peak > limit)
    zzan_report_memory_limit (limit, peak);
}

/* Note a call of the allocator, for SIZE new bytes.  Return true if the process
   is over soft_rss_limit_mb.  */

static bool
poll_memory (size_t size)
{
  static size_t pending;
  size_t soft_limit = zzan_options.soft_rss_limit;
  if (!zzan_options.hard_rss_limit && !soft_limit)
    return false;

  /* A block becomes resident only after the call that made it.  */
  size_t weight = min_size (size, POLL_BYTES) + CALL_BYTES;
  if (__atomic_fetch_add (&pending, weight, __ATOMIC_RELAXED) < POLL_BYTES
      && !zzan_over_soft_limit)
    return false;
  __atomic_store_n (&pending, weight, __ATOMIC_RELAXED);
  zzan_check_peak_memory ();

  size_t resident = soft_limit ? zzan_memory_figure ("VmRSS:") : 0;
  if (resident > soft_limit && !zzan_over_soft_limit)
    zzan_print ("ReZZan: soft rss limit exhausted (%zuMb vs %zuMb)\n",
		soft_limit / MIB, resident / MIB);
  return zzan_over_soft_limit = resident > soft_limit;
}

void
zzan_unset_new_bytes (void *start, size_t size)
{
  if (zzan_uninit_p () && zzan_options.poison_in_malloc && size)
    zzan_make_unset (start, min_size (size, MAX_UNSET), ZZAN_FROM_HEAP, NULL);
}

void *
zzan_allocate_watched (size_t size, size_t align, enum zzan_family family,
		       enum zzan_contents contents, uint32_t trace)
{
  IF_USES (zzan_use_argument (size));
  if (zzan_forbidden_size_p (size) || poll_memory (size))
    return NULL;
  void *block = zzan_heap_allocate (size, align, family, contents, trace);
  if (block)
    {
      if (contents == ZZAN_FILLED)
	zzan_unset_new_bytes (block, size);
      if (zzan_leaks_disabled)
	zzan_heap_exempt ((uintptr_t) block);
      __sanitizer_malloc_hook (block, size);
      for (size_t i = 0; installed_p (i); i++)
	hooks[i].on_malloc (block, size);
    }
  return block;
}

/* Do what zzan_watch_release does for BLOCK besides the stack.  */

static void __attribute__ ((noinline))
announce_release (const void *block)
{
  size_t size;
  IF_USES (zzan_use_argument ((uintptr_t) block));
  poll_memory (0);
  if (!(ZZAN_HOOKED_P (__sanitizer_free_hook) || installed_p (0))
      || !zzan_live_block_p (block, &size))
    return;
  __sanitizer_free_hook (block);
  for (size_t i = 0; installed_p (i); i++)
    hooks[i].on_free (block);
}

uint32_t
zzan_watch_release (const void *block)
{
  if (UNLIKELY (zzan_options.watch_heap))
    announce_release (block);
  return zzan_record_trace ();
}
