/* Find the blocks that nothing reaches.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_LEAKS_SEARCH_H
#define ZZAN_LEAKS_SEARCH_H

#include "leaks/roots.h"

/* A leaked block.  */

struct zzan_leak
{
  struct zzan_range range;
  uint32_t trace;		/* Of its allocation, or 0.  */
  bool indirect;		/* Another leaked block points to it.  */
  const struct zzan_leak *next;	/* In its group, once it has one.  */
};

/* Keep searches from running, and let them again.  The caller may not take the
   lock again meanwhile, even from a signal handler.  */
void zzan_lock_searches (void);
void zzan_unlock_searches (void);

/* How a search went.  */

struct zzan_outcome
{
  const char *failure;		/* Why there is no verdict, or null.  */
  bool cheap;			/* It took about a microsecond or less.  */
};

/* Add to LEAKS, an empty array, each block that is leaked.  The calling thread
   has FRAMES.  */
struct zzan_outcome zzan_search (const struct zzan_own_frames *frames,
				 struct zzan_array *leaks);

#endif /* ZZAN_LEAKS_SEARCH_H */
