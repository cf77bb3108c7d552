/* Which block a pointer keeps from being a leak.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_LEAKS_KEEP_H
#define ZZAN_LEAKS_KEEP_H

#include "heap/locate.h"

/* Return true if a pointer to the end of BLOCK, which is live with RECORD,
   keeps it.  That is where an empty block starts, and an empty array from
   `new []' after its count of elements.  */

static inline bool
zzan_kept_by_end_p (const struct zzan_block *block, union zzan_record record)
{
  size_t size = block->size;
  return (size == 0
	  || (record.family == ZZAN_NEW_ARRAY && size % sizeof (size_t) == 0
	      && size <= max_size (ZZAN_ALIGN, (size_t) 1 << record.align_log)
	      && ((const size_t *) (block->start + size))[-1] == 0));
}

/* Describe in *BLOCK the block that POINTER keeps, and return true, if there is
   one that is not exempt.  */

static ALWAYS_INLINE bool
zzan_find_kept (uintptr_t pointer, struct zzan_block *block)
{
  struct zzan_span *span;
  if (!zzan_locate (pointer, block, &span))
    return false;
  union zzan_record record = zzan_read_record (block->record);
  size_t offset = pointer - block->start;
  return (record.state == ZZAN_LIVE && !record.exempt && offset <= block->size
	  && (offset < block->size || zzan_kept_by_end_p (block, record)));
}

#endif /* ZZAN_LEAKS_KEEP_H */
