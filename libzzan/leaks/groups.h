/* Group leaked blocks by the stack of their allocation.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_LEAKS_GROUPS_H
#define ZZAN_LEAKS_GROUPS_H

#include "leaks/search.h"

/* Blocks that are all direct leaks or all indirect ones, and share a stack.  */

struct zzan_leak_group
{
  uint32_t trace;
  bool indirect;
  size_t blocks, bytes;
  const struct zzan_leak *first;	/* See zzan_leak's `next'.  */
};

/* Link LEAKS into GROUPS, an empty array: the direct ones first, and of each
   kind the largest.  Return false if out of memory.  */
bool zzan_group_leaks (struct zzan_array *leaks, struct zzan_array *groups);

#endif /* ZZAN_LEAKS_GROUPS_H */
