/* What malloc and operator new ask of the heap.  It says what is wrong
   with a call, and leaves the report to them.  Nothing here changes errno.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_HEAP_ALLOCATE_H
#define ZZAN_HEAP_ALLOCATE_H

#include "heap/block.h"

/* What a new block holds.  Zeros would supply the terminator or null pointer
   that a program forgot to store, so only calloc gets them throughout.  */

enum zzan_contents
{
  ZZAN_ZEROED,
  ZZAN_FILLED			/* It starts with malloc_fill_byte.  */
};

/* Return how many of SIZE new bytes get the fill.  */

static inline size_t
zzan_fill_size (size_t size)
{
  return min_size (size, zzan_options.max_malloc_fill_size);
}

/* Return a new block of SIZE bytes with CONTENTS for FAMILY, or null.  ALIGN
   is a power of two, or 0 for the default.  TRACE is the caller's stack.  */
void *zzan_heap_allocate (size_t size, size_t align, enum zzan_family family,
			  enum zzan_contents contents, uint32_t trace);

#define ZZAN_ANY_SIZE SIZE_MAX

/* What a call that frees a block says of it.  */

struct zzan_claim
{
  enum zzan_family family;
  size_t size;			/* Or ZZAN_ANY_SIZE.  */
  size_t align;			/* As for zzan_heap_allocate.  */
};

enum zzan_free_status
{
  ZZAN_SOUND,
  ZZAN_NOT_IN_HEAP,
  ZZAN_NOT_A_BLOCK,
  ZZAN_ALREADY_FREED,
  /* With the following, the block is live.  */
  ZZAN_DAMAGED,
  ZZAN_WRONG_FAMILY,
  ZZAN_WRONG_TYPE
};

/* What the heap knows of a live block.  */

struct zzan_finding
{
  struct zzan_claim truth;
  uintptr_t damage;		/* The first bad byte, or 0.  */
};

/* Say whether the block at ADDRESS may be freed with CLAIM.  If it is live,
   describe it in *FINDING.  */
enum zzan_free_status zzan_heap_inspect (uintptr_t address,
					 const struct zzan_claim *claim,
					 struct zzan_finding *finding);

/* Free the block at ADDRESS and return true, if it may be freed with CLAIM
   or, when that is null, if it is live.  TRACE is the caller's stack.  */
bool zzan_heap_free (uintptr_t address, const struct zzan_claim *claim,
		     uint32_t trace);

/* Call VISIT with DATA for each live block.  No other thread can change
   the heap's shape meanwhile.  */
void zzan_heap_visit (zzan_visitor *visit, void *data);

/* Likewise if no other thread runs.  One may have stopped anywhere.  */
void zzan_heap_visit_unlocked (zzan_visitor *visit, void *data);

/* Make TRACE, in the calling thread, the allocation of the live block that
   holds ADDRESS.  Return false if there is none.  */
bool zzan_heap_retrace (uintptr_t address, uint32_t trace);

/* Return a bound on the numbers of the blocks in AREA.  */
size_t zzan_heap_records (size_t area);

/* Exempt from checks for leaks the live block that holds or starts at ADDRESS.
   Return false if there is none.  */
bool zzan_heap_exempt (uintptr_t address);

/* Return the first overwritten byte around the live BLOCK, or 0.  */
uintptr_t zzan_heap_find_damage (const struct zzan_block *block);

/* Put the tokens around the live BLOCK back.  */
void zzan_heap_repair (const struct zzan_block *block);

/* Read the options and map the first memory, unless that is done.  Return
   false if there is none to be had.  */
bool zzan_heap_prepare (void);

/* Return the number of blocks ever allocated.  */
size_t zzan_heap_allocations (void);

#endif /* ZZAN_HEAP_ALLOCATE_H */
