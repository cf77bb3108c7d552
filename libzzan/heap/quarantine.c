/* The quarantine, where the arena's freed blocks wait before reuse.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "heap/quarantine.h"

/* A batch is full at this many bytes, so that an idle thread holds few.  */
#define BATCH_BYTES (256 * KIB)

/* Under a limit on memory, the quarantine takes at most this part, since
   the program's own calls of mmap cannot make it give way.  */
#define PART_OF_LIMIT 8

_Static_assert (sizeof (struct zzan_batch) == ZZAN_METADATA_PAGE,
		"a batch fills a metadata page");
_Static_assert (ZZAN_METADATA_PAGE / sizeof (struct zzan_slot)
		<= ZZAN_MAX_VACATED, "a batch is vacated at once");

static struct zzan_table pages;
static size_t pages_used;
static struct zzan_batch *spare_pages;

static struct zzan_batch *oldest, *newest;
static size_t queued, limit;

void
zzan_quarantine_start (void)
{
  pages.start = zzan_heap_base + ZZAN_METADATA_PAGES;
  limit = min_size (zzan_options.quarantine_size,
		    zzan_memory_limit () / PART_OF_LIMIT);
}

void *
zzan_take_metadata (void)
{
  zzan_lock (ZZAN_QUARANTINE_LOCK);
  struct zzan_batch *page = spare_pages;
  if (page)
    spare_pages = page->next;
  else if (zzan_reach (&pages, pages_used + ZZAN_METADATA_PAGE))
    {
      page = (struct zzan_batch *) (pages.start + pages_used);
      pages_used += ZZAN_METADATA_PAGE;
    }
  zzan_unlock (ZZAN_QUARANTINE_LOCK);
  return page;
}

void
zzan_give_metadata (void *page)
{
  zzan_lock (ZZAN_QUARANTINE_LOCK);
  ((struct zzan_batch *) page)->next = spare_pages;
  spare_pages = page;
  zzan_unlock (ZZAN_QUARANTINE_LOCK);
}

/* Return the allowance of an empty batch.  */

static ptrdiff_t
full_allowance (void)
{
  return min_size (BATCH_BYTES, limit / 4);
}

/* Return the bytes that BATCH counts for.  That includes its own page,
   or threads that free little and exit would pile up batches without limit.  */

static size_t
weight (const struct zzan_batch *batch)
{
  return full_allowance () - batch->allowance + ZZAN_METADATA_PAGE;
}

struct zzan_batch *
zzan_new_batch (void)
{
  struct zzan_batch *batch = zzan_take_metadata ();
  if (batch)
    {
      batch->next = NULL;
      batch->count = 0;
      batch->allowance = full_allowance ();
    }
  return batch;
}

/* Queue BATCH, unless it is null.  Then release the oldest batches until
   at most KEEP bytes are left.  */

static void
advance (struct zzan_batch *batch, size_t keep)
{
  zzan_lock (ZZAN_QUARANTINE_LOCK);
  if (batch)
    {
      *(oldest ? &newest->next : &oldest) = batch;
      newest = batch;
      queued += weight (batch);
    }
  struct zzan_batch *released = oldest;
  size_t count = 0;
  for (; queued > keep; oldest = oldest->next, count++)
    queued -= weight (oldest);
  zzan_unlock (ZZAN_QUARANTINE_LOCK);

  while (count--)
    {
      struct zzan_batch *next = released->next;
      zzan_vacate (released->slots, released->count);
      zzan_give_metadata (released);
      released = next;
    }
}

void
zzan_quarantine (struct zzan_batch *batch)
{
  advance (batch, limit);
}

void
zzan_drain_quarantine (void)
{
  advance (NULL, 0);
}

size_t
zzan_quarantine_bytes (void)
{
  return __atomic_load_n (&queued, __ATOMIC_RELAXED);
}

size_t
zzan_quarantine_limit (void)
{
  return limit;
}
