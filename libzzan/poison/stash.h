/* A copy of the bytes that a container's poison overwrites.

   Nothing here takes a lock or calls malloc.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_POISON_STASH_H
#define ZZAN_POISON_STASH_H

#include "base/compiler.h"

/* Copy aside the SIZE bytes at START, which lie in one word.  If out of
   memory, say so once and return false.  */
bool zzan_stash (uintptr_t start, size_t size);

/* Put back the last such copy of those bytes.  */
void zzan_unstash (uintptr_t start, size_t size);

/* Return false if no byte at or near ADDRESS was ever copied aside.  */
bool zzan_stashed_near_p (uintptr_t address);

#endif /* ZZAN_POISON_STASH_H */
