/* Memory that lasts from one run to the next.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "rewind/store.h"

#include "base/pages.h"
#include "rewind/copies.h"

#define LEAST_SIZE MIB
#define MOST_SIZE (80 * MIB)

/* Under a limit on memory, the store takes at most this part.  */
#define PART_OF_LIMIT 32

/* What is still free.  Pages are taken from its top.  */
#define ROOM ((struct zzan_range *) ZZAN_STORE)

bool
zzan_open_store (void)
{
  size_t size = min_size (zzan_address_space_limit () / PART_OF_LIMIT,
			  MOST_SIZE);
  size = align_down (size, ZZAN_KERNEL_PAGE);
  if (size < LEAST_SIZE || zzan_map_at (ZZAN_STORE, size, false) != ZZAN_MAPPED)
    return false;
  *ROOM = (struct zzan_range) { ZZAN_STORE + sizeof *ROOM, ZZAN_STORE + size };
  return true;
}

void *
zzan_keep (size_t size)
{
  uintptr_t start = ROOM->low;
  size = align_up (size, ZZAN_KEPT_ALIGN);
  if (size > ROOM->high - start)
    return NULL;
  ROOM->low += size;
  return (void *) start;
}

void *
zzan_keep_page (void)
{
  if (ROOM->high - ROOM->low < ZZAN_KERNEL_PAGE)
    return NULL;
  return (void *) (ROOM->high -= ZZAN_KERNEL_PAGE);
}

bool
zzan_holds_copies_p (uintptr_t start)
{
  return start == ZZAN_STORE;
}
