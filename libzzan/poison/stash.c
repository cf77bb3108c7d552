/* A copy of the bytes that a container's poison overwrites.

   Each address has a fixed place, in a sparse image of the address space.
   The tokens say which copies are current, so none is ever withdrawn.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "poison/stash.h"

#include "base/pages.h"
#include "base/token.h"
#include "process/print.h"

/* The bits of an address that index a leaf of the image, and a branch.  */
#define LEAF_BITS 22
#define BRANCH_BITS 13
#define ROOT_BITS (ZZAN_ADDRESS_BITS - BRANCH_BITS - LEAF_BITS)

static uint8_t ***root;

/* Return the place for the byte at ADDRESS, or null.  */

static inline uint8_t *
place_of (uintptr_t address)
{
  size_t number = address >> LEAF_BITS;
  uint8_t **branch, *leaf;
  if (address >> ZZAN_ADDRESS_BITS
      || !zzan_map_once (&root, sizeof *root << ROOT_BITS)
      || !(branch = zzan_map_once (&root[number >> BRANCH_BITS],
				   sizeof *branch << BRANCH_BITS))
      || !(leaf = zzan_map_once (&branch[number % (1 << BRANCH_BITS)],
				 1 << LEAF_BITS)))
    return NULL;
  return leaf + address % (1 << LEAF_BITS);
}

/* Copy SIZE bytes, at most an aligned word, from FROM to TO.  */

static inline void
copy (uint8_t *to, const uint8_t *from, size_t size)
{
  if (size == REZZAN_WORD)
    *(zzan_word *) to = *(const zzan_word *) from;
  else
    for (size_t i = 0; i < size; i++)
      to[i] = from[i];
}

bool
zzan_stash (uintptr_t start, size_t size)
{
  static bool said;
  uint8_t *place = place_of (start);
  if (place)
    copy (place, (const uint8_t *) start, size);
  else if (!__atomic_test_and_set (&said, __ATOMIC_RELAXED))
    zzan_print ("ReZZan: out of memory; some containers are not checked\n");
  return place;
}

void
zzan_unstash (uintptr_t start, size_t size)
{
  const uint8_t *place = place_of (start);
  if (place)
    copy ((uint8_t *) start, place, size);
}

bool
zzan_stashed_near_p (uintptr_t address)
{
  size_t number = address >> LEAF_BITS;
  uint8_t ***branches = __atomic_load_n (&root, __ATOMIC_ACQUIRE);
  if (!branches || address >> ZZAN_ADDRESS_BITS)
    return false;
  uint8_t **branch
    = __atomic_load_n (&branches[number >> BRANCH_BITS], __ATOMIC_ACQUIRE);
  return branch && __atomic_load_n (&branch[number % (1 << BRANCH_BITS)],
				    __ATOMIC_RELAXED);
}
