/* Allocate and free in the arena, through the calling thread's cache.

   The common paths take no lock.  A block goes to the batch of the thread
   that frees it, and from the quarantine back to its span, so it does not
   matter which thread allocated it or whether that one still runs.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "heap/cache.h"

#include "heap/guard.h"
#include "heap/quarantine.h"
#include "process/threads.h"

/* The processor fetches the rest of a longer slot by itself.  */
#define MOST_WARMED 640

struct zzan_cache
{
  struct zzan_batch *batch;
  struct zzan_lease leases[ZZAN_CLASSES];
};

_Static_assert (sizeof (struct zzan_cache) <= ZZAN_METADATA_PAGE,
		"a cache fits a metadata page");

/* For the threads that could not get their own.  */
static struct zzan_cache shared_cache;

static size_t lone_bytes, allocations;

/* Give the calling thread a cache and return it, or else lock and return
   the shared one.  */

static struct zzan_cache * __attribute__ ((noinline))
find_cache (void)
{
  struct zzan_cache *cache = zzan_self ? zzan_take_metadata () : NULL;
  if (cache)
    {
      zzan_memset (cache, 0, sizeof *cache);
      return zzan_self->heap_cache = cache;
    }
  zzan_lock (ZZAN_SHARED_CACHE_LOCK);
  return &shared_cache;
}

static inline struct zzan_cache *
open_cache (void)
{
  return (LIKELY (zzan_self && zzan_self->heap_cache) ? zzan_self->heap_cache
	  : find_cache ());
}

static inline void
close_cache (const struct zzan_cache *cache)
{
  if (UNLIKELY (cache == &shared_cache))
    zzan_unlock (ZZAN_SHARED_CACHE_LOCK);
}

/* Start to fetch the next slot of LEASE, which is in SPAN.  The quarantine
   is larger than the processor's caches, so the slot is in none.  */

static inline void
warm_next_slot (const struct zzan_span *span, const struct zzan_lease *lease)
{
  if (!lease->mask)
    return;
  size_t slot = lease->base + __builtin_ctzl (lease->mask);
  uintptr_t start = span->first + slot * span->stride;
  size_t bytes = min_size (span->stride, MOST_WARMED);
  for (size_t i = 0; i < bytes + ZZAN_MIN_GAP + ZZAN_CACHE_LINE;
       i += 4 * ZZAN_CACHE_LINE)
#pragma GCC unroll 4
    for (size_t line = 0; line < 4 * ZZAN_CACHE_LINE; line += ZZAN_CACHE_LINE)
      __builtin_prefetch ((void *) (start - ZZAN_MIN_GAP + i + line), 1);

  size_t number = zzan_slot_number (span, slot);
  __builtin_prefetch ((union zzan_record *) zzan_arena.records.start
		      + number, 1);
  if (zzan_arena.histories.mapped)
    __builtin_prefetch ((struct zzan_history *) zzan_arena.histories.start
			+ number, 1);
}

/* Set *SLOT to a vacant one of SIZE_CLASS and return its span, or return
   null.  */

static inline struct zzan_span *
take_slot (size_t size_class, size_t *slot)
{
  struct zzan_cache *cache = open_cache ();
  struct zzan_lease *lease = &cache->leases[size_class];
  struct zzan_span *span = NULL;
  if (LIKELY (lease->mask) || zzan_lease (size_class, lease))
    {
      span = zzan_span_at (lease->unit);
      *slot = lease->base + __builtin_ctzl (lease->mask);
      lease->mask &= lease->mask - 1;
      warm_next_slot (span, lease);
    }
  close_cache (cache);
  return span;
}

bool
zzan_cache_allocate (struct zzan_request request, struct zzan_block *block)
{
  size_t size = request.size, slot = 0;
  size_t room = size + zzan_alignment_slack (request.record);
  struct zzan_span *span;
  if (LIKELY (room <= ZZAN_MAX_CLASSED))
    span = take_slot (zzan_class_of (room), &slot);
  else if ((span = zzan_take_lone_span (room)))
    __atomic_add_fetch (&lone_bytes, size, __ATOMIC_RELAXED);
  if (UNLIKELY (!span))
    return false;
  if (UNLIKELY (zzan_options.stats))
    __atomic_add_fetch (&allocations, 1, __ATOMIC_RELAXED);

  zzan_slot_block (span, slot, size, request.record, block);
  zzan_write_block (block->start, request);
  return true;
}

void
zzan_cache_retire (const struct zzan_span *span,
		   const struct zzan_block *block)
{
  zzan_fill_freed (block->start, block->size);
  if (UNLIKELY (span->size_class == ZZAN_CLASSES))
    __atomic_sub_fetch (&lone_bytes, block->size, __ATOMIC_RELAXED);

  struct zzan_slot slot = {
    zzan_span_number (span), block->number - zzan_slot_number (span, 0),
    span->size_class
  };
  struct zzan_cache *cache = open_cache ();
  if (UNLIKELY (!cache->batch) && !(cache->batch = zzan_new_batch ()))
    zzan_vacate (&slot, 1);
  else if (UNLIKELY (zzan_add_to_batch (cache->batch, slot, span->stride)))
    {
      zzan_quarantine (cache->batch);
      cache->batch = NULL;
    }
  close_cache (cache);
}

/* Give back the leases of CACHE, and queue its batch.  */

static void
flush (struct zzan_cache *cache)
{
  for (size_t size_class = 0; size_class < ZZAN_CLASSES; size_class++)
    zzan_end_lease (size_class, &cache->leases[size_class]);
  if (cache->batch)
    zzan_quarantine (cache->batch);
  cache->batch = NULL;
}

void
zzan_cache_flush_own (void)
{
  if (zzan_self && zzan_self->heap_cache)
    flush (zzan_self->heap_cache);
}

void
zzan_cache_flush (void)
{
  zzan_cache_flush_own ();
  zzan_lock (ZZAN_SHARED_CACHE_LOCK);
  flush (&shared_cache);
  zzan_unlock (ZZAN_SHARED_CACHE_LOCK);
}

size_t
zzan_cache_allocations (void)
{
  return __atomic_load_n (&allocations, __ATOMIC_RELAXED);
}

size_t
zzan_lone_bytes (void)
{
  return __atomic_load_n (&lone_bytes, __ATOMIC_RELAXED);
}
