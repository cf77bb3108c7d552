/* Map and unmap the cells of the bins.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_HEAP_GROUPS_H
#define ZZAN_HEAP_GROUPS_H

#include "heap/block.h"

/* Prepare for the wide layout's many small blocks.  A child that is rewound may
   take SPARE mappings, beyond those that zzan_binned_mappings counts.  */
void zzan_bins_start_wide (size_t spare);

/* Such a child also keeps the mappings of the server's blocks that it frees.  Give
   those up, and rewinding with them, if the bins would otherwise have more than
   MOST_MAPPINGS or MOST_BYTES.  */
void zzan_bins_keep_within (size_t most_mappings, size_t most_bytes);

/* Find an accessible cell in BIN for *BLOCK, which has SIZE and RECORD.  The bin goes
   back to its first cell after ROUND, or after twice as many as are live if that is
   more.  Return false if out of memory.  The caller has ZZAN_BIN_LOCK.  */
bool zzan_take_cell (size_t bin, size_t size, union zzan_record record,
		     size_t round, struct zzan_block *block);

/* Return true if the cells of BIN are opened many at a time, and filled with tokens.  */
bool zzan_batched_p (size_t bin);

/* Give up the cell of BLOCK, under that lock.  Return true if the kernel could make it
   inaccessible.  */
bool zzan_close_cell (const struct zzan_block *block);

/* Return true if ADDRESS, for which zzan_bin_locate found BLOCK, is in one of
   the heap's mappings.  */
bool zzan_bin_mapped_p (uintptr_t address, const struct zzan_block *block);

/* Return the number of mappings in all bins, and their bytes.  */
size_t zzan_binned_mappings (void);
size_t zzan_binned_bytes (void);

#endif /* ZZAN_HEAP_GROUPS_H */
