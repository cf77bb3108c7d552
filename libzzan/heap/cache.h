/* Allocate and free in the arena, through the calling thread's cache.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_HEAP_CACHE_H
#define ZZAN_HEAP_CACHE_H

#include "heap/guard.h"
#include "heap/quarantine.h"
#include "process/threads.h"

/* The processor fetches the rest of a longer slot by itself.  */
#define ZZAN_MOST_WARMED 640

struct zzan_cache
{
  struct zzan_lease leases[ZZAN_CLASSES];
  struct zzan_batch *batch;
};

/* Return the calling thread's cache, or null if it has none yet.  */

static inline struct zzan_cache *
zzan_own_cache (void)
{
  return LIKELY (zzan_self) ? zzan_self->heap_cache : NULL;
}

/* Start to fetch the next slot of LEASE.  The quarantine is larger than the
   processor's caches, so the slot is in none.  */

static ALWAYS_INLINE void
zzan_warm_next_slot (const struct zzan_lease *lease)
{
  if (UNLIKELY (!lease->mask))
    return;
  size_t slot = __builtin_ctzl (lease->mask);
  const char *line = (const char *) lease->start + slot * lease->stride;
  const char *end = line + min_size (lease->stride, ZZAN_MOST_WARMED);
  line -= ZZAN_MIN_GAP;
  do
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++, line += ZZAN_CACHE_LINE)
      __builtin_prefetch (line, 1);
  while (line < end + ZZAN_CACHE_LINE);

  __builtin_prefetch (zzan_arena_record (lease->number + slot), 1);
  if (zzan_arena.histories.mapped)
    __builtin_prefetch ((struct zzan_history *) zzan_arena.histories.start
			+ lease->number + slot, 1);
}

/* Describe in *BLOCK a slot from LEASE, which has one, for REQUEST.  */

static ALWAYS_INLINE void
zzan_take_leased (struct zzan_lease *lease, struct zzan_request request,
		  struct zzan_block *block)
{
  size_t slot = __builtin_ctzl (lease->mask);
  lease->mask &= lease->mask - 1;
  zzan_slot_block (lease->start + slot * lease->stride, lease->number + slot,
		   request.size, request.record, block);
  zzan_warm_next_slot (lease);
}

/* Make a guarded *BLOCK for REQUEST, which with its alignment's slack is at
   most ZZAN_MAX_SHARED.  Return false if out of memory.  The caller writes the
   record.  */
bool zzan_cache_allocate (struct zzan_request request,
			  struct zzan_block *block);

/* Likewise for a REQUEST of at most ZZAN_MAX_CLASSED bytes with no alignment,
   but return false unless a slot is at hand.  This keeps no statistics.  */

static ALWAYS_INLINE bool
zzan_cache_allocate_quickly (struct zzan_request request,
			     struct zzan_block *block)
{
  struct zzan_cache *cache = zzan_own_cache ();
  size_t size_class = zzan_class_of (request.size);
  if (UNLIKELY (!cache || !cache->leases[size_class].mask))
    return false;
  zzan_take_leased (&cache->leases[size_class], request, block);
  zzan_write_block (block->start, request);
  return true;
}

/* The slow path of zzan_cache_retire, for a block of SIZE bytes in SLOT.  */
void zzan_cache_retire_slowly (struct zzan_slot slot, size_t size);

/* Poison and quarantine BLOCK, in SPAN, which was just freed.  */

static ALWAYS_INLINE void
zzan_cache_retire (const struct zzan_span *span, const struct zzan_block *block)
{
  struct zzan_slot slot = {
    zzan_span_number (span), block->number - zzan_slot_number (span, 0),
    span->size_class
  };
  struct zzan_cache *cache = zzan_own_cache ();
  zzan_fill_freed (block->start, block->size);
  if (LIKELY (cache && cache->batch && span->size_class != ZZAN_CLASSES
	      && !zzan_fills_batch_p (cache->batch, span->stride)))
    zzan_add_to_batch (cache->batch, slot, span->stride);
  else
    zzan_cache_retire_slowly (slot, block->size);
}

/* Give back the calling thread's leases, and queue its batch.  */
void zzan_cache_flush_own (void);

/* Likewise for the cache that threads share too.  */
void zzan_cache_flush (void);

/* Return the bytes of the live blocks that have a span to themselves.  */
size_t zzan_lone_bytes (void);

/* Return the number of blocks ever allocated here, if stats=1.  */
size_t zzan_cache_allocations (void);

#endif /* ZZAN_HEAP_CACHE_H */
