/* Find in memory the std::vector that owns a heap block.

   It is three pointers: to the start of the block, the middle and the end.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "verdict/vector-search.h"

#include "base/kernel.h"
#include "base/pages.h"
#include "base/proc.h"
#include "base/text.h"
#include "base/token.h"
#include "process/threads.h"
#include "rewind/copies.h"
#include "verdict/verdict.h"

/* The most bytes of a new element that may equal the poison by chance.  */
#define MAX_COINCIDENCE 3

/* The pages that the kernel is asked about at once.  */
#define BATCH 512

/* Old copies of a vector stay on stacks.  This says how likely three words are
   to be the vector itself, from where they lie.  */

enum credit
{
  NOT_FOUND,
  IN_NO_OBJECT,			/* Dead stack, or unchecked code's variable.  */
  IN_LARGER_LOCAL,		/* That part of it may not be initialized.  */
  CREDIBLE			/* On the heap, global, or a whole local.  */
};

struct candidate
{
  const zzan_word *vector;
  enum credit credit;
};

/* A search for the vector of FAULT.  */

struct search
{
  const struct zzan_fault *fault;
  struct zzan_range dead;	/* Our own frames, and the stack below.  */
  struct candidate unchanged;	/* One has the middle that was announced.  */
  struct candidate grown;	/* One has grown over the fault's address.  */
};

/* The vectors that were found grown, by a hash of their blocks' addresses.  */
static const zzan_word *known[256] ZZAN_RARE_ARRAY;

/* The last of them.  In an array of vectors, the next is close behind.  */
static const zzan_word *latest;

/* Return the credit of the three words at VECTOR.  */

static enum credit
credit_of (const zzan_word *vector)
{
  struct zzan_object object;
  if (!zzan_find_object ((uintptr_t) vector, &object)
      || (uintptr_t) vector - object.start >= object.size
      || (object.storage == ZZAN_HEAP_BLOCK && object.freed))
    return IN_NO_OBJECT;
  return (object.storage == ZZAN_HEAP_BLOCK || object.storage == ZZAN_GLOBAL
	  || object.size == 3 * REZZAN_WORD ? CREDIBLE : IN_LARGER_LOCAL);
}

/* Make VECTOR the BEST candidate, if it has more credit than that, or as much
   and fewer elements.  */

static void
nominate (struct candidate *best, const zzan_word *vector)
{
  enum credit credit = credit_of (vector);
  if (credit > best->credit
      || (credit == best->credit && vector[1] < best->vector[1]))
    *best = (struct candidate) { vector, credit };
}

/* Note in SEARCH whether the three words at VECTOR are what it seeks.  */

static inline void
consider (struct search *search, const zzan_word *vector)
{
  const struct zzan_fault *fault = search->fault;
  if (LIKELY (vector[0] != fault->object.start)
      || !zzan_readable_near_p ((uintptr_t) &vector[2], (uintptr_t) vector)
      || vector[2] - vector[0] != fault->object.size
      || zzan_in_range_p (&search->dead, (uintptr_t) vector))
    return;
  if (vector[1] == fault->middle)
    nominate (&search->unchanged, vector);
  else if (vector[1] > fault->address && vector[1] <= vector[2])
    nominate (&search->grown, vector);
}

/* Go on with SEARCH in the words from START to END.  */

static void
search_words (struct search *search, uintptr_t start, uintptr_t end)
{
  for (; start < end; start += REZZAN_WORD)
    consider (search, (const zzan_word *) start);
}

/* Go on with the search at DATA in the resident pages of MAPPING, if it is
   private, writable and the program's.  Return true if the vector has surely
   grown.  */

static bool
search_mapping (const struct zzan_mapping *mapping, void *data)
{
  struct search *search = data;
  uintptr_t page = mapping->range.low, end = mapping->range.high;
  if (~mapping->protection & (PROT_READ | PROT_WRITE) || mapping->shared
      || zzan_holds_copies_p (page))
    return false;

  while (page < end && search->grown.credit != CREDIBLE)
    {
      uint8_t resident[BATCH] = { 0 };
      size_t count = min_size (BATCH, (end - page) / ZZAN_KERNEL_PAGE);
      if (zzan_syscall (SYS_mincore, page, count * ZZAN_KERNEL_PAGE, resident))
	break;
      for (size_t i = 0; i < count; i++, page += ZZAN_KERNEL_PAGE)
	if ((resident[i] & 1) && zzan_readable_p (page))
	  search_words (search, page, page + ZZAN_KERNEL_PAGE);
    }
  return search->grown.credit == CREDIBLE;
}

/* Go on with SEARCH in the two pages from that of VECTOR on, unless VECTOR is
   null.  */

static void
search_near (struct search *search, const zzan_word *vector)
{
  uintptr_t page = align_down ((uintptr_t) vector, ZZAN_KERNEL_PAGE);
  for (int i = 0; vector && i < 2 && zzan_readable_p (page);
       i++, page += ZZAN_KERNEL_PAGE)
    search_words (search, page, page + ZZAN_KERNEL_PAGE);
}

/* Return true if SEARCH has found a vector that is credible.  */

static bool
settled_p (const struct search *search)
{
  return search->grown.credit == CREDIBLE || search->unchanged.credit == CREDIBLE;
}

/* Return true if the vector of SEARCH is more likely to have grown than not.  */

static bool
grown_p (const struct search *search)
{
  enum credit credit = search->grown.credit;
  if (credit != search->unchanged.credit || credit == NOT_FOUND)
    return credit > search->unchanged.credit;

  /* Of two on a stack, the one that has grown is probably the old copy, unless
     chance explains the poison.  */
  return (credit == CREDIBLE
	  || search->grown.vector[1] - search->fault->middle <= MAX_COINCIDENCE);
}

uintptr_t
zzan_grown_middle (const struct zzan_fault *fault, struct zzan_range dead)
{
  struct search search = { .fault = fault, .dead = dead };
  uintptr_t sp = dead.high;
  const zzan_word **slot
    = &known[fault->object.start * 0x9e3779b97f4a7c15 >> 56];
  const zzan_word *last = __atomic_load_n (slot, __ATOMIC_RELAXED);
  if (last && zzan_readable_p ((uintptr_t) last))
    consider (&search, last);
  if (!search.grown.vector)
    {
      if (zzan_on_own_stack_p (sp))
	search_words (&search, sp, zzan_self->stack.high);
      if (!settled_p (&search))
	search_near (&search, __atomic_load_n (&latest, __ATOMIC_RELAXED));
      if (!settled_p (&search))
	zzan_visit_mappings (search_mapping, &search);
    }

  if (!grown_p (&search))
    return 0;
  __atomic_store_n (slot, search.grown.vector, __ATOMIC_RELAXED);
  __atomic_store_n (&latest, search.grown.vector, __ATOMIC_RELAXED);
  return search.grown.vector[1];
}

bool
zzan_local_vector_p (const struct zzan_fault *fault, uintptr_t low,
		     uintptr_t high)
{
  if (!zzan_on_own_stack_p (low) || !zzan_on_own_stack_p (high))
    return false;
  struct search search = { .fault = fault };
  search_words (&search, low, high);
  return search.unchanged.credit == CREDIBLE;
}
