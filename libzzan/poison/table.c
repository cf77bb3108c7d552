/* The table that says which bytes are poisoned, and what they held.

   It is a hash table with no lock.  An entry never leaves its bucket, so a
   chain can always be walked.  Instead, one that nobody uses is given to
   the next span that needs an entry in that bucket.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "poison/table.h"

#include "base/pages.h"

#define BUCKETS 65536
#define CHUNK_ENTRIES 4096
#define MAX_CHUNKS 65536

/* An entry's state is the number of its span, above the count of its users:
   its poisoned words, and the callers that have acquired it.  */
#define USER_BITS 24

/* A caller counts for all the words that it may poison, in case a signal
   handler jumps out of it.  The entry then stays its span's for good, and a
   count that has reached MAX_USERS in that way rises no further.  */
#define CALLER_WEIGHT (ZZAN_POISON_WORDS + 1)
#define MAX_USERS (1 << (USER_BITS - 1))

static struct table
{
  struct zzan_poison_entry *buckets[BUCKETS];
  struct zzan_poison_entry *chunks[MAX_CHUNKS];
  size_t entry_count;
} *table;

static uintptr_t
span_of (uint64_t state)
{
  return (state >> USER_BITS) * ZZAN_POISON_SPAN;
}

static bool
used_p (uint64_t state)
{
  return state % (1 << USER_BITS) != 0;
}

static uint64_t
state_of (const struct zzan_poison_entry *entry)
{
  return __atomic_load_n (&entry->state, __ATOMIC_ACQUIRE);
}

/* Return the head of the chain for ADDRESS.  */

static struct zzan_poison_entry **
bucket_of (uintptr_t address)
{
  return &table->buckets[address / ZZAN_POISON_SPAN % BUCKETS];
}

#define FOR_EACH_ENTRY(entry, address)					\
  for (struct zzan_poison_entry *entry					\
	 = __atomic_load_n (bucket_of (address), __ATOMIC_ACQUIRE);	\
       entry; entry = entry->next)

unsigned
zzan_poisoned_bytes (uintptr_t word)
{
  uintptr_t span = align_down (word, ZZAN_POISON_SPAN);
  if (!__atomic_load_n (&table, __ATOMIC_ACQUIRE))
    return 0;
  FOR_EACH_ENTRY (entry, word)
    {
      if (span_of (state_of (entry)) != span)
	continue;
      unsigned count = __atomic_load_n (entry->poisoned
					+ zzan_poison_index (word),
					__ATOMIC_ACQUIRE);
      /* The entry may have passed to another span meanwhile.  */
      if (count != 0 && span_of (state_of (entry)) == span)
	return count;
    }
  return 0;
}

/* Add a caller to ENTRY and return true, if it has users and its span starts
   from LOW to before HIGH.  */

static bool
share (struct zzan_poison_entry *entry, uintptr_t low, uintptr_t high)
{
  uint64_t state = state_of (entry);
  while (used_p (state) && span_of (state) >= low && span_of (state) < high)
    if (__atomic_compare_exchange_n (&entry->state, &state,
				     state + (state & MAX_USERS
					      ? 0 : CALLER_WEIGHT),
				     true, __ATOMIC_ACQUIRE, __ATOMIC_RELAXED))
      return true;
  return false;
}

/* Return an entry that is in no bucket, or null.  */

static struct zzan_poison_entry *
make_entry (void)
{
  size_t number = __atomic_fetch_add (&table->entry_count, 1, __ATOMIC_RELAXED);
  if (number >= (size_t) MAX_CHUNKS * CHUNK_ENTRIES)
    return NULL;
  struct zzan_poison_entry *chunk
    = zzan_map_once (&table->chunks[number / CHUNK_ENTRIES],
		     CHUNK_ENTRIES * sizeof *chunk);
  return chunk ? chunk + number % CHUNK_ENTRIES : NULL;
}

struct zzan_poison_entry *
zzan_acquire_poison_entry (uintptr_t address)
{
  uintptr_t span = align_down (address, ZZAN_POISON_SPAN);
  uint64_t ours = (span / ZZAN_POISON_SPAN << USER_BITS) + CALLER_WEIGHT;
  if (!zzan_map_once (&table, sizeof *table))
    return NULL;

  FOR_EACH_ENTRY (entry, span)
    {
      if (share (entry, span, span + 1))
	return entry;
    }
  FOR_EACH_ENTRY (entry, span)
    {
      uint64_t state = state_of (entry);
      if (!used_p (state)
	  && __atomic_compare_exchange_n (&entry->state, &state, ours, false,
					  __ATOMIC_ACQ_REL, __ATOMIC_RELAXED))
	return entry;
    }

  struct zzan_poison_entry *fresh = make_entry ();
  if (!fresh)
    return NULL;
  fresh->state = ours;
  while (!__atomic_compare_exchange_n (bucket_of (span), &fresh->next, fresh,
				       true, __ATOMIC_ACQ_REL,
				       __ATOMIC_ACQUIRE))
    continue;
  return fresh;
}

void
zzan_release_poison_entry (struct zzan_poison_entry *entry, int change)
{
  __atomic_add_fetch (&entry->state, (int64_t) change - CALLER_WEIGHT,
		      __ATOMIC_RELEASE);
}

void
zzan_visit_poison (uintptr_t start, uintptr_t end, zzan_poison_visitor *visit,
		   void *data)
{
  if (!__atomic_load_n (&table, __ATOMIC_ACQUIRE))
    return;

  /* Neighbouring spans have neighbouring buckets, so no range needs more
     than one round of those.  */
  uintptr_t low = align_down (start, ZZAN_POISON_SPAN);
  uintptr_t stop = low + min_size (end - low, BUCKETS * ZZAN_POISON_SPAN);
  for (uintptr_t span = low; span < stop; span += ZZAN_POISON_SPAN)
    FOR_EACH_ENTRY (entry, span)
      {
	if (share (entry, low, end))
	  zzan_release_poison_entry (entry, visit (entry,
						   span_of (state_of (entry)),
						   data));
      }
}
