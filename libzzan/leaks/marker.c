/* Mark the blocks that memory points to, and those that they point to.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "leaks/marker.h"

#include "base/array.h"
#include "base/kernel.h"
#include "base/real.h"
#include "heap/allocate.h"
#include "heap/locate.h"
#include "leaks/hints.h"
#include "poison/poison.h"

/* So many small blocks are on their way into the cache at once.  */
#define PREFETCHED 8

typedef uintptr_t loose_word __attribute__ ((aligned (1), may_alias));

/* These keep their pages from one marker to the next, so that a fork server's
   children map nothing.  */
static struct zzan_array marks;
static struct zzan_array small_blocks, large_blocks;	/* Yet to be scanned.  */

static uint8_t last_mark;

static const char out_of_memory[] = "out of memory";

void
zzan_start_marker (struct zzan_marker *marker, size_t goal)
{
  size_t offsets[ZZAN_AREAS], total = 0;
  for (size_t area = 0; area < ZZAN_AREAS; area++)
    {
      offsets[area] = total;
      total += zzan_heap_records (area);
    }
  if (last_mark > UINT8_MAX - 2)
    {
      zzan_memset (marks.elements, 0, marks.count);
      last_mark = 0;
    }

  *marker = (struct zzan_marker) { .goal = goal };
  marker->first_mark = marker->mark = last_mark + 1;
  last_mark += 2;
  small_blocks.count = large_blocks.count = 0;
  if (!zzan_array_reserve (&marks, total + 1)
      || !zzan_array_reserve (&small_blocks, 1)
      || !zzan_array_reserve (&large_blocks, 1))
    {
      marker->failure = out_of_memory;
      return;
    }
  marks.count = max_size (marks.count, total);
  for (size_t area = 0; area < ZZAN_AREAS; area++)
    marker->marks[area] = (uint8_t *) marks.elements + offsets[area];
}

/* Return true if a pointer to the end of BLOCK, which is live with RECORD,
   keeps it.  That is where an empty block starts, and an empty array from
   `new []' after its count of elements.  */

static bool
kept_by_end_p (const struct zzan_block *block, union zzan_record record)
{
  size_t size = block->size;
  return (size == 0
	  || (record.family == ZZAN_NEW_ARRAY && size % sizeof (size_t) == 0
	      && size <= max_size (ZZAN_ALIGN, (size_t) 1 << record.align_log)
	      && ((const size_t *) (block->start + size))[-1] == 0));
}

/* Have MARKER mark the block that POINTER keeps, and return true, if there is
   one that is not marked.  */

static bool
mark (struct zzan_marker *marker, uintptr_t pointer)
{
  struct zzan_block block;
  struct zzan_span *span;
  if (!zzan_locate (pointer, &block, &span))
    return false;
  union zzan_record record = zzan_read_record (block.record);
  size_t offset = pointer - block.start;
  if (record.state != ZZAN_LIVE || record.exempt || offset > block.size
      || (offset == block.size && !kept_by_end_p (&block, record)))
    return false;

  uint8_t *byte = &marker->marks[zzan_area_of (pointer)][block.number];
  if (*byte >= marker->first_mark || block.start == marker->source)
    return false;
  *byte = marker->mark;
  marker->marked++;

  struct zzan_range *pending
    = zzan_array_append (block.size < ZZAN_KERNEL_PAGE ? &small_blocks
			 : &large_blocks, sizeof *pending);
  if (LIKELY (pending))
    *pending = zzan_block_range (&block);
  else
    marker->failure = out_of_memory;
  return true;
}

/* Offer WORD, which poison hides, to the marker at DATA.  */

static void
scan_hidden (uint64_t word, void *data)
{
  mark (data, word);
}

void
zzan_scan (struct zzan_range range, void *data)
{
  struct zzan_marker *marker = data;
  if (zzan_marker_done_p (marker))
    return;

  marker->scanned += range.high - range.low;
  uintptr_t base = zzan_heap_base;
  size_t step = zzan_options.use_unaligned ? 1 : sizeof (uintptr_t);
  for (uintptr_t place = align_up (range.low, step);
       place + sizeof (uintptr_t) <= range.high; place += step)
    {
      uintptr_t word = *(const loose_word *) place;
      if (UNLIKELY (word - base < ZZAN_AREAS * ZZAN_AREA) && mark (marker, word)
	  && marker->hinted)
	zzan_add_hint (marker->hinted, place);
    }
  if (UNLIKELY (zzan_poison_exists) && zzan_options.use_poisoned)
    zzan_visit_hidden_words (range, scan_hidden, marker);
}

void
zzan_scan_readable (struct zzan_range range, void *data)
{
  /* An unaligned pointer may straddle two pages.  */
  size_t overlap = 0;
  for (uintptr_t low = range.low, high;
       low < range.high && !zzan_marker_done_p (data); low = high)
    {
      uintptr_t page = align_down (low, ZZAN_KERNEL_PAGE);
      high = min_size (page + ZZAN_KERNEL_PAGE, range.high);
      bool readable = zzan_readable_p (page);
      if (readable)
	zzan_scan ((struct zzan_range) { max_size (low - overlap, range.low),
					 high }, data);
      overlap = readable ? sizeof (uintptr_t) - 1 : 0;
    }
}

void
zzan_scan_block (struct zzan_marker *marker, struct zzan_range block)
{
  marker->source = block.low;
  if (block.high - block.low < ZZAN_KERNEL_PAGE)
    zzan_scan (block, marker);
  else
    zzan_scan_readable (block, marker);
  marker->source = 0;
}

/* Remove the last of BLOCKS, and return it.  */

static inline struct zzan_range
pop (struct zzan_array *blocks)
{
  return ((struct zzan_range *) blocks->elements)[--blocks->count];
}

/* Have MARKER scan small blocks until none is left.  Each waits a while in a
   ring, for the processor to fetch it.  */

static void
follow_small (struct zzan_marker *marker)
{
  struct zzan_range ring[PREFETCHED];
  size_t added = 0, scanned = 0;
  while (!zzan_marker_done_p (marker))
    if (small_blocks.count && added - scanned < PREFETCHED)
      {
	struct zzan_range block = pop (&small_blocks);
	__builtin_prefetch ((const void *) block.low);
	ring[added++ % PREFETCHED] = block;
      }
    else if (scanned < added)
      zzan_scan (ring[scanned++ % PREFETCHED], marker);
    else
      break;
}

void
zzan_follow (struct zzan_marker *marker, enum zzan_extent extent)
{
  follow_small (marker);
  while (extent == ZZAN_ALL_BLOCKS && large_blocks.count
	 && !zzan_marker_done_p (marker))
    {
      zzan_scan_block (marker, pop (&large_blocks));
      follow_small (marker);
    }
}

void
zzan_start_on_leaks (struct zzan_marker *marker)
{
  marker->mark = marker->first_mark + 1;
}

enum zzan_reach
zzan_reach_of (const struct zzan_marker *marker, const struct zzan_block *block)
{
  uint8_t byte = marker->marks[zzan_area_of (block->start)][block->number];
  return (byte < marker->first_mark ? ZZAN_DIRECT
	  : byte == marker->first_mark ? ZZAN_REACHED : ZZAN_INDIRECT);
}
