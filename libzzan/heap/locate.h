/* Find the block that has an address, in whichever part of the heap.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_HEAP_LOCATE_H
#define ZZAN_HEAP_LOCATE_H

#include "heap/bins.h"
#include "heap/nursery.h"
#include "heap/arena.h"

/* Describe in *BLOCK the only block that can hold ADDRESS, which is in AREA.
   It may be unused.  Set *SPAN if it is in the arena.  Return false if there is
   no such block.  */

static ALWAYS_INLINE bool
zzan_locate_in (size_t area, uintptr_t address, struct zzan_block *block,
		struct zzan_span **span)
{
  if (area == ZZAN_ARENA_AREA)
    return (*span = zzan_arena_locate (address, block));
  if (area == ZZAN_NURSERY_AREA)
    return zzan_nursery_locate (address, block);

  /* The copy lets the caller keep *BLOCK in registers.  */
  struct zzan_block binned;
  if (area >= ZZAN_AREAS || !zzan_bin_locate (address, &binned))
    return false;
  *block = binned;
  return true;
}

/* Likewise in whichever area.  */

static ALWAYS_INLINE bool
zzan_locate (uintptr_t address, struct zzan_block *block,
	     struct zzan_span **span)
{
  return zzan_locate_in (zzan_area_of (address), address, block, span);
}

/* Return true if ADDRESS is among the heap's blocks, given that zzan_locate
   found none for it.  */

static inline bool
zzan_between_blocks_p (uintptr_t address)
{
  size_t area = zzan_area_of (address);
  return (area == ZZAN_NURSERY_AREA ? zzan_nursery_has_p (address)
	  : area == ZZAN_ARENA_AREA && zzan_arena_has_p (address));
}

#endif /* ZZAN_HEAP_LOCATE_H */
