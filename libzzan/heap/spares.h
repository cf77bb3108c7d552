/* Pages that pass from a large block that was freed to a later one.

   Such a block has a mapping to itself, and its address goes out of use with
   it.  But a fresh page costs ten times as much as clearing an old one, and many
   programs fill and free the same large buffers for each input.  So the kernel
   is asked to move the pages, first out of the way and then to the new block.
   The program cannot tell: addresses and contents are the same without this.

   The caller has ZZAN_BIN_LOCK, unless a function says otherwise.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_HEAP_SPARES_H
#define ZZAN_HEAP_SPARES_H

#include "base/compiler.h"

/* Keep what is worth keeping of the SIZE bytes at START, the pages of a block
   that is about to be unmapped.  */
void zzan_keep_pages (uintptr_t start, size_t size);

/* Put spare pages, if any suit, in place of the first of the SIZE fresh bytes at
   START, and clear them.  This takes the lock itself.  */
void zzan_reuse_pages (uintptr_t start, size_t size);

/* Give all spare pages back to the kernel, and return true if there were any.
   This takes the lock itself.  */
bool zzan_drop_spare_pages (void);

#endif /* ZZAN_HEAP_SPARES_H */
