/* The arena, which holds the blocks of a long run.

   A span goes to the lowest units that fit.  Units serve any size class
   in turn, and empty chunks go back to the kernel, so memory follows the
   live data when a program moves from one size of block to another.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "heap/arena.h"

#include "base/token.h"

/* So many empty chunks stay mapped, lest a program whose heap rises and
   falls pay the kernel for each swing.  */
#define SPARE_CHUNKS 4

#define CHUNK_RECORDS (ZZAN_CHUNK_UNITS * ZZAN_MAX_SLOTS)

/* The masks have a bit for each unit.  */

struct chunk
{
  uint32_t taken;
  uint32_t poisoned;
  bool mapped;
};

_Static_assert (ZZAN_CHUNK_UNITS == 32, "a chunk's units fit a mask");

struct zzan_arena zzan_arena;

static struct zzan_table chunks;
static size_t empty_chunks;

/* For each length, no lower chunk has so many vacant units in a row.  */
static uint32_t lowest_fit[ZZAN_CHUNK_UNITS];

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

/* Map chunk NUMBER if need be, and return true if it is mapped.  */

static bool
map_chunk (size_t number)
{
  if (chunk_at (number)->mapped)
    return true;
  uintptr_t start = unit_address (number * ZZAN_CHUNK_UNITS);
  if (zzan_map_blocks (start, ZZAN_CHUNK, false) != ZZAN_MAPPED)
    return false;
  chunk_at (number)->mapped = true;
  empty_chunks++;
  return true;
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

/* Give the empty chunk NUMBER back to the kernel, with its records.  */

static void
unmap_chunk (size_t number)
{
  struct chunk *chunk = chunk_at (number);
  chunk->poisoned = 0;
  if (zzan_unmap_blocks (unit_address (number * ZZAN_CHUNK_UNITS), ZZAN_CHUNK))
    {
      chunk->mapped = false;
      empty_chunks--;
    }
  discard_element (&zzan_arena.records, number,
		   CHUNK_RECORDS * sizeof (union zzan_record));
  discard_element (&zzan_arena.histories, number,
		   CHUNK_RECORDS * sizeof (struct zzan_history));
}

/* Return the first of COUNT vacant units in a row, all mapped, or
   SIZE_MAX.  Once a chunk cannot be mapped, try those that are.  */

static size_t
find_units (size_t count)
{
  bool may_map = true;
  for (size_t number = lowest_fit[count];
       may_map ? extend (number) : number * ZZAN_CHUNK < zzan_arena.extent;
       number++)
    {
      const struct chunk *chunk = chunk_at (number);
      uint32_t vacant = ~chunk->taken, fits = vacant;
      for (size_t i = 1; fits && i < count; i++)
	fits &= vacant >> i;
      if (may_map)
	lowest_fit[count] = number;
      if (fits && may_map)
	may_map = map_chunk (number);
      if (fits && chunk->mapped)
	return number * ZZAN_CHUNK_UNITS + __builtin_ctz (fits);
    }
  return SIZE_MAX;
}

struct zzan_span *
zzan_arena_take (size_t units, size_t lead, size_t stride)
{
  zzan_lock (ZZAN_ARENA_LOCK);
  size_t unit = find_units (units);
  if (unit == SIZE_MAX)
    {
      zzan_unlock (ZZAN_ARENA_LOCK);
      return NULL;
    }
  struct chunk *chunk = chunk_at (unit / ZZAN_CHUNK_UNITS);
  uint32_t poisoned = chunk->poisoned;
  empty_chunks -= !chunk->taken;
  chunk->taken |= unit_mask (unit, units);
  chunk->poisoned |= unit_mask (unit, units);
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
  union zzan_record *records = ((union zzan_record *) zzan_arena.records.start
				+ zzan_slot_number (span, 0));
  for (size_t i = 0; i < slots; i++)
    records[i].bits = 0;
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
  for (size_t count = 1; count < ZZAN_CHUNK_UNITS; count++)
    lowest_fit[count] = min_size (lowest_fit[count], number);
  if (!chunk->taken && ++empty_chunks > SPARE_CHUNKS)
    unmap_chunk (number);
  zzan_unlock (ZZAN_ARENA_LOCK);
}

bool
zzan_arena_trim (void)
{
  zzan_lock (ZZAN_ARENA_LOCK);
  size_t before = empty_chunks;
  for (size_t number = 0;
       empty_chunks && number * ZZAN_CHUNK < zzan_arena.extent; number++)
    if (chunk_at (number)->mapped && !chunk_at (number)->taken)
      unmap_chunk (number);
  bool trimmed = empty_chunks < before;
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
  size_t unit = address % ZZAN_AREA / ZZAN_UNIT;
  size_t low = unit ? unit - 1 : 0;
  if (zzan_arena_has_p (unit_address (low)))
    visit_units (low - zzan_span_at (low)->back, unit + 2, visit, data);
}

void
zzan_arena_visit (zzan_visitor *visit, void *data)
{
  visit_units (0, SIZE_MAX, visit, data);
}
