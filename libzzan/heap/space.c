/* The heap's address space, its tables and its locks.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "heap/space.h"

#include <sys/personality.h>

#include "base/kernel.h"
#include "base/token.h"
#include "process/options.h"

/* A smaller REZZAN_POOL_SIZE would leave no room for the arena's spans.  */
#define SMALLEST_HEAP_LIMIT (4 * MIB)

/* The range over which REZZAN_RANDOMIZE_HEAP moves the base.  */
#define MOST_SHIFT (4096 * GIB)

uintptr_t zzan_heap_base = ZZAN_NO_BASE;

static size_t mapped_bytes, peak_mapped_bytes;

static struct
{
  pthread_mutex_t mutex;
} __attribute__ ((aligned (ZZAN_CACHE_LINE))) locks[ZZAN_LOCKS];

_Static_assert (PTHREAD_MUTEX_TIMED_NP == 0, "zeros are an unlocked mutex");

/* How many calls of zzan_lock_heap this thread has yet to undo.  */
static ZZAN_THREAD_LOCAL unsigned holding_all;

/* Return how far to move the heap from its usual place.  A fuzzer's runs stay
   put, and so do those of a debugger, which turns randomization off.  */

static size_t
random_shift (void)
{
  if (!zzan_options.randomize_heap || zzan_options.under_fuzzer
      || zzan_syscall (SYS_personality, UINT32_MAX) & ADDR_NO_RANDOMIZE)
    return 0;
  return align_down (zzan_random_word () % MOST_SHIFT, ZZAN_HUGE_PAGE);
}

uintptr_t
zzan_claim_space (size_t size, size_t low, size_t high)
{
  static const uintptr_t choices[] = ZZAN_HEAP_PLACES;
  size_t shift = random_shift ();
  for (size_t i = 0; i < ARRAY_SIZE (choices); i++)
    {
      uintptr_t base = choices[i] + shift;
      if (zzan_map_at (base, size, false) != ZZAN_MAPPED)
	continue;
      if (zzan_reserve_at (base + low, high - low))
	{
	  mapped_bytes = peak_mapped_bytes = size + high - low;
	  return base;
	}
      zzan_unmap (base, size);
    }
  return ZZAN_NO_BASE;
}

/* Return the limit that REZZAN_POOL_SIZE sets, or SIZE_MAX.  */

static size_t
heap_limit (void)
{
  return (zzan_options.pool_size
	  ? max_size (zzan_options.pool_size, SMALLEST_HEAP_LIMIT) : SIZE_MAX);
}

/* Note that TOTAL bytes are mapped.  */

static void
note_peak (size_t total)
{
  if (total > zzan_peak_mapped_bytes ())
    __atomic_store_n (&peak_mapped_bytes, total, __ATOMIC_RELAXED);
}

void
zzan_count_blocks (ptrdiff_t size)
{
  note_peak (__atomic_add_fetch (&mapped_bytes, size, __ATOMIC_RELAXED));
}

enum zzan_mapped
zzan_map_blocks (uintptr_t start, size_t size, bool populate)
{
  size_t total = __atomic_add_fetch (&mapped_bytes, size, __ATOMIC_RELAXED);
  enum zzan_mapped result = (total > heap_limit () ? ZZAN_NO_MEMORY
			     : zzan_map_at (start, size, populate));
  if (result != ZZAN_MAPPED)
    __atomic_sub_fetch (&mapped_bytes, size, __ATOMIC_RELAXED);
  else
    note_peak (total);
  return result;
}

bool
zzan_unmap_blocks (uintptr_t start, size_t size)
{
  if (!zzan_unmap (start, size))
    return false;
  __atomic_sub_fetch (&mapped_bytes, size, __ATOMIC_RELAXED);
  return true;
}

size_t
zzan_mapped_bytes (void)
{
  return __atomic_load_n (&mapped_bytes, __ATOMIC_RELAXED);
}

size_t
zzan_peak_mapped_bytes (void)
{
  return __atomic_load_n (&peak_mapped_bytes, __ATOMIC_RELAXED);
}

size_t
zzan_memory_limit (void)
{
  return min_size (zzan_address_space_limit (), heap_limit ());
}

/* The slow path of zzan_reach.  */

bool
zzan_grow_table (struct zzan_table *table, size_t size)
{
  size = align_up (size, 64 * KIB);
  zzan_lock (ZZAN_TABLE_LOCK);
  if (size > table->mapped
      && zzan_map_at (table->start + table->mapped, size - table->mapped,
		      false) == ZZAN_MAPPED)
    __atomic_store_n (&table->mapped, size, __ATOMIC_RELEASE);
  zzan_unlock (ZZAN_TABLE_LOCK);
  return zzan_table_has_p (table, size);
}

/* Take LOCK in a process that has threads.  Another library's fork handler
   may allocate while this thread holds every lock.  */

void
zzan_lock_threaded (enum zzan_lock lock)
{
  if (!holding_all)
    pthread_mutex_lock (&locks[lock].mutex);
}

void
zzan_unlock_threaded (enum zzan_lock lock)
{
  if (!holding_all)
    pthread_mutex_unlock (&locks[lock].mutex);
}

void
zzan_lock_heap (void)
{
  if (__libc_single_threaded)
    return;
  for (int lock = 0; lock < ZZAN_LOCKS; lock++)
    zzan_lock_threaded (lock);
  holding_all++;
}

void
zzan_unlock_heap (void)
{
  if (!holding_all)
    return;
  holding_all--;
  for (int lock = 0; lock < ZZAN_LOCKS; lock++)
    zzan_unlock_threaded (lock);
}
