/* The quarantine, where the arena's freed blocks wait before reuse.

   Each thread gathers its frees in a batch, and batches pass through one
   queue in order.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_HEAP_QUARANTINE_H
#define ZZAN_HEAP_QUARANTINE_H

#include "heap/classes.h"

/* The unit in which the heap allocates its own bookkeeping: a batch, or a
   thread's cache.  It has nothing to do with the kernel's pages.  */
#define ZZAN_METADATA_PAGE ((size_t) 4096)

struct zzan_batch
{
  struct zzan_batch *next;
  size_t count;
  ptrdiff_t allowance;		/* The bytes that it may still take.  */
  struct zzan_slot slots[ZZAN_METADATA_PAGE / sizeof (struct zzan_slot) - 3];
};

/* Set the quarantine's size, once the heap has a base.  */
void zzan_quarantine_start (void);

/* Return a metadata page, not cleared, or null; and give PAGE back.  */
void *zzan_take_metadata (void);
void zzan_give_metadata (void *page);

/* Return an empty batch, or null.  */
struct zzan_batch *zzan_new_batch (void);

/* Return true if a slot of SIZE bytes is the last that BATCH may take.  */

static inline bool
zzan_fills_batch_p (const struct zzan_batch *batch, size_t size)
{
  return (batch->allowance <= (ptrdiff_t) size
	  || batch->count == ARRAY_SIZE (batch->slots) - 1);
}

/* Add SLOT, which has SIZE bytes, to BATCH.  */

static inline void
zzan_add_to_batch (struct zzan_batch *batch, struct zzan_slot slot,
		   size_t size)
{
  batch->slots[batch->count++] = slot;
  batch->allowance -= size;
}

/* Queue BATCH, and release the oldest batches that no longer fit.  */
void zzan_quarantine (struct zzan_batch *batch);

/* Release every queued batch.  */
void zzan_drain_quarantine (void);

/* Return the bytes that are queued, and the most that may be.  */
size_t zzan_quarantine_bytes (void);
size_t zzan_quarantine_limit (void);

#endif /* ZZAN_HEAP_QUARANTINE_H */
