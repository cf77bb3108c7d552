/* A running account of the blocks that could leak.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "heap/tally.h"

#include "heap/allocate.h"

struct zzan_tally zzan_tally;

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
