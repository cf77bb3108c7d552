/* The cells of the bins, and their entries.

   A bin's area holds its entries, their histories, and then its cells.  A
   cell is a gap followed by room for one block.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_HEAP_CELLS_H
#define ZZAN_HEAP_CELLS_H

#include "heap/block.h"

#define ZZAN_BINS (ZZAN_AREAS - ZZAN_FIRST_BIN_AREA)
#define ZZAN_MOST_CELLS (4 * MIB)

/* Offsets in an area.  */
#define ZZAN_BIN_HISTORIES (64 * MIB)
#define ZZAN_BIN_CELLS (128 * MIB)

struct zzan_cell_entry
{
  size_t size;
  union zzan_record record;
  /* In a group's first entry, the cells that have yet to be freed, or ZZAN_LINGERS.  */
  uint32_t held;
};

/* All have been, but the group is still mapped.  */
#define ZZAN_LINGERS UINT32_MAX

_Static_assert (ZZAN_MOST_CELLS * sizeof (struct zzan_cell_entry) <= ZZAN_BIN_HISTORIES
		&& (ZZAN_MOST_CELLS * sizeof (struct zzan_history)
		    <= ZZAN_BIN_CELLS - ZZAN_BIN_HISTORIES), "the tables have room");

struct zzan_bin
{
  struct zzan_table entries, histories;
  uint32_t reached;		/* The cells that have entries.  */
  uint32_t next;
  uint32_t taken;		/* The cells in mapped groups.  */
  uint32_t ready;		/* The end of those opened ahead of NEXT.  */
  uint32_t inherited;		/* A rewound child did not map those below.  */
};

extern struct zzan_bin zzan_bins[ZZAN_BINS] ZZAN_HIDDEN;

static inline uintptr_t
zzan_bin_area (size_t bin)
{
  return zzan_heap_base + (ZZAN_FIRST_BIN_AREA + bin) * ZZAN_AREA;
}

static inline size_t
zzan_bin_of (uintptr_t address)
{
  return zzan_area_of (address) - ZZAN_FIRST_BIN_AREA;
}

/* Return the width of the gaps in BIN.  Those between large rooms keep
   them on the bounds of huge pages.  */

static inline size_t
zzan_cell_gap (size_t bin)
{
  return ZZAN_KERNEL_PAGE << bin > ZZAN_HUGE_PAGE ? ZZAN_HUGE_PAGE : ZZAN_MOAT;
}

/* Return the distance between the cells of BIN.  */

static inline size_t
zzan_cell_stride (size_t bin)
{
  return (ZZAN_KERNEL_PAGE << bin) + zzan_cell_gap (bin);
}

static inline uintptr_t
zzan_cell_start (size_t bin, size_t cell)
{
  return zzan_bin_area (bin) + ZZAN_BIN_CELLS + cell * zzan_cell_stride (bin);
}

static inline struct zzan_cell_entry *
zzan_cell_entry (size_t bin, size_t cell)
{
  return (struct zzan_cell_entry *) zzan_bin_area (bin) + cell;
}

/* Describe in *BLOCK the block of SIZE bytes that has or will have RECORD,
   at CELL in BIN.  */

static inline void
zzan_describe_cell (size_t bin, size_t cell, size_t size, union zzan_record record,
		    struct zzan_block *block)
{
  uintptr_t room = zzan_cell_start (bin, cell) + zzan_cell_gap (bin);
  *block = (struct zzan_block) {
    zzan_aligned_start (room + zzan_redzone (size), record), size,
    &zzan_cell_entry (bin, cell)->record, &zzan_bins[bin].histories, cell
  };
}

/* Likewise for the block that is there now.  Return false if the bin has
   never reached CELL.  */

static inline bool
zzan_read_cell (size_t bin, size_t cell, struct zzan_block *block)
{
  if (cell >= __atomic_load_n (&zzan_bins[bin].reached, __ATOMIC_ACQUIRE))
    return false;
  const struct zzan_cell_entry *entry = zzan_cell_entry (bin, cell);
  union zzan_record record = zzan_read_record (&entry->record);
  zzan_describe_cell (bin, cell, entry->size, record, block);
  return true;
}

/* Return the pages of BLOCK and its redzones.  */

static inline struct zzan_range
zzan_block_pages (const struct zzan_block *block)
{
  size_t redzone = zzan_redzone (block->size);
  return (struct zzan_range) {
    align_down (block->start - redzone, ZZAN_KERNEL_PAGE),
    align_up (block->start + block->size + redzone, ZZAN_KERNEL_PAGE)
  };
}

#endif /* ZZAN_HEAP_CELLS_H */
