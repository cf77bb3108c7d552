/* Mark long lists whose blocks are scattered over the heap.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_LEAKS_LISTS_H
#define ZZAN_LEAKS_LISTS_H

#include "base/array.h"
#include "leaks/marker.h"

/* MARKER has marked the few blocks whose ranges are in HEADS, and has yet to
   scan them.  If they start scattered lists, have it mark the rest of those.
   This takes a sweep of the heap, and changes no verdict.  */
void zzan_mark_lists (struct zzan_marker *marker, const struct zzan_array *heads);

#endif /* ZZAN_LEAKS_LISTS_H */
