/* The allocator's slow paths, for when a limit, one of the program's hooks or
   the search for unset values must see each block.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_ENTRY_WATCH_H
#define ZZAN_ENTRY_WATCH_H

#include "heap/allocate.h"

/* True if the process was over soft_rss_limit_mb when last measured.  */
extern bool zzan_over_soft_limit ZZAN_HIDDEN;

/* The SIZE bytes at START are new, and not from calloc.  Make the first of them
   unset, if such values are looked for.  */
void zzan_unset_new_bytes (void *start, size_t size);

/* As zzan_heap_allocate, within the limits, and then call the hooks.  */
void *zzan_allocate_watched (size_t size, size_t align, enum zzan_family family,
			     enum zzan_contents contents, uint32_t trace);

/* BLOCK is about to be freed.  Call any hooks, and return the number of the
   program's stack, if stacks are kept.  */
uint32_t zzan_watch_release (const void *block);

/* Report if the process has ever been over hard_rss_limit_mb.  */
void zzan_check_peak_memory (void);

#endif /* ZZAN_ENTRY_WATCH_H */
