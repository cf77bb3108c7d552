/* Memory that the program itself has poisoned.

   Nothing here takes a lock or calls malloc, so a signal handler may use all
   of it.  Two threads must not change the poison of one word at once.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_POISON_POISON_H
#define ZZAN_POISON_POISON_H

#include "base/compiler.h"

/* True once the program has poisoned anything.  */
extern bool zzan_poison_exists ZZAN_HIDDEN;

/* How far apart the probes of a range may be.  That is the width of a redzone,
   or a word once the program has left narrower poison.  */
extern size_t zzan_narrowest_poison ZZAN_HIDDEN;

/* How much of a range should be poisoned.  Allocators poison whole
   reservations, which would otherwise all become resident, twice.  */
#define ZZAN_MAX_POISON (4 * MIB)

/* A function that returns true if the program may write the word at WORD.
   It is asked once for each page.  */
typedef bool zzan_writable_test (uintptr_t word);

/* Poison the bytes from START to END, which is the end of a word, and keep
   their contents aside.  Pass over the pages that WRITABLE refuses.  */
void zzan_poison (uintptr_t start, uintptr_t end, zzan_writable_test *writable);

/* Unpoison the SIZE bytes at START, and put their contents back in the pages
   that WRITABLE accepts.  */
void zzan_unpoison (uintptr_t start, size_t size, zzan_writable_test *writable);

/* The one range whose poison forbids only reading what was never written.  */
extern struct zzan_range zzan_unwritten ZZAN_HIDDEN;

/* The SIZE bytes at START may be about to be written.  Unpoison those that
   are in zzan_unwritten.  */
void zzan_prepare_write (uintptr_t start, size_t size);

/* Call VISIT with DATA for what each poisoned word in RANGE held.  */
void zzan_visit_hidden_words (struct zzan_range range,
			      void (*visit) (uint64_t, void *), void *data);

/* Return true if the program has poisoned the byte at ADDRESS.  */
bool zzan_poisoned_p (uintptr_t address);

#endif /* ZZAN_POISON_POISON_H */
