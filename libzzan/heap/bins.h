/* Blocks that have a mapping to themselves: the large ones, and in the
   wide layout all of them.

   A bin divides its area into equal cells, far apart, and takes them in
   turn.  The gaps and the freed blocks are inaccessible, and cost no
   memory.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_HEAP_BINS_H
#define ZZAN_HEAP_BINS_H

#include "heap/block.h"

/* The largest block, with its redzones and alignment.  */
#define ZZAN_MAX_BLOCK (ZZAN_KERNEL_PAGE << (ZZAN_AREAS - ZZAN_FIRST_BIN_AREA - 1))

enum zzan_bin_policy
{
  ZZAN_FRUGAL,			/* Spend as little memory as can be.  */
  ZZAN_FAST,			/* Spend some memory on huge pages.  */
  ZZAN_WIDE			/* Put off the reuse of addresses.  */
};

/* Make a guarded *BLOCK for REQUEST, which is for less than ZZAN_MAX_BLOCK,
   under POLICY.  Return false if out of memory.  The caller writes the
   record.  */
bool zzan_bin_allocate (struct zzan_request request,
			enum zzan_bin_policy policy, struct zzan_block *block);

/* Make BLOCK, which was just freed, inaccessible.  */
void zzan_bin_retire (const struct zzan_block *block);

/* Describe in *BLOCK the cell at ADDRESS, which is in a bin's area.
   Return false if the bin has never reached it.  */
bool zzan_bin_locate (uintptr_t address, struct zzan_block *block);

/* Return the number of cells that the bin in AREA has reached.  */
size_t zzan_bin_cells (size_t area);

/* Return the number of blocks ever allocated in all bins.  */
size_t zzan_bin_allocations (void);

/* Call VISIT with DATA for the cells that may be nearest to ADDRESS.  */
void zzan_bin_visit_near (uintptr_t address, zzan_visitor *visit, void *data);

/* Likewise for all cells.  */
void zzan_bin_visit (zzan_visitor *visit, void *data);

#endif /* ZZAN_HEAP_BINS_H */
