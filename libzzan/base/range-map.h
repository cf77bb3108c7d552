/* Find which of many ranges holds an address.

   Nothing here takes a lock or calls malloc, so signal handlers and fork are
   no danger, and the time does not depend on the number of ranges.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_BASE_RANGE_MAP_H
#define ZZAN_BASE_RANGE_MAP_H

#include "base/compiler.h"

/* All zeros is an empty map.  */

struct zzan_range_map
{
  uint64_t scales;		/* A bit for each that has had a range.  */
  void *root;
};

/* Add RANGE to MAP, which keeps the pointer.  *RANGE must stay readable for
   ever, since a search may still have it after its removal.  A range takes
   the place of one of about its size that starts within it or just before,
   and one of less than 4 KiB is not kept.  */
void zzan_range_add (struct zzan_range_map *map, struct zzan_range *range);

/* Remove RANGE from MAP, if it is there.  Then it may be changed.  */
void zzan_range_remove (struct zzan_range_map *map, struct zzan_range *range);

/* Return the smallest range in MAP that holds ADDRESS and that WANTED, unless
   it is null, accepts; or null.  */
struct zzan_range *zzan_range_find (struct zzan_range_map *map,
				    uintptr_t address,
				    bool (*wanted) (struct zzan_range *));

#endif /* ZZAN_BASE_RANGE_MAP_H */
