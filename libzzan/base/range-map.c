/* Find which of many ranges holds an address.

   A range of 2**S bytes or more, but less than twice that, has the scale S.
   Cut the address space into cells of 2**S bytes: then no two disjoint
   ranges of that scale start in one cell, and one that holds an address
   starts in that address's cell or in one of the two before.  So each range
   is a single pointer in a radix tree, under its scale and cell, and a
   search looks at three cells for each scale that is in use.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "base/range-map.h"

#include "base/pages.h"

#define SMALLEST_SCALE 12
#define KEY_BITS (ZZAN_ADDRESS_BITS - SMALLEST_SCALE + 1)
#define NODE_BITS 12
#define DEPTH ((KEY_BITS + NODE_BITS - 1) / NODE_BITS)
#define NODE_SLOTS ((size_t) 1 << NODE_BITS)

/* Return the slot in MAP for CELL at SCALE.  If the way there is missing,
   make it if MAKE, and otherwise return null.  */

static struct zzan_range **
find_slot (struct zzan_range_map *map, unsigned scale, uintptr_t cell,
	   bool make)
{
  /* The leading bit keeps the scales apart.  */
  uintptr_t key = (uintptr_t) 1 << (ZZAN_ADDRESS_BITS - scale) | cell;
  void **slot = &map->root;
  for (int level = DEPTH - 1; level >= 0; level--)
    {
      void **node = (make ? zzan_map_once (slot, NODE_SLOTS * sizeof *slot)
		     : __atomic_load_n (slot, __ATOMIC_ACQUIRE));
      if (!node)
	return NULL;
      slot = &node[(key >> level * NODE_BITS) % NODE_SLOTS];
    }
  return (struct zzan_range **) slot;
}

static unsigned
scale_of (const struct zzan_range *range)
{
  return 63 - __builtin_clzl ((range->high - range->low) | 1);
}

/* Return the slot in MAP for RANGE, or null.  MAKE is for find_slot.  */

static struct zzan_range **
slot_of (struct zzan_range_map *map, const struct zzan_range *range, bool make)
{
  unsigned scale = scale_of (range);
  if (scale < SMALLEST_SCALE || range->high >> ZZAN_ADDRESS_BITS)
    return NULL;
  return find_slot (map, scale, range->low >> scale, make);
}

void
zzan_range_add (struct zzan_range_map *map, struct zzan_range *range)
{
  struct zzan_range **slot = slot_of (map, range, true);
  if (!slot)
    return;
  __atomic_store_n (slot, range, __ATOMIC_RELEASE);
  __atomic_or_fetch (&map->scales, (uint64_t) 1 << scale_of (range),
		     __ATOMIC_RELEASE);
}

void
zzan_range_remove (struct zzan_range_map *map, struct zzan_range *range)
{
  struct zzan_range **slot = slot_of (map, range, false);
  if (slot)
    __atomic_compare_exchange_n (slot, &range, NULL, false, __ATOMIC_RELEASE,
				 __ATOMIC_RELAXED);
}

struct zzan_range *
zzan_range_find (struct zzan_range_map *map, uintptr_t address,
		 bool (*wanted) (struct zzan_range *))
{
  for (uint64_t scales = __atomic_load_n (&map->scales, __ATOMIC_ACQUIRE);
       scales; scales &= scales - 1)
    {
      unsigned scale = __builtin_ctzl (scales);
      for (uintptr_t back = 0; back < 3; back++)
	{
	  struct zzan_range **slot
	    = find_slot (map, scale, (address >> scale) - back, false);
	  struct zzan_range *range
	    = slot ? __atomic_load_n (slot, __ATOMIC_ACQUIRE) : NULL;
	  if (range && zzan_in_range_p (range, address)
	      && (!wanted || wanted (range)))
	    return range;
	}
    }
  return NULL;
}
