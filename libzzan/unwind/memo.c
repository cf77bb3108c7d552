/* Recognize a stack that has been walked before.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "unwind/memo.h"

#include "base/pages.h"

/* A key leads to a set of memos, since stacks may share it.  */
#define SET_BITS 10
#define WAYS 4

/* The most times that a memo's places may go on to another page.  */
#define MOST_CROSSINGS 16

struct memo
{
  uint64_t digest;
  uint32_t key;			/* Its low half.  */
  uint32_t trace;
  uint16_t count;
  uint16_t places[ZZAN_MEMO_WORDS];
  /* For each crossing, a digest of the words before it and of the place after it.
     Another stack with the same key may have a guard page there.  But if this matches,
     its walk would read that place too.  */
  uint32_t crossings[MOST_CROSSINGS];
};

_Static_assert (sizeof (struct memo) == 3 * ZZAN_CACHE_LINE, "none is wasted");

/* These fields are read and written without a lock.  */
static volatile struct memo *the_memos;

/* Return the set for KEY, or null.  */

static inline volatile struct memo *
find_set (uint64_t key)
{
  volatile struct memo *memos
    = zzan_map_once (&the_memos, WAYS * sizeof *memos << SET_BITS);
  return memos ? memos + (key >> (64 - SET_BITS)) * WAYS : NULL;
}

/* Return the digest of KEY, of TRACE, and of the words at MEMO's places from BASE; or
   0 if one may not be readable.  If NOTING, the walk has just read them all, and this
   sets MEMO's crossings.  */

static ALWAYS_INLINE uint64_t
digest_words (volatile struct memo *memo, uint64_t key, uint32_t trace,
	      const uintptr_t *base, bool noting)
{
  uint64_t digest = zzan_digest (key, trace);
  uintptr_t page = (uintptr_t) base / ZZAN_KERNEL_PAGE;
  for (size_t i = 0, count = memo->count, crossed = 0; i < count; i++)
    {
      const uintptr_t *word = base + memo->places[i];
      if (UNLIKELY ((uintptr_t) word / ZZAN_KERNEL_PAGE != page))
	{
	  uint32_t so_far = zzan_digest (digest, (uintptr_t) word);
	  if (crossed == MOST_CROSSINGS)
	    return 0;
	  if (noting)
	    memo->crossings[crossed] = so_far;
	  if (memo->crossings[crossed++] != so_far)
	    return 0;
	  page = (uintptr_t) word / ZZAN_KERNEL_PAGE;
	}
      digest = zzan_digest (digest, *word);
    }
  return digest;
}

uint32_t
zzan_recall_trace (uint64_t key, const uintptr_t *base)
{
  volatile struct memo *set = find_set (key);
  for (size_t way = 0; set && way < WAYS; way++)
    {
      uint32_t trace = set[way].trace;
      if (!trace)
	break;
      if (set[way].key != (uint32_t) key)
	continue;
      uint64_t digest = digest_words (&set[way], key, trace, base, false);
      if (digest && digest == set[way].digest)
	return trace;
    }
  return 0;
}

void
zzan_note_trace (uint64_t key, const struct zzan_footprint *footprint,
		 uint32_t trace)
{
  volatile struct memo *set = find_set (key);
  if (!set || footprint->count > ZZAN_MEMO_WORDS)
    return;

  struct memo memo = { .key = key, .trace = trace, .count = footprint->count };
  for (size_t i = 0; i < footprint->count; i++)
    memo.places[i] = footprint->places[i];
  memo.digest = digest_words (&memo, key, trace, footprint->base, true);
  if (!memo.digest)
    return;

  /* Take the first vacant memo, or else any.  */
  size_t way = 0;
  while (way < WAYS && set[way].trace)
    way++;
  set[way < WAYS ? way : (memo.digest >> 32) % WAYS] = memo;
}
