/* Find and write runs of tokens, with vector instructions.

   Each range starts and ends on a word.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_BASE_SCAN_H
#define ZZAN_BASE_SCAN_H

#include "rezzan-abi.h"
#include "base/compiler.h"

/* Choose the routines that suit the processor.  */
void zzan_scan_start (void);

/* Fill the words from START to END with tokens of KIND.  */
void zzan_fill (uintptr_t start, uintptr_t end, enum rezzan_kind kind);

/* Likewise for whole cache lines that will not be used soon, and so should not
   push others out of the caches.  The process must have one thread, as another
   could see later stores before these.  */
void zzan_fill_uncached (uintptr_t start, uintptr_t end, enum rezzan_kind kind);

/* Return the first word from START to END that is a token for some home,
   or END.  */
uintptr_t zzan_find_token (uintptr_t start, uintptr_t end);

/* Return the first word from START to END that is not a token for its own
   address, or END.  */
uintptr_t zzan_find_damage (uintptr_t start, uintptr_t end);

/* The bytes that zzan_skip_text looks at together.  */
#define ZZAN_TEXT_BLOCK 64

/* Skip some of the COUNT aligned blocks at START, of those that hold neither
   the byte A nor B, nor a token.  Return how many bytes were skipped.  */
size_t zzan_skip_text (uintptr_t start, size_t count, int a, int b);

#endif /* ZZAN_BASE_SCAN_H */
