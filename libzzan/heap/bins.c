/* Blocks that have a mapping to themselves.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "heap/bins.h"

#include "heap/cells.h"
#include "heap/groups.h"
#include "heap/guard.h"
#include "heap/shelf.h"
#include "heap/spares.h"

/* The cells that a bin takes before it reuses one.  Their entries stay in memory.  */
#define COMPACT_ROUND 4096
#define WIDE_ROUND (2 * MIB)

/* Huge pages save most of a dense block's faults, but make a sparse one
   resident.  So they are used only while the bins hold no more than this.  */
#define MOST_HUGE_BYTES (64 * MIB)

struct zzan_bin zzan_bins[ZZAN_BINS];
static size_t allocations;

bool
zzan_bin_allocate (struct zzan_request request, enum zzan_bin_policy policy,
		   struct zzan_block *block)
{
  size_t size = request.size;
  size_t room = (size + 2 * zzan_redzone (size)
		 + zzan_alignment_slack (request.record));
  size_t bin = 0;
  while (ZZAN_KERNEL_PAGE << bin < room)
    bin++;
  if (bin >= ZZAN_BINS)
    return false;

  size_t round = policy == ZZAN_WIDE ? WIDE_ROUND : COMPACT_ROUND;
  zzan_lock (ZZAN_BIN_LOCK);
  bool placed = zzan_take_cell (bin, size, request.record, round, block);
  allocations += placed;
  zzan_unlock (ZZAN_BIN_LOCK);
  if (!placed)
    return false;

  struct zzan_range pages = zzan_block_pages (block);
  uintptr_t start = pages.low, end = pages.high;
  if (zzan_batched_p (bin))
    zzan_write_block (block->start, request);
  else
    {
      if (zzan_shelf_at (bin, start))
	zzan_memset ((char *) block->start + request.filled, 0,
		     size - request.filled);
      else
	zzan_reuse_pages (start, end - start);
      zzan_write_pages (start, end, block->start, request);
    }

  /* Leave out the ends, which are written, or the kernel would gather each into
     a huge page even if the program never touched the block.  */
  start = align_up (block->start + request.filled, ZZAN_HUGE_PAGE);
  end = align_down (block->start + size, ZZAN_HUGE_PAGE);
  if (policy == ZZAN_FAST && start < end
      && zzan_binned_bytes () <= MOST_HUGE_BYTES)
    zzan_prefer_huge (start, end - start);
  return true;
}

void
zzan_bin_retire (const struct zzan_block *block)
{
  /* The lock keeps the group mapped.  */
  zzan_lock (ZZAN_BIN_LOCK);
  if (!zzan_close_cell (block))
    zzan_fill (block->start,
	       block->start + align_up (min_size (block->size, ZZAN_MAX_SHARED),
					REZZAN_WORD), REZZAN_KIND_FREED);
  zzan_unlock (ZZAN_BIN_LOCK);
}

/* Return the cell at ADDRESS, which is in a bin's area.  */

static size_t
cell_of (uintptr_t address)
{
  return ((zzan_area_offset (address) - ZZAN_BIN_CELLS)
	  / zzan_cell_stride (zzan_bin_of (address)));
}

bool
zzan_bin_locate (uintptr_t address, struct zzan_block *block)
{
  /* The gap after the last block is in a cell that has no entry.  */
  size_t bin = zzan_bin_of (address), cell = cell_of (address);
  return (zzan_read_cell (bin, cell, block)
	  || (address - zzan_cell_start (bin, cell) < zzan_cell_gap (bin)
	      && zzan_read_cell (bin, cell - 1, block)));
}

size_t
zzan_bin_cells (size_t area)
{
  return zzan_bins[area - ZZAN_FIRST_BIN_AREA].reached;
}

size_t
zzan_bin_allocations (void)
{
  return __atomic_load_n (&allocations, __ATOMIC_RELAXED);
}

void
zzan_bin_visit_near (uintptr_t address, zzan_visitor *visit, void *data)
{
  size_t cell = cell_of (address);
  for (size_t i = cell - 1; i != cell + 2; i++)
    {
      struct zzan_block block;
      if (zzan_read_cell (zzan_bin_of (address), i, &block))
	visit (&block, data);
    }
}

void
zzan_bin_visit (zzan_visitor *visit, void *data)
{
  struct zzan_block block;
  for (size_t bin = 0; bin < ZZAN_BINS; bin++)
    for (size_t cell = 0; zzan_read_cell (bin, cell, &block); cell++)
      visit (&block, data);
}
