/* Mark the blocks that memory points to, and those that they point to.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "leaks/marker.h"

#include "base/array.h"
#include "base/kernel.h"
#include "base/proc.h"
#include "base/real.h"
#include "base/vector.h"
#include "heap/allocate.h"
#include "leaks/hints.h"
#include "leaks/keep.h"
#include "leaks/lists.h"
#include "poison/poison.h"

/* Pointers are followed in batches, which are sorted into so many buckets.
   Some blocks are on their way into the cache while one is scanned.  */
#define LARGEST_BATCH (256 * KIB)
#define BUCKETS ((size_t) 512)
#define PREFETCHED 16

/* A sweep for lists is worth its cost once they have taken this many steps, and
   one for every so many records.  A search with a goal from the start makes
   none: it is one of many, and a signal handler may grow the heap under it.  */
#define LEAST_PATIENCE 2048
#define RECORDS_PER_STEP 64

/* The bytes that are tested at once for a pointer.  */
#define STRETCH 128

/* A block of this size may be mostly untouched, as when an input gave the size.
   To read such pages would fault each in.  */
#define SPARSE_SIZE (4 * MIB)

/* These keep their pages from one marker to the next, so that a fork server's
   children map nothing.  */
static struct zzan_array marks;
static struct zzan_array small_blocks, large_blocks;	/* To be scanned.  */
static struct zzan_array batch;

static uint8_t last_mark;

bool zzan_guard_pages_seen;

static const char out_of_memory[] = "out of memory";

bool
zzan_prepare_markers (void)
{
  return (zzan_array_reserve (&marks, 1) && zzan_array_reserve (&batch, 1)
	  && zzan_array_reserve (&small_blocks, 1)
	  && zzan_array_reserve (&large_blocks, 1));
}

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

  *marker = (struct zzan_marker) { .goal = goal, .records = total };
  marker->patience = (zzan_options.under_fuzzer || goal != SIZE_MAX ? SIZE_MAX
		      : max_size (LEAST_PATIENCE, total / RECORDS_PER_STEP));
  marker->first_mark = marker->mark = ++last_mark;
  small_blocks.count = large_blocks.count = 0;
  if (!zzan_prepare_markers () || !zzan_array_reserve (&marks, total))
    {
      marker->failure = out_of_memory;
      return;
    }
  marks.count = max_size (marks.count, total);
  for (size_t area = 0; area < ZZAN_AREAS; area++)
    marker->marks[area] = (uint8_t *) marks.elements + offsets[area];
}

bool
zzan_mark (struct zzan_marker *marker, uintptr_t pointer)
{
  struct zzan_block block;
  if (!zzan_find_kept (pointer, &block))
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
  zzan_mark (data, word);
}

/* Have MARKER mark the blocks that the poisoned words in RANGE pointed to.  */

static inline void
scan_poison (struct zzan_marker *marker, struct zzan_range range)
{
  if (UNLIKELY (zzan_poison_exists) && zzan_options.use_poisoned)
    zzan_visit_hidden_words (range, scan_hidden, marker);
}

/* Call TAKE with MARKER for each word in RANGE that may point to a block.  It
   returns true if that has marked one.  */

static ALWAYS_INLINE void
scan_with (struct zzan_marker *marker, struct zzan_range range,
	   bool (*take) (struct zzan_marker *, uintptr_t))
{
  uintptr_t base = zzan_heap_base;
  size_t step = zzan_options.use_unaligned ? 1 : sizeof (uintptr_t);
  for (uintptr_t place = align_up (range.low, step);
       place + sizeof (uintptr_t) <= range.high; place += step)
    {
      uintptr_t word = *(const zzan_any_word *) place;
      if (UNLIKELY (word - base < ZZAN_AREAS * ZZAN_AREA) && take (marker, word)
	  && marker->hinted)
	zzan_add_hint (marker->hinted, place);
    }
}

/* Return false if the STRETCH bytes at START, which is aligned, hold no pointer
   to the heap.  This looks at halves of words, as every processor can.  */

static inline bool
may_point_p (uintptr_t start)
{
  typedef uint32_t halves __attribute__ ((vector_size (16), may_alias));
  uint32_t lowest = zzan_heap_base >> 32, span = ZZAN_AREAS * ZZAN_AREA >> 32;
  zzan_vector near = { 0 };
#pragma GCC unroll 8
  for (size_t i = 0; i < STRETCH / sizeof (halves); i++)
    near |= (zzan_vector) (((const halves *) start)[i] - lowest <= span);
  return zzan_lane_bits (near);
}

void
zzan_scan (struct zzan_range range, void *data)
{
  if (zzan_marker_done_p (data))
    return;

  /* Pointers are sparse in most roots.  */
  struct zzan_marker *marker = data;
  marker->scanned += range.high - range.low;
  uintptr_t low = range.low;
  if (!zzan_options.use_unaligned)
    for (uintptr_t place = align_up (low, STRETCH);
	 place + STRETCH <= range.high; place += STRETCH)
      if (!may_point_p (place))
	{
	  if (low < place)
	    scan_with (marker, (struct zzan_range) { low, place }, zzan_mark);
	  low = place + STRETCH;
	}
  scan_with (marker, (struct zzan_range) { low, range.high }, zzan_mark);
  scan_poison (marker, range);
}

/* Have MARKER scan RANGE a page at a time, until it is done.  If WARY, pass
   over the pages that cannot be read.  */

static void
scan_pages (struct zzan_marker *marker, struct zzan_range range, bool wary)
{
  /* An unaligned pointer may straddle two pages.  */
  size_t overlap = 0;
  for (uintptr_t low = range.low, high;
       low < range.high && !zzan_marker_done_p (marker); low = high)
    {
      uintptr_t page = align_down (low, ZZAN_KERNEL_PAGE);
      high = min_size (page + ZZAN_KERNEL_PAGE, range.high);
      bool readable = !wary || zzan_readable_p (page);
      if (readable)
	zzan_scan ((struct zzan_range) { max_size (low - overlap, range.low),
					 high }, marker);
      overlap = readable ? sizeof (uintptr_t) - 1 : 0;
    }
}

void
zzan_scan_readable (struct zzan_range range, void *data)
{
  scan_pages (data, range, true);
}

void
zzan_scan_unguarded (struct zzan_range range, void *data)
{
  scan_pages (data, range, !zzan_options.under_fuzzer || zzan_guard_pages_seen);
}

void
zzan_scan_block (struct zzan_marker *marker, struct zzan_range block)
{
  marker->source = block.low;
  if (block.high - block.low < ZZAN_KERNEL_PAGE)
    zzan_scan (block, marker);
  else if (block.high - block.low < SPARSE_SIZE)
    zzan_scan_unguarded (block, marker);
  else if (!zzan_marker_done_p (marker))
    zzan_visit_touched (block, zzan_scan_unguarded, marker);
  marker->source = 0;
}

/* Copy COUNT pointers from FROM to TO, roughly in order.  */

static void __attribute__ ((noinline))
copy_in_order (uintptr_t *to, const uintptr_t *from, size_t count)
{
  unsigned shift = 0;
  while (BUCKETS << shift < max_size (zzan_arena.extent, 16 * MIB))
    shift++;

  uint32_t starts[BUCKETS + 1];
  zzan_memset (starts, 0, sizeof starts);
  for (size_t i = 0; i < count; i++)
    starts[(from[i] >> shift) % BUCKETS + 1]++;
  for (size_t i = 0; i < BUCKETS; i++)
    starts[i + 1] += starts[i];
  for (size_t i = 0; i < count; i++)
    to[starts[(from[i] >> shift) % BUCKETS]++] = from[i];
}

/* Add POINTER to the batch of MARKER.  That marks nothing, so return false.  */

static inline bool
add_to_batch (struct zzan_marker *marker, uintptr_t pointer)
{
  uintptr_t *place = zzan_array_append (&batch, sizeof *place);
  if (LIKELY (place))
    *place = pointer;
  else
    marker->failure = out_of_memory;
  return false;
}

/* Have MARKER gather a batch of pointers from the small blocks that are
   waiting, and then mark by them in order.  In any other order, each block of a
   large heap would miss the caches and the TLB, and so would its record.  */

static void
follow_batch (struct zzan_marker *marker)
{
  batch.count = 0;
  while (small_blocks.count && batch.count < LARGEST_BATCH)
    {
      const struct zzan_range *waiting = small_blocks.elements;
      size_t last = --small_blocks.count;
      struct zzan_range block = waiting[last];
      if (last >= PREFETCHED)
	__builtin_prefetch ((const void *) waiting[last - PREFETCHED].low);
      marker->scanned += block.high - block.low;
      scan_with (marker, block, add_to_batch);
      scan_poison (marker, block);
    }

  size_t count = batch.count;
  bool sort = (count > BUCKETS
	       && zzan_array_reserve (&batch, 2 * count * sizeof (uintptr_t)));
  uintptr_t *pointers = batch.elements;
  if (sort)
    {
      copy_in_order (pointers + count, pointers, count);
      pointers += count;
    }
  for (size_t i = 0; i < count; i++)
    {
      /* In a list, the block is the next to be scanned.  Have it come while
	 its record does.  */
      if (count < PREFETCHED)
	__builtin_prefetch ((const void *) pointers[i]);
      zzan_mark (marker, pointers[i]);
    }
}

void
zzan_follow (struct zzan_marker *marker, enum zzan_extent extent)
{
  size_t steps = 0;
  while (!zzan_marker_done_p (marker))
    if (small_blocks.count)
      {
	/* So few blocks at a time are the fronts of lists.  */
	if (small_blocks.count < PREFETCHED
	    && UNLIKELY (++steps > marker->patience))
	  {
	    zzan_mark_lists (marker, &small_blocks);
	    marker->patience *= 4;
	  }
	follow_batch (marker);
      }
    else if (extent == ZZAN_ALL_BLOCKS && large_blocks.count)
      zzan_scan_block (marker, ((const struct zzan_range *)
				large_blocks.elements)[--large_blocks.count]);
    else
      break;
}

void
zzan_start_on_leaks (struct zzan_marker *marker)
{
  marker->mark = ++last_mark;
}

enum zzan_reach
zzan_reach_of (const struct zzan_marker *marker, const struct zzan_block *block)
{
  uint8_t byte = *zzan_mark_byte (marker, block);
  return (byte < marker->first_mark ? ZZAN_DIRECT
	  : byte == marker->first_mark ? ZZAN_REACHED : ZZAN_INDIRECT);
}
