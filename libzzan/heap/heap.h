/* What the rest of the runtime asks of the heap.

   The questions take no lock and never fault, whatever the address, so a
   signal handler may ask them.  They may be asked before the heap exists.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_HEAP_HEAP_H
#define ZZAN_HEAP_HEAP_H

#include "base/object.h"

/* Use the wide layout from now on, unless the options name a layout.  */
void zzan_heap_prefer_wide (void);

/* The process, which has one thread, is about to fork.  If it seems to be a
   fork server, do now what each child would otherwise have to.  */
void zzan_heap_expect_child (void);

/* If ADDRESS is in the heap's memory, set *ROOM to the number of bytes
   from there to the end of the live block that holds it, or to 0 if none
   does, and return true.  */
bool zzan_heap_room (uintptr_t address, size_t *room);

/* If ADDRESS is in the heap's address space, set *BLOCK to the bounds of the live
   block that holds it, or to zeros if none does, and return true.  */
bool zzan_heap_extent (uintptr_t address, struct zzan_range *block);

/* If ADDRESS is in the heap's memory, describe in *OBJECT the block that
   holds it, live or freed, or else the nearest, and return true.  Its
   storage is ZZAN_NO_OBJECT if no block is near.  */
bool zzan_heap_find (uintptr_t address, struct zzan_object *object);

/* If a live block starts at START, set *SIZE to its size and return true.  */
bool zzan_live_block_p (const volatile void *start, size_t *size);

#endif /* ZZAN_HEAP_HEAP_H */
