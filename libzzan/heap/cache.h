/* Allocate and free in the arena, through the calling thread's cache.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_HEAP_CACHE_H
#define ZZAN_HEAP_CACHE_H

#include "heap/arena.h"

/* Make a guarded *BLOCK for REQUEST, which with its alignment's slack is at
   most ZZAN_MAX_SHARED.  Return false if out of memory.  The caller writes the
   record.  */
bool zzan_cache_allocate (struct zzan_request request,
			  struct zzan_block *block);

/* Poison and quarantine BLOCK, in SPAN, which was just freed.  */
void zzan_cache_retire (const struct zzan_span *span,
			const struct zzan_block *block);

/* Give back the calling thread's leases, and queue its batch.  */
void zzan_cache_flush_own (void);

/* Likewise for the cache that threads share too.  */
void zzan_cache_flush (void);

/* Return the bytes of the live blocks that have a span to themselves.  */
size_t zzan_lone_bytes (void);

/* Return the number of blocks ever allocated here, if stats=1.  */
size_t zzan_cache_allocations (void);

#endif /* ZZAN_HEAP_CACHE_H */
