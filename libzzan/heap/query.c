/* Answer questions about addresses, from the heap's records alone.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "heap/allocate.h"
#include "heap/groups.h"
#include "heap/heap.h"
#include "heap/locate.h"

/* Return true if ADDRESS is in the heap's memory.  BLOCK is what zzan_locate
   found for it, or null.  Where the heap has no mapping, the program may have
   made one of its own, by giving mmap the address of a block as a hint.  */

static bool
in_heap_p (uintptr_t address, const struct zzan_block *block)
{
  if (!block && !zzan_between_blocks_p (address))
    return false;
  size_t area = zzan_area_of (address);
  return (area == ZZAN_NURSERY_AREA
	  || (area == ZZAN_ARENA_AREA ? zzan_arena_mapped_p (address)
	      : zzan_bin_mapped_p (address, block))
	  || !zzan_mapped_p (address));
}

bool
zzan_heap_room (uintptr_t address, size_t *room)
{
  struct zzan_block block;
  struct zzan_span *span;
  bool located = zzan_locate (address, &block, &span);
  *room = 0;
  if (located && address - block.start < block.size
      && zzan_read_record (block.record).state == ZZAN_LIVE)
    *room = block.start + block.size - address;
  return *room || in_heap_p (address, located ? &block : NULL);
}

bool
zzan_heap_extent (uintptr_t address, struct zzan_range *range)
{
  struct zzan_block block;
  struct zzan_span *span;
  *range = (struct zzan_range) { 0, 0 };
  if (zzan_locate (address, &block, &span) && address - block.start < block.size
      && zzan_read_record (block.record).state == ZZAN_LIVE)
    *range = (struct zzan_range) { block.start, block.start + block.size };
  return zzan_area_of (address) < ZZAN_AREAS;
}

bool
zzan_live_block_p (const volatile void *start, size_t *size)
{
  struct zzan_block block;
  struct zzan_span *span;
  if (!zzan_locate ((uintptr_t) start, &block, &span)
      || block.start != (uintptr_t) start)
    return false;
  *size = block.size;
  return zzan_read_record (block.record).state == ZZAN_LIVE;
}

struct search
{
  uintptr_t address;
  size_t distance;
  struct zzan_object *object;
};

/* Make BLOCK the object of the search at DATA if it is the nearest yet.
   Of two that are as near, the one that the address is after wins.  */

static void
consider (const struct zzan_block *block, void *data)
{
  struct search *search = data;
  union zzan_record record = zzan_read_record (block->record);
  uintptr_t address = search->address, end = block->start + block->size;
  size_t distance = (address < block->start ? block->start - address
		     : address >= end ? address - end : 0);
  if (record.state == ZZAN_UNUSED || distance >= search->distance)
    return;

  search->distance = distance;
  *search->object = (struct zzan_object) {
    .storage = ZZAN_HEAP_BLOCK, .start = block->start, .size = block->size,
    .freed = record.state == ZZAN_FREED
  };
  const struct zzan_history *history = zzan_history (block);
  if (record.allocation_known)
    search->object->allocation = history->allocation;
  if (record.state == ZZAN_FREED && record.release_known)
    search->object->release = history->release;
}

bool
zzan_heap_find (uintptr_t address, struct zzan_object *object)
{
  struct search search = { address, SIZE_MAX, object };
  struct zzan_block block;
  struct zzan_span *span;
  bool located = zzan_locate (address, &block, &span);
  if (!in_heap_p (address, located ? &block : NULL))
    return false;

  *object = (struct zzan_object) { .storage = ZZAN_NO_OBJECT };
  if (located)
    consider (&block, &search);
  if (search.distance == 0)
    return true;

  if (zzan_area_of (address) == ZZAN_NURSERY_AREA)
    zzan_nursery_visit_near (address, consider, &search);
  else if (zzan_area_of (address) == ZZAN_ARENA_AREA)
    zzan_arena_visit_near (address, consider, &search);
  else
    zzan_bin_visit_near (address, consider, &search);
  return true;
}

struct walk
{
  zzan_visitor *visit;
  void *data;
};

/* Pass BLOCK on to the walk at DATA if it is live.  */

static void
visit_if_live (const struct zzan_block *block, void *data)
{
  const struct walk *walk = data;
  if (zzan_read_record (block->record).state == ZZAN_LIVE)
    walk->visit (block, walk->data);
}

void
zzan_heap_visit_unlocked (zzan_visitor *visit, void *data)
{
  struct walk walk = { visit, data };
  if (zzan_heap_base == ZZAN_NO_BASE)
    return;
  zzan_nursery_visit (visit_if_live, &walk);
  zzan_arena_visit (visit_if_live, &walk);
  zzan_bin_visit (visit_if_live, &walk);
}

void
zzan_heap_visit (zzan_visitor *visit, void *data)
{
  zzan_lock_heap ();
  zzan_heap_visit_unlocked (visit, data);
  zzan_unlock_heap ();
}

size_t
zzan_heap_records (size_t area)
{
  if (zzan_heap_base == ZZAN_NO_BASE)
    return 0;
  if (area == ZZAN_NURSERY_AREA)
    return zzan_nursery ()->rows * ZZAN_ROW;
  if (area == ZZAN_ARENA_AREA)
    return zzan_arena.extent / ZZAN_UNIT * ZZAN_MAX_SLOTS;
  return zzan_bin_cells (area);
}
