/* The nursery, which serves a run while it is short.

   From the last block to the end of its redzone's page, all is tokens.
   Beyond that all is zeros, and untouched.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "heap/nursery.h"

#include "heap/guard.h"

/* A freed block of this size is made inaccessible rather than filled, since
   filling would fault in pages that the program may never have touched.  */
#define SEALED_SIZE (16 * KIB)

#define GUARD_PAGE (ZZAN_NURSERY_BLOCKS - ZZAN_KERNEL_PAGE)
#define MOST_ENTRIES							\
  ((GUARD_PAGE - ZZAN_NURSERY_STATE - sizeof (struct zzan_nursery))		\
   / sizeof (struct zzan_nursery_entry))

_Static_assert (MOST_ENTRIES <= UINT16_MAX, "the index can name each");
_Static_assert (ZZAN_NURSERY_END / ZZAN_NURSERY_LINE * sizeof (uint16_t)
		<= ZZAN_NURSERY_STATE, "the index has room");

bool
zzan_nursery_start (void)
{
  size_t end = align_down (zzan_memory_limit () / 4, ZZAN_KERNEL_PAGE);
  end = min_size (max_size (end, MIB), ZZAN_NURSERY_END);
  uintptr_t base = zzan_claim_space (end);
  if (base == ZZAN_NO_BASE)
    return false;

  /* Stop an underflow by unchecked code short of the records.  */
  zzan_seal (base + GUARD_PAGE, ZZAN_KERNEL_PAGE);

  struct zzan_nursery *nursery = (void *) (base + ZZAN_NURSERY_STATE);
  nursery->size = end - ZZAN_NURSERY_BLOCKS;
  nursery->histories.start = base + ZZAN_NURSERY_HISTORIES;
  __atomic_store_n (&zzan_heap_base, base, __ATOMIC_RELEASE);
  return true;
}

/* Count SIZE bytes towards the length of the run.  A large block counts
   for little, since a short run may well leave most of it untouched.  */

static inline void
spend (struct zzan_nursery *nursery, size_t size)
{
  if (nursery->spent < ZZAN_SHORT_RUN)
    nursery->spent += min_size (size, SEALED_SIZE);
}

void
zzan_nursery_count (size_t size)
{
  zzan_lock (ZZAN_NURSERY_LOCK);
  spend (zzan_nursery (), size);
  zzan_unlock (ZZAN_NURSERY_LOCK);
}

/* Write the memory of a new block from START to END, whose redzone ends at
   LIMIT.  Tokens reach to FRONTIER so far.  */

static inline void
prepare (uintptr_t start, uintptr_t end, uintptr_t limit, uintptr_t frontier)
{
  if (start < frontier)
    zzan_clear (start, min_size (end, frontier) - start);
  else
    {
      /* Leave alone the pages that a large alignment skips.  */
      uintptr_t left = align_down (start - (limit - end), ZZAN_KERNEL_PAGE);
      zzan_fill (max_size (left, frontier), start, REZZAN_KIND_HEAP);
    }
  if (limit > frontier)
    zzan_guard_end (end, align_up (limit, ZZAN_KERNEL_PAGE), REZZAN_KIND_HEAP);
  else
    zzan_mark_end (start, end - start);
}

bool
zzan_nursery_allocate (size_t size, union zzan_record record,
		       struct zzan_block *block)
{
  struct zzan_nursery *nursery = zzan_nursery ();
  uintptr_t blocks = zzan_heap_base + ZZAN_NURSERY_BLOCKS;
  size_t redzone = zzan_redzone (size);

  zzan_lock (ZZAN_NURSERY_LOCK);
  size_t number = nursery->count;
  size_t offset = max_size (nursery->used, nursery->last_end + redzone);
  offset = zzan_aligned_start (blocks + align_up (offset, ZZAN_ALIGN), record)
	   - blocks;
  size_t used = align_up (offset + size, ZZAN_ALIGN) + redzone;

  spend (nursery, used - nursery->used);
  bool fits = used <= nursery->size && number < MOST_ENTRIES;
  if (LIKELY (fits))
    {
      prepare (blocks + offset, blocks + offset + size, blocks + used,
	       blocks + align_up (nursery->used, ZZAN_KERNEL_PAGE));
      nursery->used = used;
      nursery->last_end = offset + size;
      nursery->entries[number].offset = offset;

      size_t line = nursery->lines;
      for (; line * ZZAN_NURSERY_LINE <= offset; line++)
	*zzan_nursery_index (line) = number ? number - 1 : 0;
      __atomic_store_n (&nursery->lines, line, __ATOMIC_RELEASE);
      __atomic_store_n (&nursery->count, number + 1, __ATOMIC_RELEASE);
      *block = (struct zzan_block) {
	blocks + offset, size, &nursery->entries[number].record,
	&nursery->histories, number
      };
    }
  else if (size < SEALED_SIZE)
    nursery->spent = ZZAN_SHORT_RUN;
  zzan_unlock (ZZAN_NURSERY_LOCK);
  return fits;
}

void
zzan_nursery_retire (uintptr_t start, size_t size)
{
  uintptr_t end = start + size;
  uintptr_t low = align_up (start, ZZAN_KERNEL_PAGE);
  uintptr_t high = align_down (end, ZZAN_KERNEL_PAGE);
  if (UNLIKELY (size >= SEALED_SIZE) && zzan_seal (low, high - low))
    {
      zzan_fill (start, low, REZZAN_KIND_FREED);
      start = high;
    }
  zzan_fill_freed (start, end - start);
}

void
zzan_nursery_visit_near (uintptr_t address, zzan_visitor *visit, void *data)
{
  struct zzan_block block;
  if (!zzan_nursery_locate (address, &block))
    return;
  visit (&block, data);
  if (block.number + 1
      < __atomic_load_n (&zzan_nursery ()->count, __ATOMIC_ACQUIRE))
    {
      zzan_nursery_block (block.number + 1, &block);
      visit (&block, data);
    }
}

void
zzan_nursery_visit (zzan_visitor *visit, void *data)
{
  for (size_t number = 0; number < zzan_nursery ()->count; number++)
    {
      struct zzan_block block;
      zzan_nursery_block (number, &block);
      visit (&block, data);
    }
}
