/* Keep each distinct stack once, under a number.

   Nothing here takes a lock, so signal handlers and fork are no danger.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_UNWIND_DEPOT_H
#define ZZAN_UNWIND_DEPOT_H

#include "base/compiler.h"

/* Return the number for the COUNT addresses in PCS, or 0 if there is no
   room for them.  Set *KNOWN to whether they had one before.  */
uint32_t zzan_depot_add (const uintptr_t *pcs, size_t count, bool *known);

/* Return true if the COUNT addresses in PCS have a number.  */
bool zzan_depot_has_p (const uintptr_t *pcs, size_t count);

/* Return the addresses that have NUMBER, and set *COUNT.  There are none
   for 0.  */
const uintptr_t *zzan_depot_find (uint32_t number, size_t *count);

/* Return a hash of those, which is the same in the children of one process.  */
uint32_t zzan_depot_hash (uint32_t number);

/* Return the epoch in which those were seen; see process/unloaded.h.  */
unsigned zzan_depot_epoch (uint32_t number);

#endif /* ZZAN_UNWIND_DEPOT_H */
