/* A running account of the blocks that could leak.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "heap/tally.h"

#include "heap/allocate.h"

struct zzan_tally zzan_tally;

void
zzan_change_tally (uintptr_t start, int change)
{
  /* Slots are evenly spaced, so sums of plain addresses would often agree.  */
  uint64_t hash = start * 0x9e3779b97f4a7c15;
  hash = (hash ^ hash >> 32) * change;
  if (__libc_single_threaded)
    {
      zzan_tally.blocks += change;
      zzan_tally.digest += hash;
    }
  else
    __atomic_add_fetch (&zzan_tally.digest, hash, __ATOMIC_RELAXED);
}

/* Add BLOCK to the tally.  */

static void
add_block (const struct zzan_block *block, void *data UNUSED)
{
  zzan_tally_block (block->start, zzan_read_record (block->record), 1);
}

void
zzan_keep_tally (void)
{
  if (zzan_tally.kept)
    return;
  zzan_tally.kept = true;
  zzan_heap_visit (add_block, NULL);
}
