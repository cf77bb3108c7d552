/* Allocate and free in the arena, through the calling thread's cache.

   The common paths take no lock.  A block goes to the batch of the thread
   that frees it, and from the quarantine back to its span, so it does not
   matter which thread allocated it or whether that one still runs.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "heap/cache.h"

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
  return zzan_own_cache () ? : find_cache ();
}

static inline void
close_cache (const struct zzan_cache *cache)
{
  if (UNLIKELY (cache == &shared_cache))
    zzan_unlock (ZZAN_SHARED_CACHE_LOCK);
}

/* Describe in *BLOCK a vacant slot of SIZE_CLASS, for REQUEST.  Return false
   if there is none.  */

static bool
take_slot (size_t size_class, struct zzan_request request,
	   struct zzan_block *block)
{
  struct zzan_cache *cache = open_cache ();
  struct zzan_lease *lease = &cache->leases[size_class];
  bool found = lease->mask || zzan_lease (size_class, lease);
  if (found)
    zzan_take_leased (lease, request, block);
  close_cache (cache);
  return found;
}

/* Likewise for a span to itself, of ROOM bytes.  */

static bool
take_lone_slot (size_t room, struct zzan_request request,
		struct zzan_block *block)
{
  const struct zzan_span *span = zzan_take_lone_span (room);
  if (!span)
    return false;
  __atomic_add_fetch (&lone_bytes, request.size, __ATOMIC_RELAXED);
  zzan_slot_block (span->first, zzan_slot_number (span, 0), request.size,
		   request.record, block);
  return true;
}

bool
zzan_cache_allocate (struct zzan_request request, struct zzan_block *block)
{
  size_t room = request.size + zzan_alignment_slack (request.record);
  if (!(room <= ZZAN_MAX_CLASSED
	? take_slot (zzan_class_of (room), request, block)
	: take_lone_slot (room, request, block)))
    return false;
  if (UNLIKELY (zzan_options.stats))
    __atomic_add_fetch (&allocations, 1, __ATOMIC_RELAXED);
  zzan_write_block (block->start, request);
  return true;
}

void
zzan_cache_retire_slowly (struct zzan_slot slot, size_t size)
{
  if (slot.size_class == ZZAN_CLASSES)
    __atomic_sub_fetch (&lone_bytes, size, __ATOMIC_RELAXED);

  struct zzan_cache *cache = open_cache ();
  if (!cache->batch && !(cache->batch = zzan_new_batch ()))
    zzan_vacate (&slot, 1);
  else
    {
      size_t stride = zzan_span_at (slot.unit)->stride;
      bool full = zzan_fills_batch_p (cache->batch, stride);
      zzan_add_to_batch (cache->batch, slot, stride);
      if (full)
	{
	  zzan_quarantine (cache->batch);
	  cache->batch = NULL;
	}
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
  if (zzan_own_cache ())
    flush (zzan_own_cache ());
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
