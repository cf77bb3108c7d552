/* The calls by which a program poisons its own memory.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_ENTRY_POISONING_H
#define ZZAN_ENTRY_POISONING_H

#include "poison/poison.h"

/* The slow path of zzan_forget_poison.  */
void zzan_unpoison_block (const void *block);

/* Remove the program's poison from the heap's BLOCK, which is about to be
   copied or freed.  */

static inline void
zzan_forget_poison (const void *block)
{
  if (UNLIKELY (zzan_poison_exists))
    zzan_unpoison_block (block);
}

#endif /* ZZAN_ENTRY_POISONING_H */
