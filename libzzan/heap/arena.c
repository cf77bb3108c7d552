/* The arena, which holds the blocks of a long run.

   A span goes to the lowest units that fit, in a chunk of its class or in an
   empty one.  Units that stay idle go back to the kernel, so memory follows
   the live data when a program moves from one size of block to another.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "heap/arena.h"

#include "base/real.h"
#include "base/token.h"

/* So many units may fall idle before any is unmapped, lest a program whose heap
   rises and falls pay the kernel for each swing.  */
#define SPARE_UNITS (8 * MIB / ZZAN_UNIT)

/* Between spans, only so many idle units in a row are unmapped.  Each hole
   costs a mapping, and the kernel limits those.  */
#define NARROWEST_HOLE 4

/* The units of a chunk that may have a span.  */
#define USABLE_UNITS UINT32_C (0x7ffffffe)

#define CHUNK_RECORDS (ZZAN_CHUNK_UNITS * ZZAN_MAX_SLOTS)

/* The masks have a bit for each unit.  */

struct chunk
{
  uint32_t taken;
  uint32_t mapped;
  uint32_t poisoned;
  uint8_t size_class;		/* Unless none is taken.  */
};

_Static_assert (ZZAN_CHUNK_UNITS == 32, "a chunk's units fit a mask");

struct zzan_arena zzan_arena;

static struct zzan_table chunks;

/* The units that are mapped but not taken, and the fewest that there have been
   since the last trim.  */
static size_t idle_units, fewest_idle_units;

/* For each class, and then for each length of a lone span, no lower chunk has
   room for one.  */
static uint32_t lowest_fit[ZZAN_CLASSES + ZZAN_CHUNK_UNITS];

void
zzan_arena_start (void)
{
  chunks.start = zzan_heap_base + ZZAN_ARENA_CHUNKS;
  zzan_arena.spans.start = zzan_heap_base + ZZAN_ARENA_SPANS;
  zzan_arena.records.start = zzan_heap_base + ZZAN_ARENA_RECORDS;
  zzan_arena.histories.start = zzan_heap_base + ZZAN_ARENA_HISTORIES;
}

static struct chunk *
chunk_at (size_t number)
{
  return (struct chunk *) chunks.start + number;
}

static uintptr_t
unit_address (size_t unit)
{
  return zzan_heap_base + ZZAN_ARENA_AREA * ZZAN_AREA + unit * ZZAN_UNIT;
}

/* Return the mask for COUNT units from UNIT on.  */

static uint32_t
unit_mask (size_t unit, size_t count)
{
  return (((uint64_t) 1 << count) - 1) << unit % ZZAN_CHUNK_UNITS;
}

/* Make the tables reach to chunk NUMBER, and return true if they do.  */

static bool
extend (size_t number)
{
  size_t count = number + 1;
  if (count * ZZAN_CHUNK <= zzan_arena.extent)
    return true;
  if (count * ZZAN_CHUNK > ZZAN_AREA
      || !zzan_reach (&chunks, count * sizeof (struct chunk))
      || !zzan_reach (&zzan_arena.spans,
		      count * ZZAN_CHUNK_UNITS * sizeof (struct zzan_span))
      || !zzan_reach (&zzan_arena.records,
		      count * CHUNK_RECORDS * sizeof (union zzan_record)))
    return false;
  __atomic_store_n (&zzan_arena.extent, count * ZZAN_CHUNK, __ATOMIC_RELEASE);
  return true;
}

/* Return the mask of the units at which COUNT of those in MASK start in a
   row.  */

static uint32_t
row_starts (uint32_t mask, size_t count)
{
  uint32_t starts = mask;
  for (size_t i = 1; starts && i < count; i++)
    starts &= mask >> i;
  return starts;
}

/* Remove from *MASK its lowest row of units, which are in chunk NUMBER.  Return
   the first of them, and set *COUNT.  */

static size_t
take_row (uint32_t *mask, size_t number, size_t *count)
{
  size_t first = __builtin_ctz (*mask);
  *count = __builtin_ctz (~(*mask >> first));
  *mask &= ~unit_mask (first, *count);
  return number * ZZAN_CHUNK_UNITS + first;
}

/* Map those of the units in MASK, of chunk NUMBER, that are not mapped.  */

static enum zzan_mapped
map_units (size_t number, uint32_t mask)
{
  struct chunk *chunk = chunk_at (number);
  for (mask &= ~chunk->mapped; mask;)
    {
      size_t count, unit = take_row (&mask, number, &count);
      enum zzan_mapped result
	= zzan_map_blocks (unit_address (unit), count * ZZAN_UNIT, true);
      if (result != ZZAN_MAPPED)
	return result;
      chunk->mapped |= unit_mask (unit, count);
      idle_units += count;
    }
  return ZZAN_MAPPED;
}

bool
zzan_arena_mapped_p (uintptr_t address)
{
  size_t unit = zzan_area_offset (address) / ZZAN_UNIT;
  return (__atomic_load_n (&chunk_at (unit / ZZAN_CHUNK_UNITS)->mapped,
			   __ATOMIC_RELAXED) & unit_mask (unit, 1));
}

/* Give back the whole pages of TABLE that hold only its element NUMBER,
   which has SIZE bytes.  */

static void
discard_element (const struct zzan_table *table, size_t number, size_t size)
{
  size_t low = align_up (number * size, ZZAN_KERNEL_PAGE);
  size_t high = align_down ((number + 1) * size, ZZAN_KERNEL_PAGE);
  if (zzan_table_has_p (table, high))
    zzan_discard (table->start + low, high - low);
}

/* Give the idle units of chunk NUMBER back to the kernel, and if it is empty
   its records too.  */

static void
trim_chunk (size_t number)
{
  struct chunk *chunk = chunk_at (number);
  for (uint32_t idle = chunk->mapped & ~chunk->taken; idle;)
    {
      size_t count, unit = take_row (&idle, number, &count);
      uint32_t mask = unit_mask (unit, count);
      if (count < NARROWEST_HOLE && chunk->taken & mask << 1
	  && chunk->taken & mask >> 1)
	continue;

      chunk->poisoned &= ~mask;
      if (zzan_unmap_blocks (unit_address (unit), count * ZZAN_UNIT))
	{
	  chunk->mapped &= ~mask;
	  idle_units -= count;
	}
      if (!chunk->taken && !idle)
	{
	  discard_element (&zzan_arena.records, number,
			   CHUNK_RECORDS * sizeof (union zzan_record));
	  discard_element (&zzan_arena.histories, number,
			   CHUNK_RECORDS * sizeof (struct zzan_history));
	}
    }
}

/* As zzan_arena_trim, under the lock.  */

static bool
trim (void)
{
  size_t before = idle_units;
  for (size_t number = 0;
       idle_units && number * ZZAN_CHUNK < zzan_arena.extent; number++)
    trim_chunk (number);
  fewest_idle_units = idle_units;
  return idle_units < before;
}

/* Return the first of COUNT vacant units in a row that SIZE_CLASS may have, all
   mapped; or SIZE_MAX.  Once there is no more memory, try those that are
   mapped already.  */

static size_t
find_units (size_t size_class, size_t count)
{
  uint32_t *lowest = &lowest_fit[size_class < ZZAN_CLASSES ? size_class
				 : ZZAN_CLASSES + count];
  bool may_map = true;
  for (size_t number = *lowest;
       may_map ? extend (number) : number * ZZAN_CHUNK < zzan_arena.extent;
       number++)
    {
      const struct chunk *chunk = chunk_at (number);
      if (may_map)
	*lowest = number;
      if (chunk->taken && chunk->size_class != size_class)
	continue;

      uint32_t vacant = USABLE_UNITS & ~chunk->taken;
      uint32_t fits = (row_starts (vacant & chunk->mapped, count)
		       ? : may_map ? row_starts (vacant, count) : 0);
      if (!fits)
	continue;
      size_t unit = number * ZZAN_CHUNK_UNITS + __builtin_ctz (fits);
      enum zzan_mapped result = map_units (number, unit_mask (unit, count));
      if (result == ZZAN_MAPPED)
	return unit;
      may_map = result != ZZAN_NO_MEMORY;
    }
  return SIZE_MAX;
}

struct zzan_span *
zzan_arena_take (size_t size_class, size_t units, size_t lead, size_t stride)
{
  zzan_lock (ZZAN_ARENA_LOCK);
  size_t unit = find_units (size_class, units);
  if (unit == SIZE_MAX)
    {
      zzan_unlock (ZZAN_ARENA_LOCK);
      return NULL;
    }
  struct chunk *chunk = chunk_at (unit / ZZAN_CHUNK_UNITS);
  uint32_t poisoned = chunk->poisoned;
  chunk->size_class = size_class;
  chunk->taken |= unit_mask (unit, units);
  chunk->poisoned |= unit_mask (unit, units);
  idle_units -= units;
  fewest_idle_units = min_size (fewest_idle_units, idle_units);
  zzan_unlock (ZZAN_ARENA_LOCK);

  struct zzan_span *span = zzan_span_at (unit);
  for (size_t i = 0; i < units; i++)
    {
      span[i].back = i;
      if (!(poisoned & unit_mask (unit + i, 1)))
	zzan_fill (unit_address (unit + i), unit_address (unit + i + 1),
		   REZZAN_KIND_HEAP);
    }

  size_t slots = (units * ZZAN_UNIT - lead) / stride;
  span->number = unit;
  zzan_memset (zzan_arena_record (zzan_slot_number (span, 0)), 0,
	       slots * sizeof (union zzan_record));
  span->size_class = size_class;
  span->units = units;
  span->stride = stride;
  span->reciprocal = ((uint64_t) 1 << ZZAN_RECIPROCAL_LOG) / stride + 1;
  span->first = unit_address (unit) + lead;
  __atomic_store_n (&span->slots, slots, __ATOMIC_RELEASE);
  return span;
}

void
zzan_arena_give (struct zzan_span *span)
{
  size_t unit = zzan_span_number (span), number = unit / ZZAN_CHUNK_UNITS;
  struct chunk *chunk = chunk_at (number);

  zzan_lock (ZZAN_ARENA_LOCK);
  span->slots = 0;
  for (size_t i = 0; i < span->units; i++)
    span[i].back = 0;
  chunk->taken &= ~unit_mask (unit, span->units);
  for (size_t i = 0; i < ARRAY_SIZE (lowest_fit); i++)
    if (!chunk->taken || min_size (i, ZZAN_CLASSES) == chunk->size_class)
      lowest_fit[i] = min_size (lowest_fit[i], number);
  idle_units += span->units;
  if (idle_units > fewest_idle_units + SPARE_UNITS)
    trim ();
  zzan_unlock (ZZAN_ARENA_LOCK);
}

bool
zzan_arena_trim (void)
{
  zzan_lock (ZZAN_ARENA_LOCK);
  bool trimmed = trim ();
  zzan_unlock (ZZAN_ARENA_LOCK);
  return trimmed;
}

/* Call VISIT with DATA for the slots of the spans that start from unit LOW
   to just before HIGH.  */

static void
visit_units (size_t low, size_t high, zzan_visitor *visit, void *data)
{
  for (size_t unit = low;
       unit < high && zzan_arena_has_p (unit_address (unit)); unit++)
    {
      const struct zzan_span *span = zzan_span_at (unit);
      size_t slots = __atomic_load_n (&span->slots, __ATOMIC_ACQUIRE);
      for (size_t slot = 0; slot < slots; slot++)
	{
	  struct zzan_block block;
	  zzan_read_slot (span, slot, &block);
	  visit (&block, data);
	}
    }
}

void
zzan_arena_visit_near (uintptr_t address, zzan_visitor *visit, void *data)
{
  /* From the span that has the unit before, to the unit after.  */
  size_t unit = zzan_area_offset (address) / ZZAN_UNIT;
  size_t low = unit ? unit - 1 : 0;
  if (zzan_arena_has_p (unit_address (low)))
    visit_units (low - zzan_span_at (low)->back, unit + 2, visit, data);
}

void
zzan_arena_visit (zzan_visitor *visit, void *data)
{
  visit_units (0, SIZE_MAX, visit, data);
}
