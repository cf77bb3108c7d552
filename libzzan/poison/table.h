/* The table that says which bytes are poisoned, and what they held.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_POISON_TABLE_H
#define ZZAN_POISON_TABLE_H

#include "rezzan-abi.h"
#include "base/compiler.h"

#define ZZAN_POISON_WORDS 64
#define ZZAN_POISON_SPAN (ZZAN_POISON_WORDS * REZZAN_WORD)

/* The poison in an aligned span of ZZAN_POISON_SPAN bytes.  A span may have
   several entries, but each of its words is poisoned in at most one.  */

struct zzan_poison_entry
{
  struct zzan_poison_entry *next;
  uint64_t state;		/* See table.c.  */
  uint8_t poisoned[ZZAN_POISON_WORDS];	/* Bytes at the end of each.  */
  uint64_t saved[ZZAN_POISON_WORDS];
};

/* Return the index of the word at WORD in its span's entries.  */

static inline size_t
zzan_poison_index (uintptr_t word)
{
  return word % ZZAN_POISON_SPAN / REZZAN_WORD;
}

/* Return how many bytes are poisoned at the end of the word at WORD.  */
unsigned zzan_poisoned_bytes (uintptr_t word);

/* Return an entry for the span that holds ADDRESS, a new one if need be; or
   null if out of memory.  It stays that span's until it is released.  */
struct zzan_poison_entry *zzan_acquire_poison_entry (uintptr_t address);

/* Release ENTRY, whose poisoned words have grown in number by CHANGE.  */
void zzan_release_poison_entry (struct zzan_poison_entry *entry, int change);

/* A function that changes ENTRY, which is for the span at SPAN, and returns
   by how many its poisoned words have grown.  */
typedef int zzan_poison_visitor (struct zzan_poison_entry *entry,
				 uintptr_t span, void *data);

/* Call VISIT with DATA for each entry with poison from START to END.  */
void zzan_visit_poison (uintptr_t start, uintptr_t end,
			zzan_poison_visitor *visit, void *data);

#endif /* ZZAN_POISON_TABLE_H */
