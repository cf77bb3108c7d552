/* Recognize a stack that has been walked before.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "unwind/memo.h"

#include "base/pages.h"

/* A key leads to a set of memos, since stacks may share it.  */
#define SET_BITS 10
#define WAYS 4

struct memo
{
  uint64_t digest;
  uint32_t key;			/* Its low half.  */
  uint32_t trace;
  uint16_t count;
  uint16_t places[ZZAN_MEMO_WORDS];
};

_Static_assert (sizeof (struct memo) == 2 * ZZAN_CACHE_LINE, "none is wasted");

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

/* Return the digest of KEY, of TRACE, and of the COUNT words at PLACES from
   BASE; or 0 if one is not among the first LIMIT there.  */

static inline uint64_t
digest_words (uint64_t key, uint32_t trace, const volatile uint16_t *places,
	      size_t count, const uintptr_t *base, size_t limit)
{
  uint64_t digest = zzan_digest (key, trace);
  for (size_t i = 0; i < count; i++)
    {
      size_t place = places[i];
      if (UNLIKELY (place >= limit))
	return 0;
      digest = zzan_digest (digest, base[place]);
    }
  return digest;
}

uint32_t
zzan_recall_trace (uint64_t key, const uintptr_t *base, const uintptr_t *end)
{
  volatile struct memo *set = find_set (key);
  for (size_t way = 0; set && way < WAYS; way++)
    {
      uint32_t trace = set[way].trace;
      if (!trace)
	break;
      /* Another stack's places might be in a guard page of this one.  */
      if (set[way].key != (uint32_t) key)
	continue;
      uint64_t digest = digest_words (key, trace, set[way].places,
				      set[way].count, base, end - base);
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

  /* Take the first vacant memo, or else any.  */
  size_t way = 0;
  while (way < WAYS && set[way].trace)
    way++;
  uint64_t digest = digest_words (key, trace, footprint->places,
				  footprint->count, footprint->base, SIZE_MAX);
  volatile struct memo *memo = &set[way < WAYS ? way : (digest >> 32) % WAYS];
  memo->key = key;
  memo->digest = digest;
  memo->trace = trace;
  memo->count = footprint->count;
  for (size_t i = 0; i < footprint->count; i++)
    memo->places[i] = footprint->places[i];
}
