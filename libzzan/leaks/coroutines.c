/* Remember which mapped pages are the stacks of coroutines.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "leaks/coroutines.h"

#include "base/pages.h"
#include "heap/block.h"
#include "process/modules.h"
#include "process/threads.h"

/* Each page has a bit, in the bitmap of its zone.  The zones cover the
   addresses that `mmap' gives unasked.  */
#define ZONE (16 * GIB)
#define ZONES ((size_t) 8192)
#define WORD_SPAN (64 * ZZAN_KERNEL_PAGE)
#define ZONE_WORDS (ZONE / WORD_SPAN)

/* The table and each bitmap are mapped when first needed.  */
static uint64_t **bitmaps;

static bool incomplete;

/* Return the word that has the bit for ADDRESS, or null.  If CREATE, map what
   that takes.  */

static uint64_t *
find_word (uintptr_t address, bool create)
{
  uint64_t **table = __atomic_load_n (&bitmaps, __ATOMIC_ACQUIRE);
  if (!table && create)
    table = zzan_map_once (&bitmaps, ZONES * sizeof *table);
  if (!table || address >= ZONES * ZONE)
    return NULL;
  uint64_t **slot = &table[address / ZONE];
  uint64_t *bitmap = (create ? zzan_map_once (slot, ZONE_WORDS * sizeof **slot)
		      : __atomic_load_n (slot, __ATOMIC_ACQUIRE));
  return bitmap ? bitmap + address % ZONE / WORD_SPAN : NULL;
}

/* Return the bits for the pages that RANGE touches, in the word for the
   addresses from START on.  */

static uint64_t
bits_for (struct zzan_range range, uintptr_t start)
{
  size_t first = (max_size (range.low, start) - start) / ZZAN_KERNEL_PAGE;
  size_t last = min_size ((range.high - 1 - start) / ZZAN_KERNEL_PAGE, 63);
  return UINT64_MAX << first & UINT64_MAX >> (63 - last);
}

/* Return true if all the pages of STACK have their bits.  */

static bool
known_p (struct zzan_range stack)
{
  for (uintptr_t start = align_down (stack.low, WORD_SPAN); start < stack.high;
       start += WORD_SPAN)
    {
      const uint64_t *word = find_word (start, false);
      uint64_t known = word ? __atomic_load_n (word, __ATOMIC_RELAXED) : 0;
      if (bits_for (stack, start) & ~known)
	return false;
    }
  return true;
}

void
zzan_add_coroutine_stack (struct zzan_range stack)
{
  /* A fiber announces its stack at each switch.  */
  struct zzan_module module;
  if (stack.low >= stack.high || zzan_area_of (stack.low) < ZZAN_AREAS
      || known_p (stack) || zzan_find_thread (stack.low)
      || zzan_find_module (stack.low, &module))
    return;

  for (uintptr_t start = align_down (stack.low, WORD_SPAN); start < stack.high;
       start += WORD_SPAN)
    {
      uint64_t *word = find_word (start, true);
      if (!word)
	{
	  incomplete = true;
	  return;
	}
      __atomic_or_fetch (word, bits_for (stack, start), __ATOMIC_RELAXED);
    }
}

void
zzan_remove_coroutine_stacks (struct zzan_range range)
{
  if (LIKELY (!bitmaps) || range.low >= range.high)
    return;
  for (uintptr_t start = align_down (range.low, WORD_SPAN);
       start < min_size (range.high, ZONES * ZONE); start += WORD_SPAN)
    {
      uint64_t *word = find_word (start, false);
      if (!word)
	start = align_up (start + 1, ZONE) - WORD_SPAN;
      else if (__atomic_load_n (word, __ATOMIC_RELAXED))
	__atomic_and_fetch (word, ~bits_for (range, start), __ATOMIC_RELAXED);
    }
}

bool
zzan_visit_coroutine_stacks (void (*visit) (struct zzan_range, void *),
			     void *data)
{
  /* Neighbouring pages are shown together.  */
  struct zzan_range run = { 0, 0 };
  for (size_t zone = 0; bitmaps && zone < ZONES; zone++)
    for (size_t i = 0; bitmaps[zone] && i < ZONE_WORDS; i++)
      for (uint64_t bits = bitmaps[zone][i]; bits; bits &= bits - 1)
	{
	  uintptr_t page = (zone * ZONE + i * WORD_SPAN
			    + __builtin_ctzl (bits) * ZZAN_KERNEL_PAGE);
	  if (page != run.high)
	    {
	      if (run.high)
		visit (run, data);
	      run.low = page;
	    }
	  run.high = page + ZZAN_KERNEL_PAGE;
	}
  if (run.high)
    visit (run, data);
  return !incomplete;
}
