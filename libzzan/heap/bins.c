/* Blocks that have a mapping to themselves.

   A bin's area holds its entries, their histories, and then its cells.  A
   cell is a gap followed by room for one block.

   Cells are mapped and unmapped in groups.  A group is usually one cell, of
   which only the block's pages are mapped, so that the gaps do not count
   against RLIMIT_AS.  If there is no such limit and the kernel can put
   guard pages inside a mapping, a group of small cells is a single mapping,
   which takes half the time.  It is all guard pages, but for those of its
   live blocks and of the next few.

   In a child that is rewound, some cells lie on a shelf instead.  Their groups
   are counted as if they were mapped and unmapped.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "heap/bins.h"

#include "heap/guard.h"
#include "heap/shelf.h"
#include "heap/spares.h"

#define BINS (ZZAN_AREAS - ZZAN_FIRST_BIN_AREA)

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

/* Offsets in an area.  */
#define HISTORIES (64 * MIB)
#define CELLS (128 * MIB)

/* A bin goes back to its first cell after so many, or after twice as many
   as are live if that is more.  Their entries stay in memory.  */
#define COMPACT_ROUND 4096
#define WIDE_ROUND (2 * MIB)
#define MOST_CELLS (4 * MIB)

/* Huge pages save most of a dense block's faults, but make a sparse one
   resident.  So they are used only while the bins hold no more than this.  */
#define MOST_HUGE_BYTES (64 * MIB)

struct entry
{
  size_t size;
  union zzan_record record;
  /* In a group's first entry, the cells that have yet to be freed, or LINGERS.  */
  uint32_t held;
};

/* All have been, but the group is still mapped.  */
#define LINGERS UINT32_MAX

_Static_assert (MOST_CELLS * sizeof (struct entry) <= HISTORIES
		&& (MOST_CELLS * sizeof (struct zzan_history)
		    <= CELLS - HISTORIES), "the tables have room");

struct bin
{
  struct zzan_table entries, histories;
  uint32_t reached;		/* The cells that have entries.  */
  uint32_t next;
  uint32_t taken;		/* The cells in mapped groups.  */
  uint32_t ready;		/* The end of those opened ahead of NEXT.  */
  uint32_t inherited;		/* A rewound child did not map those below.  */
};

static struct bin bins[BINS];
static size_t mappings, mapped_bytes, allocations;
static size_t lingering_mappings, lingering_bytes;
static size_t spare_mappings;
static bool use_guards;

/* Return the number of cells in a group of BIN.  */

static size_t
group_size (size_t bin)
{
  return use_guards && bin < SMALL_BINS ? SMALL_GROUP : 1;
}

static uintptr_t
bin_area (size_t bin)
{
  return zzan_heap_base + (ZZAN_FIRST_BIN_AREA + bin) * ZZAN_AREA;
}

static size_t
bin_of (uintptr_t address)
{
  return zzan_area_of (address) - ZZAN_FIRST_BIN_AREA;
}

/* Return the width of the gaps in BIN.  Those between large rooms keep
   them on the bounds of huge pages.  */

static size_t
gap (size_t bin)
{
  return ZZAN_KERNEL_PAGE << bin > ZZAN_HUGE_PAGE ? ZZAN_HUGE_PAGE : ZZAN_MOAT;
}

/* Return the distance between the cells of BIN.  */

static size_t
stride (size_t bin)
{
  return (ZZAN_KERNEL_PAGE << bin) + gap (bin);
}

static uintptr_t
cell_start (size_t bin, size_t cell)
{
  return bin_area (bin) + CELLS + cell * stride (bin);
}

static struct entry *
entry_at (size_t bin, size_t cell)
{
  return (struct entry *) bin_area (bin) + cell;
}

/* Describe in *BLOCK the block of SIZE bytes that has or will have RECORD,
   at CELL in BIN.  */

static void
describe (size_t bin, size_t cell, size_t size, union zzan_record record,
	  struct zzan_block *block)
{
  uintptr_t room = cell_start (bin, cell) + gap (bin);
  *block = (struct zzan_block) {
    zzan_aligned_start (room + zzan_redzone (size), record), size,
    &entry_at (bin, cell)->record, &bins[bin].histories, cell
  };
}

/* Likewise for the block that is there now.  Return false if the bin has
   never reached CELL.  */

static bool
read_cell (size_t bin, size_t cell, struct zzan_block *block)
{
  if (cell >= __atomic_load_n (&bins[bin].reached, __ATOMIC_ACQUIRE))
    return false;
  const struct entry *entry = entry_at (bin, cell);
  union zzan_record record = zzan_read_record (&entry->record);
  describe (bin, cell, entry->size, record, block);
  return true;
}

/* Return the bounds of the pages of BLOCK.  */

static uintptr_t
pages_start (const struct zzan_block *block)
{
  return align_down (block->start - zzan_redzone (block->size), ZZAN_KERNEL_PAGE);
}

static uintptr_t
pages_end (const struct zzan_block *block)
{
  return align_up (block->start + block->size + zzan_redzone (block->size),
		   ZZAN_KERNEL_PAGE);
}

static struct zzan_range
pages_of (const struct zzan_block *block)
{
  return (struct zzan_range) { pages_start (block), pages_end (block) };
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
  if (group == 1)
    return (struct range) { pages_start (block),
			    pages_end (block) - pages_start (block) };
  return (struct range) { cell_start (bin, align_down (block->number, group)),
			  group * stride (bin) };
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

static struct entry *
first_of_group (size_t bin, const struct zzan_block *block)
{
  return entry_at (bin, align_down (block->number, group_size (bin)));
}

/* Return how many cells BIN has room for.  */

static size_t
capacity (size_t bin)
{
  return min_size ((ZZAN_AREA - CELLS) / stride (bin), MOST_CELLS);
}

/* Map the entries of the first COUNT cells of BIN, and return true if they
   are.  */

static bool
reach_entries (size_t bin, size_t count)
{
  struct bin *b = &bins[bin];
  b->entries.start = bin_area (bin);
  b->histories.start = bin_area (bin) + HISTORIES;
  return zzan_reach (&b->entries, count * sizeof (struct entry));
}

/* Return the first cell of the first vacant group from CELL on in BIN, going
   back to the start after ROUND; or SIZE_MAX.  */

static size_t
next_group (size_t bin, size_t cell, size_t round)
{
  struct bin *b = &bins[bin];
  size_t group = group_size (bin);
  if (b->taken == capacity (bin))
    return SIZE_MAX;
  round = min_size (max_size (round, 2 * (size_t) b->taken), capacity (bin));

  if (cell >= round)
    cell = 0;
  while (cell < b->reached && entry_at (bin, cell)->held)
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

/* Map the next group of BIN, with *BLOCK first in it, which has SIZE and
   RECORD.  ROUND is for next_group.  Return false if out of memory.  */

static bool
map_group (size_t bin, size_t size, union zzan_record record, size_t round,
	 struct zzan_block *block)
{
  /* A mapping of the program's may be in the way, and be of any size.  So leap
     twice as far after each collision, and lengthen the round to match.  */
  size_t cell = bins[bin].next;
  for (size_t leap = group_size (bin); leap <= 2 * capacity (bin); leap *= 2)
    {
      cell = next_group (bin, cell, round);
      if (cell == SIZE_MAX)
	return false;
      describe (bin, cell, size, record, block);
      struct range mapping = group_mapping (bin, block);
      enum zzan_mapped result = obtain (bin, mapping);
      if (result == ZZAN_NO_MEMORY)
	return false;
      if (result == ZZAN_MAPPED)
	{
	  entry_at (bin, cell)->held = group_size (bin);
	  bins[bin].taken += group_size (bin);
	  bins[bin].ready = cell;
	  bins[bin].inherited = min_size (bins[bin].inherited, cell);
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
  return first_of_group (bin, block) < entry_at (bin, bins[bin].inherited);
}

/* Let go of the cell of BLOCK, in BIN.  If it is the last of its group,
   unmap that and return true.  But to unmap one that was inherited would be the
   end of rewinding, so that is only counted as gone, and lingers.  */

static bool
release_cell (size_t bin, const struct zzan_block *block)
{
  struct entry *first = first_of_group (bin, block);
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
      first->held = LINGERS;
      lingering_mappings++;
      lingering_bytes += mapping.size;
      return false;
    }
  first->held = 0;
  bins[bin].taken -= group_size (bin);
  return true;
}

/* Unmap the groups that linger in BIN, and let no more do so.  */

static void
unmap_lingering (size_t bin)
{
  struct zzan_block block;
  for (size_t cell = 0; read_cell (bin, cell, &block); cell += group_size (bin))
    {
      struct range mapping = group_mapping (bin, &block);
      if (entry_at (bin, cell)->held == LINGERS
	  && zzan_unmap (mapping.start, unshelved (bin, mapping)))
	{
	  entry_at (bin, cell)->held = 0;
	  bins[bin].taken -= group_size (bin);
	}
    }
  bins[bin].inherited = 0;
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
reach_cells (struct bin *b, size_t count)
{
  if (count > b->reached)
    __atomic_store_n (&b->reached, count, __ATOMIC_RELEASE);
}

/* Return true if the cells of BIN are opened many at a time, and filled with
   tokens.  Only in the first bin does every block take the whole room.  */

static bool
batched_p (size_t bin)
{
  return bin == 0 && use_guards;
}

/* Open CELL of the first bin and some after it, unless that is done.  Return
   true if the kernel could.  */

static bool
open_batch (size_t cell)
{
  struct bin *b = &bins[0];
  if (cell < b->ready)
    return true;

  /* A short run should not pay for many that it never takes.  */
  size_t batch = LARGEST_BATCH;
  while (batch > 1 && batch > cell / 4)
    batch /= 2;
  size_t end = align_up (cell + 1, batch);
  struct zzan_range cells = { cell_start (0, cell), cell_start (0, end) };
  struct zzan_shelf *shelf = zzan_shelf_at (0, cells.low);
  if (shelf && !zzan_shelf_open (shelf, cells))
    return false;

  /* A bin that has come round may meet the start of its shelf within a batch.  */
  if (!shelf && zzan_shelf_at (0, cells.high - 1))
    end = cell + 1;

  /* The kernel has just cleared a fresh page, which is therefore cached.  */
  size_t cached = (shelf && __libc_single_threaded
		   && cells.low - shelf->range.low >= CACHED_CELLS * stride (0)
		   ? USUAL_REACH : ZZAN_KERNEL_PAGE);
  for (b->ready = cell; b->ready < end; b->ready++)
    {
      uintptr_t room = cell_start (0, b->ready) + gap (0);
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
  if (batched_p (bin))
    return open_batch (block->number);
  struct zzan_range pages = pages_of (block);
  struct zzan_shelf *shelf = zzan_shelf_at (bin, pages.low);
  return (shelf ? zzan_shelf_open (shelf, pages)
	  : (group_size (bin) == 1
	     || zzan_remove_guard (pages.low, pages.high - pages.low)));
}

/* Find *BLOCK a cell in BIN, with the arguments and result of map_group.
   The caller has the lock.  */

static bool
take_cell (size_t bin, size_t size, union zzan_record record, size_t round,
	    struct zzan_block *block)
{
  if (bins[bin].next % group_size (bin) != 0)
    describe (bin, bins[bin].next, size, record, block);
  else if (!map_group (bin, size, record, round, block))
    return false;

  block->record->bits = 0;
  entry_at (bin, block->number)->size = size;
  bins[bin].next = block->number + 1;
  reach_cells (&bins[bin], bins[bin].next);
  if (!open_cell (bin, block))
    {
      release_cell (bin, block);
      return false;
    }
  allocations++;
  return true;
}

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
  if (bin >= BINS)
    return false;

  size_t round = policy == ZZAN_WIDE ? WIDE_ROUND : COMPACT_ROUND;
  zzan_lock (ZZAN_BIN_LOCK);
  bool placed = take_cell (bin, size, request.record, round, block);
  zzan_unlock (ZZAN_BIN_LOCK);
  if (!placed)
    return false;

  uintptr_t start = pages_start (block), end = pages_end (block);
  if (batched_p (bin))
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

/* Make PAGES, of a block in BIN, inaccessible in a mapping that stays.  Return
   true if the kernel could.  */

static bool
seal (size_t bin, struct zzan_range pages)
{
  /* In a group, a change of protection would take two more mappings.  */
  return (group_size (bin) > 1 ? zzan_seal : zzan_seal_for_run)
    (pages.low, pages.high - pages.low);
}

void
zzan_bin_retire (const struct zzan_block *block)
{
  struct zzan_range pages = pages_of (block);
  size_t bin = bin_of (pages.low);

  /* The lock keeps the group mapped.  */
  zzan_lock (ZZAN_BIN_LOCK);
  const struct zzan_shelf *shelf = zzan_shelf_at (bin, pages.low);
  if (!shelf && !inherited_p (bin, block))
    zzan_keep_pages (pages.low, pages.high - pages.low);
  bool released = release_cell (bin, block);
  if (!(shelf ? zzan_shelf_close (shelf, pages) : released || seal (bin, pages)))
    zzan_fill (block->start,
	       block->start + align_up (min_size (block->size, ZZAN_MAX_SHARED),
					REZZAN_WORD), REZZAN_KIND_FREED);
  zzan_unlock (ZZAN_BIN_LOCK);
}

/* Give BIN a shelf, for the cells that each run will take first.  */

static void
reserve_shelf (size_t bin)
{
  size_t first = bins[bin].next, vacant = align_up (first, group_size (bin));
  size_t end = vacant + shelf_cells[bin];
  struct zzan_shelf plan = {
    .range = { cell_start (bin, first), cell_start (bin, end) },
    .stride = stride (bin), .gap = gap (bin), .group = group_size (bin),
    .guarded = batched_p (bin)
  };
  if (end <= capacity (bin) && reach_entries (bin, end)
      && zzan_shelf_reserve (bin, plan, cell_start (bin, vacant)))
    bins[bin].ready = first;
}

/* Prepare the first bins in a child that is to be rewound.  It gets no shelves
   if they could crowd the program out of its addresses or mappings.  */

static void
expect_rewinding (void)
{
  size_t cells = 0;
  for (size_t bin = 0; bin < ZZAN_SHELVES; bin++)
    {
      bins[bin].inherited = bins[bin].reached;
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

/* Return the cell at ADDRESS, which is in a bin's area.  */

static size_t
cell_of (uintptr_t address)
{
  return (zzan_area_offset (address) - CELLS) / stride (bin_of (address));
}

bool
zzan_bin_locate (uintptr_t address, struct zzan_block *block)
{
  /* The gap after the last block is in a cell that has no entry.  */
  size_t bin = bin_of (address), cell = cell_of (address);
  return (read_cell (bin, cell, block)
	  || (address - cell_start (bin, cell) < gap (bin)
	      && read_cell (bin, cell - 1, block)));
}

bool
zzan_bin_mapped_p (uintptr_t address, const struct zzan_block *block)
{
  size_t bin = bin_of (address);
  struct range mapping = group_mapping (bin, block);
  return ((first_of_group (bin, block)->held
	   && address - mapping.start < mapping.size)
	  || zzan_shelf_at (bin, address));
}

size_t
zzan_bin_cells (size_t area)
{
  return bins[area - ZZAN_FIRST_BIN_AREA].reached;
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
      if (read_cell (bin_of (address), i, &block))
	visit (&block, data);
    }
}

void
zzan_bin_visit (zzan_visitor *visit, void *data)
{
  struct zzan_block block;
  for (size_t bin = 0; bin < BINS; bin++)
    for (size_t cell = 0; read_cell (bin, cell, &block); cell++)
      visit (&block, data);
}
