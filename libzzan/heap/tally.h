/* A running account of the blocks that could leak: those that are live and
   not exempt.  It spares a fuzzer's target a walk of the heap for each input.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_HEAP_TALLY_H
#define ZZAN_HEAP_TALLY_H

#include "heap/block.h"

struct zzan_tally
{
  bool kept;
  size_t blocks;		/* Exact if the process has had one thread.  */
  uint64_t digest;		/* All but surely differs for other blocks.  */
};

extern struct zzan_tally zzan_tally ZZAN_HIDDEN;

/* Keep the tally from now on.  */
void zzan_keep_tally (void);

/* The slow path of zzan_tally_block.  */
void zzan_change_tally (uintptr_t start, int change);

/* The block at START, which is live with RECORD, has come if CHANGE is 1, or
   has gone if it is -1.  */

static inline void
zzan_tally_block (uintptr_t start, union zzan_record record, int change)
{
  if (UNLIKELY (zzan_tally.kept) && !record.exempt)
    zzan_change_tally (start, change);
}

#endif /* ZZAN_HEAP_TALLY_H */
