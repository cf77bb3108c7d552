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

/* The block at START, which is live with RECORD, has come if CHANGE is 1, or
   has gone if it is -1.  */

static inline void
zzan_tally_block (uintptr_t start, union zzan_record record, int change)
{
  if (LIKELY (!zzan_tally.kept) || record.exempt)
    return;

  /* Slots are evenly spaced, so sums of plain addresses would often agree.  */
  uint64_t hash = start * 0x9e3779b97f4a7c15;
  hash ^= hash >> 32;
  if (change < 0)
    hash = -hash;
  if (__libc_single_threaded)
    {
      zzan_tally.blocks += change;
      zzan_tally.digest += hash;
    }
  else
    __atomic_add_fetch (&zzan_tally.digest, hash, __ATOMIC_RELAXED);
}

#endif /* ZZAN_HEAP_TALLY_H */
