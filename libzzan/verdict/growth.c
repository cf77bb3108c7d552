/* Find out whether a container has grown, or is growing, unannounced.

   Whole poison does not prove an overflow, for two reasons.

   Code that does not announce growth may have checked code make the new
   element: its constructor, memmove, or the one copy of a template that the
   linker kept.  So a write is excused if such code is among its callers.

   And a new element may leave the poison as it was, by chance or because its
   constructor writes nothing.  Only the vector itself knows then.  It is three
   pointers, to the start of its block, the middle and the end, so we look for
   those in memory.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "verdict/growth.h"

#include "base/kernel.h"
#include "base/own-code.h"
#include "base/pages.h"
#include "base/proc.h"
#include "base/text.h"
#include "base/token.h"
#include "rewind/copies.h"
#include "unwind/cursor.h"
#include "verdict/frames.h"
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
static const zzan_word *known[256];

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

/* Go on with the search at DATA in the resident pages of the mapping that
   LINE describes, if it is private, writable and the program's.  Return true
   if the vector has surely grown.  */

static bool
search_mapping (const char *line, void *data)
{
  struct search *search = data;
  uintptr_t page = zzan_take_number (&line, 16);
  uintptr_t end = zzan_take_number (&line, 16);
  if (line[0] != 'r' || line[1] != 'w' || line[3] != 'p'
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

/* Finish SEARCH, for a program whose stack pointer is SP.  Return the vector's
   middle if it has grown over the fault's address, and otherwise 0.  */

static uintptr_t
grown_middle (struct search *search, uintptr_t sp)
{
  const struct zzan_fault *fault = search->fault;
  const zzan_word **slot
    = &known[fault->object.start * 0x9e3779b97f4a7c15 >> 56];
  const zzan_word *last = __atomic_load_n (slot, __ATOMIC_RELAXED);
  if (last && zzan_readable_p ((uintptr_t) last))
    consider (search, last);
  if (!search->grown.vector)
    {
      if (zzan_on_own_stack_p (sp))
	search_words (search, sp, zzan_self->stack.high);
      if (!settled_p (search))
	search_near (search, __atomic_load_n (&latest, __ATOMIC_RELAXED));
      if (!settled_p (search))
	zzan_find_line ("/proc/thread-self/maps", search_mapping, search);
    }

  if (!grown_p (search))
    return 0;
  __atomic_store_n (slot, search->grown.vector, __ATOMIC_RELAXED);
  __atomic_store_n (&latest, search->grown.vector, __ATOMIC_RELAXED);
  return search->grown.vector[1];
}

/* Return true if PC is in a library that runs the program's code, and grows
   none of its containers.  */

static bool
system_code_p (uintptr_t pc)
{
  struct zzan_module module;
  if (zzan_own_code_p (pc))
    return true;
  if (!zzan_find_module (pc, &module) || zzan_executable_p (&module))
    return false;
  const char *name = zzan_base_name (module.path);
  return (zzan_in_libc_p (pc) || zzan_in_loader_p (pc)
	  || zzan_after (name, "libstdc++.so") || zzan_after (name, "libgomp.so"));
}

/* Move CURSOR out to the first function that would grow the container of
   FAULT unannounced.  Return false if there is none.  */

static bool
find_silent_caller (struct zzan_cursor *cursor, const struct zzan_fault *fault)
{
  do
    {
      struct zzan_row row;
      uintptr_t pc = zzan_cursor_pc (cursor);
      if (system_code_p (pc))
	return false;
      if (!zzan_find_row (pc, &row) || !row.checked
	  || (fault->vector && (row.code_flags & REZZAN_CODE_SILENT_VECTORS)))
	return true;
      if (row.code_flags & REZZAN_CODE_ENTRY)
	return false;
    }
  while (zzan_step (cursor));
  return false;
}

/* Return true if the vector of SEARCH is a variable on the stack between LOW
   and HIGH.  */

static bool
local_vector_p (struct search search, uintptr_t low, uintptr_t high)
{
  if (!zzan_on_own_stack_p (low) || !zzan_on_own_stack_p (high))
    return false;
  search_words (&search, low, high);
  return search.unchanged.credit == CREDIBLE;
}

uintptr_t
zzan_excuse_growth (const struct zzan_fault *fault,
		    enum zzan_direction direction)
{
  if (fault->error != ZZAN_CONTAINER_OVERFLOW)
    return 0;

  struct zzan_cursor cursor;
  zzan_cursor_here (&cursor);
  uintptr_t here = cursor.registers[ZZAN_SP];
  zzan_leave_runtime (&cursor);
  uintptr_t sp = cursor.registers[ZZAN_SP];
  bool own_stack = zzan_on_own_stack_p (sp);
  struct search search = {
    .fault = fault,
    .dead = { own_stack ? zzan_self->stack.low : here - ZZAN_SAFE_READ, sp }
  };

  /* No caller can be growing a vector that is younger than it.  */
  const struct zzan_object *object = &fault->object;
  if (direction == ZZAN_WRITE && find_silent_caller (&cursor, fault)
      && !local_vector_p (search, sp, cursor.registers[ZZAN_SP]))
    return (object->storage == ZZAN_NO_OBJECT ? UINTPTR_MAX
	    : object->start + object->size);
  return object->storage == ZZAN_HEAP_BLOCK ? grown_middle (&search, sp) : 0;
}
