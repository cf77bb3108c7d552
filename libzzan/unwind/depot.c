/* Keep each distinct stack once, under a number.

   The stacks form a trie that branches on their hashes, and so never has
   to be rebuilt as it grows.  A node is published by one compare-and-swap
   and then stays.  Its number is its offset, in words, into a series of
   chunks that are mapped when first needed.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "base/pages.h"
#include "process/unloaded.h"
#include "unwind/depot.h"
#include "unwind/memo.h"

#define ROOT_BITS 12
#define BRANCH_BITS 2
#define CHUNK_WORDS ((size_t) 1 << 17)	/* 1 MiB.  */
#define MAX_CHUNKS 4096

struct node
{
  uint32_t children[1 << BRANCH_BITS];
  uint32_t hash;
  uint16_t count, epoch;
  uintptr_t pcs[];
};

#define HEADER_WORDS (sizeof (struct node) / sizeof (uintptr_t))

/* The start of the depot.  It is mapped, so that the data of a program
   that keeps no stack stays small.  */

struct depot
{
  uint32_t roots[1 << ROOT_BITS];
  uintptr_t *chunks[MAX_CHUNKS];
  size_t used;			/* In words.  */
};

static struct depot *the_depot;

/* Return the node of DEPOT that has NUMBER.  */

static struct node *
node_at (const struct depot *depot, uint32_t number)
{
  return (struct node *) (depot->chunks[number / CHUNK_WORDS]
			  + number % CHUNK_WORDS);
}

/* Return the number of a new node in DEPOT for the COUNT addresses in PCS,
   which have HASH and EPOCH, or 0.  */

static uint32_t
make_node (struct depot *depot, const uintptr_t *pcs, size_t count,
	   uint32_t hash, unsigned epoch)
{
  size_t words = HEADER_WORDS + count, number;
  do
    number = __atomic_fetch_add (&depot->used, words, __ATOMIC_RELAXED);
  while (number == 0 || number % CHUNK_WORDS + words > CHUNK_WORDS);

  size_t chunk = number / CHUNK_WORDS;
  if (chunk >= MAX_CHUNKS
      || !zzan_map_once (&depot->chunks[chunk], CHUNK_WORDS * sizeof *pcs))
    return 0;

  struct node *node = node_at (depot, number);
  node->hash = hash;
  node->count = count;
  node->epoch = epoch;
  for (size_t i = 0; i < count; i++)
    node->pcs[i] = pcs[i];
  return number;
}

/* Return the hash of the COUNT addresses in PCS, seen in EPOCH.  */

static uint64_t
hash_stack (const uintptr_t *pcs, size_t count, unsigned epoch)
{
  const uint64_t golden = 0x9e3779b97f4a7c15;
  uint64_t hash = count + ((uint64_t) epoch << 16);
  for (size_t i = 0; i < count; i++)
    hash = zzan_digest (hash, pcs[i]);
  hash = (hash ^ hash >> 32) * golden;
  return hash ^ hash >> 32;
}

/* Return true if NODE holds the COUNT addresses in PCS.  */

static bool
holds_p (const struct node *node, const uintptr_t *pcs, size_t count)
{
  if (node->count != count)
    return false;
  for (size_t i = 0; i < count; i++)
    if (node->pcs[i] != pcs[i])
      return false;
  return true;
}

/* As zzan_depot_add, but if the addresses are new and not ADD, return 0.  */

static ALWAYS_INLINE uint32_t
look_up (const uintptr_t *pcs, size_t count, bool add, bool *known)
{
  *known = false;
  struct depot *depot = zzan_map_once (&the_depot, sizeof *depot);
  if (!depot)
    return 0;

  unsigned epoch = zzan_epoch ();
  uint64_t hash = hash_stack (pcs, count, epoch);
  uint32_t *link = &depot->roots[hash % (1 << ROOT_BITS)];
  uint32_t fresh = 0;
  for (uint64_t path = hash >> ROOT_BITS;; path >>= BRANCH_BITS)
    {
      uint32_t number = __atomic_load_n (link, __ATOMIC_ACQUIRE);
      if (!number)
	{
	  if (!add)
	    return 0;
	  if (!fresh)
	    fresh = make_node (depot, pcs, count, hash >> 32, epoch);
	  if (__atomic_compare_exchange_n (link, &number, fresh, false,
					   __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE))
	    return fresh;
	}

      struct node *node = node_at (depot, number);
      if (node->hash == hash >> 32 && node->epoch == epoch
	  && holds_p (node, pcs, count))
	{
	  *known = true;
	  return number;
	}
      link = &node->children[path % (1 << BRANCH_BITS)];
    }
}

uint32_t
zzan_depot_add (const uintptr_t *pcs, size_t count, bool *known)
{
  return look_up (pcs, count, true, known);
}

bool
zzan_depot_has_p (const uintptr_t *pcs, size_t count)
{
  bool known;
  return look_up (pcs, count, false, &known) != 0;
}

const uintptr_t *
zzan_depot_find (uint32_t number, size_t *count)
{
  const struct node *node = number ? node_at (the_depot, number) : NULL;
  *count = node ? node->count : 0;
  return node ? node->pcs : NULL;
}

uint32_t
zzan_depot_hash (uint32_t number)
{
  return number ? node_at (the_depot, number)->hash : 0;
}

unsigned
zzan_depot_epoch (uint32_t number)
{
  return number ? node_at (the_depot, number)->epoch : 0;
}
