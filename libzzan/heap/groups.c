/* Map and unmap the cells of the bins.

   That is done in groups.  A group is usually one cell, of which only the
   block's pages are mapped, so that the gaps do not count against RLIMIT_AS.
   If there is no such limit and the kernel can put guard pages inside a
   mapping, a group of small cells is a single mapping, which takes half the
   time.  It is all guard pages, but for those of its live blocks and of the
   next few.

   In a child that is rewound, some cells lie on a shelf instead.  Their groups
   are counted as if they were mapped and unmapped.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "heap/groups.h"

#include "heap/cells.h"
#include "heap/guard.h"
#include "heap/shelf.h"
#include "heap/spares.h"

#define SMALL_BINS 3
#define SMALL_GROUP 32

/* The most cells of the first bin that are opened at a time.  */
#define LARGEST_BATCH 16

_Static_assert (SMALL_GROUP % LARGEST_BATCH == 0, "a batch is within a group");

/* The pages of more cells of a shelf than this would push the program's data out
   of the processor's cache.  So of later ones only the start goes through that,
   as far as most blocks reach.  */
#define CACHED_CELLS 256
#define USUAL_REACH 256

/* The cells on the shelves of the first bins, which hold up to 30 MiB.  To
   clear a larger block would cost more than to map it anew.  */
static const uint16_t shelf_cells[ZZAN_SHELVES] = { 4096, 512, 256, 64, 32, 16 };

static size_t mappings, mapped_bytes;
static size_t lingering_mappings, lingering_bytes;
static size_t spare_mappings;
static bool use_guards;

/* Return the number of cells in a group of BIN.  */

static size_t
group_size (size_t bin)
{
  return use_guards && bin < SMALL_BINS ? SMALL_GROUP : 1;
}

struct range
{
  uintptr_t start;
  size_t size;
};

/* Return the mapping of the group that has BLOCK, in BIN.  */

static struct range
group_mapping (size_t bin, const struct zzan_block *block)
{
  size_t group = group_size (bin);
  struct zzan_range pages = zzan_block_pages (block);
  if (group == 1)
    return (struct range) { pages.low, pages.high - pages.low };
  return (struct range) { zzan_cell_start (bin, align_down (block->number, group)),
			  group * zzan_cell_stride (bin) };
}

/* Return the size of the part of MAPPING, in BIN, that is not on a shelf.  One
   may start within a group, but ends where a group does.  */

static size_t
unshelved (size_t bin, struct range mapping)
{
  const struct zzan_shelf *shelf
    = zzan_shelf_at (bin, mapping.start + mapping.size - 1);
  return (shelf ? max_size (shelf->range.low, mapping.start) - mapping.start
	  : mapping.size);
}

/* Return the first entry of the group that has BLOCK, in BIN.  */

static struct zzan_cell_entry *
first_of_group (size_t bin, const struct zzan_block *block)
{
  return zzan_cell_entry (bin, align_down (block->number, group_size (bin)));
}

/* Return how many cells BIN has room for.  */

static size_t
capacity (size_t bin)
{
  return min_size ((ZZAN_AREA - ZZAN_BIN_CELLS) / zzan_cell_stride (bin),
		   ZZAN_MOST_CELLS);
}

/* Map the entries of the first COUNT cells of BIN, and return true if they
   are.  */

static bool
reach_entries (size_t bin, size_t count)
{
  struct zzan_bin *b = &zzan_bins[bin];
  b->entries.start = zzan_bin_area (bin);
  b->histories.start = zzan_bin_area (bin) + ZZAN_BIN_HISTORIES;
  return zzan_reach (&b->entries, count * sizeof (struct zzan_cell_entry));
}

/* Return the first cell of the first vacant group from CELL on in BIN, going
   back to the start after ROUND; or SIZE_MAX.  */

static size_t
next_group (size_t bin, size_t cell, size_t round)
{
  struct zzan_bin *b = &zzan_bins[bin];
  size_t group = group_size (bin);
  if (b->taken == capacity (bin))
    return SIZE_MAX;
  round = min_size (max_size (round, 2 * (size_t) b->taken), capacity (bin));

  if (cell >= round)
    cell = 0;
  while (cell < b->reached && zzan_cell_entry (bin, cell)->held)
    cell = (cell + group) % round;
  return reach_entries (bin, cell + group) ? cell : SIZE_MAX;
}

/* Get MAPPING, for a group in BIN, from the kernel or the shelf.  */

static enum zzan_mapped
obtain (size_t bin, struct range mapping)
{
  size_t size = unshelved (bin, mapping);
  bool grouped = group_size (bin) > 1;
  if (size)
    {
      enum zzan_mapped result
	= zzan_map_blocks (mapping.start, size,
			   !grouped && size <= 2 * ZZAN_KERNEL_PAGE);
      if (result != ZZAN_MAPPED)
	return result;
      if (grouped && !zzan_install_guard (mapping.start, size))
	{
	  zzan_unmap_blocks (mapping.start, size);
	  return ZZAN_NO_MEMORY;
	}
    }
  zzan_count_blocks (mapping.size - size);
  return ZZAN_MAPPED;
}

/* As zzan_take_cell, for the first cell of the next group, which this maps.  */

static bool
map_group (size_t bin, size_t size, union zzan_record record, size_t round,
	   struct zzan_block *block)
{
  /* A mapping of the program's may be in the way, and be of any size.  So leap
     twice as far after each collision, and lengthen the round to match.  */
  size_t cell = zzan_bins[bin].next;
  for (size_t leap = group_size (bin); leap <= 2 * capacity (bin); leap *= 2)
    {
      cell = next_group (bin, cell, round);
      if (cell == SIZE_MAX)
	return false;
      zzan_describe_cell (bin, cell, size, record, block);
      struct range mapping = group_mapping (bin, block);
      enum zzan_mapped result = obtain (bin, mapping);
      if (result == ZZAN_NO_MEMORY)
	return false;
      if (result == ZZAN_MAPPED)
	{
	  zzan_cell_entry (bin, cell)->held = group_size (bin);
	  zzan_bins[bin].taken += group_size (bin);
	  zzan_bins[bin].ready = cell;
	  zzan_bins[bin].inherited = min_size (zzan_bins[bin].inherited, cell);
	  mappings++;
	  mapped_bytes += mapping.size;
	  return true;
	}
      cell += leap;
      round = max_size (round, cell + group_size (bin));
    }
  return false;
}

/* Return true if this process is to be rewound, and did not itself map the
   group of BLOCK in BIN.  */

static bool
inherited_p (size_t bin, const struct zzan_block *block)
{
  return first_of_group (bin, block) < zzan_cell_entry (bin, zzan_bins[bin].inherited);
}

/* Let go of the cell of BLOCK, in BIN.  If it is the last of its group,
   unmap that and return true.  But to unmap one that was inherited would be the
   end of rewinding, so that is only counted as gone, and lingers.  */

static bool
release_cell (size_t bin, const struct zzan_block *block)
{
  struct zzan_cell_entry *first = first_of_group (bin, block);
  struct range mapping = group_mapping (bin, block);
  if (first->held > 1)
    {
      first->held--;
      return false;
    }
  bool stays = inherited_p (bin, block);
  size_t size = stays ? 0 : unshelved (bin, mapping);
  if (size && !zzan_unmap_blocks (mapping.start, size))
    return false;
  zzan_count_blocks (size - mapping.size);
  mappings--;
  mapped_bytes -= mapping.size;
  if (stays)
    {
      first->held = ZZAN_LINGERS;
      lingering_mappings++;
      lingering_bytes += mapping.size;
      return false;
    }
  first->held = 0;
  zzan_bins[bin].taken -= group_size (bin);
  return true;
}

/* Unmap the groups that linger in BIN, and let no more do so.  */

static void
unmap_lingering (size_t bin)
{
  struct zzan_block block;
  for (size_t cell = 0; zzan_read_cell (bin, cell, &block); cell += group_size (bin))
    {
      struct range mapping = group_mapping (bin, &block);
      if (zzan_cell_entry (bin, cell)->held == ZZAN_LINGERS
	  && zzan_unmap (mapping.start, unshelved (bin, mapping)))
	{
	  zzan_cell_entry (bin, cell)->held = 0;
	  zzan_bins[bin].taken -= group_size (bin);
	}
    }
  zzan_bins[bin].inherited = 0;
}

void
zzan_bins_keep_within (size_t most_mappings, size_t most_bytes)
{
  if (!__atomic_load_n (&lingering_mappings, __ATOMIC_RELAXED))
    return;
  zzan_lock (ZZAN_BIN_LOCK);
  if (mappings + lingering_mappings > most_mappings
      || mapped_bytes + lingering_bytes > most_bytes)
    {
      for (size_t bin = 0; bin < ZZAN_SHELVES; bin++)
	unmap_lingering (bin);
      lingering_mappings = lingering_bytes = 0;
    }
  zzan_unlock (ZZAN_BIN_LOCK);
}

/* Let the questions about addresses see the first COUNT cells of B.  */

static void
reach_cells (struct zzan_bin *b, size_t count)
{
  if (count > b->reached)
    __atomic_store_n (&b->reached, count, __ATOMIC_RELEASE);
}

/* Only in the first bin does every block take the whole room.  */

bool
zzan_batched_p (size_t bin)
{
  return bin == 0 && use_guards;
}

/* Open CELL of the first bin and some after it, unless that is done.  Return
   true if the kernel could.  */

static bool
open_batch (size_t cell)
{
  struct zzan_bin *b = &zzan_bins[0];
  if (cell < b->ready)
    return true;

  /* A short run should not pay for many that it never takes.  */
  size_t batch = LARGEST_BATCH;
  while (batch > 1 && batch > cell / 4)
    batch /= 2;
  size_t end = align_up (cell + 1, batch);
  struct zzan_range cells = { zzan_cell_start (0, cell), zzan_cell_start (0, end) };
  struct zzan_shelf *shelf = zzan_shelf_at (0, cells.low);
  if (shelf && !zzan_shelf_open (shelf, cells))
    return false;

  /* A bin that has come round may meet the start of its shelf within a batch.  */
  if (!shelf && zzan_shelf_at (0, cells.high - 1))
    end = cell + 1;

  /* The kernel has just cleared a fresh page, which is therefore cached.  */
  size_t cached = (shelf && __libc_single_threaded
		   && (cells.low - shelf->range.low
		       >= CACHED_CELLS * zzan_cell_stride (0))
		   ? USUAL_REACH : ZZAN_KERNEL_PAGE);
  for (b->ready = cell; b->ready < end; b->ready++)
    {
      uintptr_t room = zzan_cell_start (0, b->ready) + zzan_cell_gap (0);
      if (!shelf && !zzan_remove_guard (room, ZZAN_KERNEL_PAGE))
	break;
      zzan_fill (room, room + cached, REZZAN_KIND_HEAP);
      zzan_fill_uncached (room + cached, room + ZZAN_KERNEL_PAGE,
			  REZZAN_KIND_HEAP);
    }
  reach_cells (b, b->ready);
  return cell < b->ready;
}

/* Make the pages of BLOCK, whose group in BIN is mapped, accessible.  Return
   true if the kernel could.  */

static bool
open_cell (size_t bin, const struct zzan_block *block)
{
  if (zzan_batched_p (bin))
    return open_batch (block->number);
  struct zzan_range pages = zzan_block_pages (block);
  struct zzan_shelf *shelf = zzan_shelf_at (bin, pages.low);
  return (shelf ? zzan_shelf_open (shelf, pages)
	  : (group_size (bin) == 1
	     || zzan_remove_guard (pages.low, pages.high - pages.low)));
}

bool
zzan_take_cell (size_t bin, size_t size, union zzan_record record, size_t round,
		struct zzan_block *block)
{
  if (zzan_bins[bin].next % group_size (bin) != 0)
    zzan_describe_cell (bin, zzan_bins[bin].next, size, record, block);
  else if (!map_group (bin, size, record, round, block))
    return false;

  block->record->bits = 0;
  zzan_cell_entry (bin, block->number)->size = size;
  zzan_bins[bin].next = block->number + 1;
  reach_cells (&zzan_bins[bin], zzan_bins[bin].next);
  if (!open_cell (bin, block))
    {
      release_cell (bin, block);
      return false;
    }
  return true;
}

/* Make PAGES, of a block in BIN, inaccessible in a mapping that stays.  Return
   true if the kernel could.  */

static bool
seal (size_t bin, struct zzan_range pages)
{
  /* In a group, a change of protection would take two more mappings.  */
  return (group_size (bin) > 1 ? zzan_seal : zzan_seal_for_run)
    (pages.low, pages.high - pages.low);
}

bool
zzan_close_cell (const struct zzan_block *block)
{
  struct zzan_range pages = zzan_block_pages (block);
  size_t bin = zzan_bin_of (pages.low);
  const struct zzan_shelf *shelf = zzan_shelf_at (bin, pages.low);
  if (!shelf && !inherited_p (bin, block))
    zzan_keep_pages (pages.low, pages.high - pages.low);
  bool released = release_cell (bin, block);
  return shelf ? zzan_shelf_close (shelf, pages) : released || seal (bin, pages);
}

/* Give BIN a shelf, for the cells that each run will take first.  */

static void
reserve_shelf (size_t bin)
{
  size_t first = zzan_bins[bin].next, vacant = align_up (first, group_size (bin));
  size_t end = vacant + shelf_cells[bin];
  struct zzan_shelf plan = {
    .range = { zzan_cell_start (bin, first), zzan_cell_start (bin, end) },
    .stride = zzan_cell_stride (bin), .gap = zzan_cell_gap (bin),
    .group = group_size (bin), .guarded = zzan_batched_p (bin)
  };
  if (end <= capacity (bin) && reach_entries (bin, end)
      && zzan_shelf_reserve (bin, plan, zzan_cell_start (bin, vacant)))
    zzan_bins[bin].ready = first;
}

/* Prepare the first bins in a child that is to be rewound.  It gets no shelves
   if they could crowd the program out of its addresses or mappings.  */

static void
expect_rewinding (void)
{
  size_t cells = 0;
  for (size_t bin = 0; bin < ZZAN_SHELVES; bin++)
    {
      zzan_bins[bin].inherited = zzan_bins[bin].reached;
      cells += shelf_cells[bin] + group_size (bin);
    }
  if (zzan_memory_limit () == SIZE_MAX
      && cells * ZZAN_SHELF_MAPPINGS <= spare_mappings)
    for (size_t bin = 0; bin < ZZAN_SHELVES; bin++)
      reserve_shelf (bin);
}

void
zzan_bins_start_wide (size_t spare)
{
  use_guards = zzan_memory_limit () == SIZE_MAX && zzan_install_guard (0, 0);
  spare_mappings = spare;
  zzan_shelves_start (expect_rewinding);
}

bool
zzan_bin_mapped_p (uintptr_t address, const struct zzan_block *block)
{
  size_t bin = zzan_bin_of (address);
  struct range mapping = group_mapping (bin, block);
  return ((first_of_group (bin, block)->held
	   && address - mapping.start < mapping.size)
	  || zzan_shelf_at (bin, address));
}

size_t
zzan_binned_mappings (void)
{
  return __atomic_load_n (&mappings, __ATOMIC_RELAXED);
}

size_t
zzan_binned_bytes (void)
{
  return __atomic_load_n (&mapped_bytes, __ATOMIC_RELAXED);
}
