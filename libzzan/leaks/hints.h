/* Remember which parts of the roots held pointers to blocks.

   A fuzzer's target may have megabytes of static data, of which a few parts
   lead to all its blocks, and the same ones for each input.  The hints are in
   shared memory, so they pass from each child of the fork server to the next,
   and outlast rewinding.  A wrong or missing hint costs only time.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_LEAKS_HINTS_H
#define ZZAN_LEAKS_HINTS_H

#include "base/compiler.h"

/* A hint stands for an aligned part of this size.  */
#define ZZAN_HINTED_SIZE ((size_t) 512)

/* Keep hints from now on, if there is memory for them.  */
void zzan_keep_hints (void);

/* The word at ADDRESS, in the range that starts at START, was the first found
   that points to some block.  */
void zzan_add_hint (uintptr_t start, uintptr_t address);

/* Return the hints, and set *COUNT.  Each is the start of a part, or of a range
   that starts in it.  */
const uintptr_t *zzan_hints (size_t *count);

/* Return the part of RANGE that HINT stands for, which may be empty.  */

static inline struct zzan_range
zzan_hinted_part (struct zzan_range range, uintptr_t hint)
{
  struct zzan_range part = { hint, align_up (hint + 1, ZZAN_HINTED_SIZE) };
  return zzan_intersection (part, range);
}

#endif /* ZZAN_LEAKS_HINTS_H */
