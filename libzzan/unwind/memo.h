/* Recognize a stack that has been walked before.

   Each step of a walk must wait for the one before, to learn where the next
   return address lies.  But given where it starts, a walk depends only on the
   words that it reads.  So a memo lists where those were, and if they are the
   same again, then so is the stack's number.  Those loads wait for nothing.

   A memo holds a digest of the words, and of its own fields.  One that two
   threads wrote at once matches nothing, so there is no lock.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_UNWIND_MEMO_H
#define ZZAN_UNWIND_MEMO_H

#include "base/compiler.h"

#define ZZAN_MEMO_WORDS 55

/* The words that a walk has read.  */

struct zzan_footprint
{
  const uintptr_t *base;	/* Its first stack pointer.  */
  size_t count;			/* Over ZZAN_MEMO_WORDS if they are not known.  */
  uint16_t places[ZZAN_MEMO_WORDS];	/* In words from the base.  */
};

/* The walk with FOOTPRINT depends on more than can be listed.  */

static inline void
zzan_spoil_footprint (struct zzan_footprint *footprint)
{
  footprint->count = ZZAN_MEMO_WORDS + 1;
}

/* Add the word at WORD to FOOTPRINT.  */

static inline void
zzan_add_to_footprint (struct zzan_footprint *footprint, const uintptr_t *word)
{
  size_t place = word - footprint->base;
  if (place <= UINT16_MAX && footprint->count < ZZAN_MEMO_WORDS)
    footprint->places[footprint->count++] = place;
  else
    zzan_spoil_footprint (footprint);
}

/* Return DIGEST with WORD added.  Return addresses are often evenly spaced, so
   the differences in two words could cancel if they were only multiplied.  */

static inline uint64_t
zzan_digest (uint64_t digest, uint64_t word)
{
  word *= 0x9e3779b97f4a7c15;
  unsigned __int128 square = (unsigned __int128) word * word;
  return (digest << 7 | digest >> 57) + (uint64_t) (square ^ square >> 64);
}

/* Return the number that is noted under KEY for the stack from BASE up, or else 0.
   KEY is a digest of all else that the walk depends on, and of whatever tells
   most stacks apart.  */
uint32_t zzan_recall_trace (uint64_t key, const uintptr_t *base);

/* Note under KEY that the walk with FOOTPRINT has just given TRACE.  */
void zzan_note_trace (uint64_t key, const struct zzan_footprint *footprint,
		      uint32_t trace);

#endif /* ZZAN_UNWIND_MEMO_H */
