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

/* The most bytes of a new element that may equal the poison by chance.  */
#define MAX_COINCIDENCE 3

/* The pages that the kernel is asked about at once.  */
#define BATCH 512

/* A search for the vector of FAULT.  Old copies of it may be found too.  */

struct search
{
  const struct zzan_fault *fault;
  struct zzan_range dead;	/* Our own frames, and the stack below.  */
  const zzan_word *unchanged;	/* One has the middle that was announced.  */
  const zzan_word *grown;	/* One has grown over the fault's address.  */
};

/* The vectors that were found grown, by a hash of their blocks' addresses.  */
static const zzan_word *known[256];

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
    search->unchanged = vector;
  else if (vector[1] > fault->address && vector[1] <= vector[2]
	   && (!search->grown || vector[1] < search->grown[1]))
    search->grown = vector;
}

/* Go on with SEARCH in the words from START to END.  */

static void
search_words (struct search *search, uintptr_t start, uintptr_t end)
{
  for (; start < end; start += REZZAN_WORD)
    consider (search, (const zzan_word *) start);
}

/* Go on with the search at DATA in the resident pages of the mapping that
   LINE describes, if it is private, writable and the program's.  */

static bool
search_mapping (const char *line, void *data)
{
  uintptr_t page = zzan_take_number (&line, 16);
  uintptr_t end = zzan_take_number (&line, 16);
  if (line[0] != 'r' || line[1] != 'w' || line[3] != 'p'
      || zzan_holds_copies_p (page))
    return false;

  while (page < end)
    {
      uint8_t resident[BATCH] = { 0 };
      size_t count = min_size (BATCH, (end - page) / ZZAN_KERNEL_PAGE);
      if (zzan_syscall (SYS_mincore, page, count * ZZAN_KERNEL_PAGE, resident))
	break;
      for (size_t i = 0; i < count; i++, page += ZZAN_KERNEL_PAGE)
	if ((resident[i] & 1) && zzan_readable_p (page))
	  search_words (data, page, page + ZZAN_KERNEL_PAGE);
    }
  return false;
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
  if (!search->grown && zzan_on_own_stack_p (sp))
    search_words (search, sp, zzan_self->stack.high);
  if (!search->grown && !search->unchanged)
    zzan_find_line ("/proc/thread-self/maps", search_mapping, search);

  /* Of two that disagree, the one that has grown is probably the old copy,
     unless chance explains the poison.  */
  if (!search->grown
      || (search->unchanged
	  && search->grown[1] - fault->middle > MAX_COINCIDENCE))
    return 0;
  __atomic_store_n (slot, search->grown, __ATOMIC_RELAXED);
  return search->grown[1];
}

/* Return true if PC is in a library that runs the program's code, and grows
   none of its containers.  */

static bool
system_code_p (uintptr_t pc)
{
  struct zzan_module module;
  return (zzan_own_code_p (pc)
	  || (zzan_find_module (pc, &module) && !zzan_executable_p (&module)
	      && (zzan_in_libc_p (pc) || zzan_in_loader_p (pc)
		  || zzan_after (zzan_base_name (module.path), "libstdc++.so"))));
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
  struct zzan_object variable;
  if (!zzan_on_own_stack_p (low) || !zzan_on_own_stack_p (high))
    return false;
  search_words (&search, low, high);
  return (search.unchanged
	  && zzan_find_local ((uintptr_t) search.unchanged, &variable)
	  && variable.start == (uintptr_t) search.unchanged
	  && variable.size == 3 * REZZAN_WORD);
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
    fault, { own_stack ? zzan_self->stack.low : here - ZZAN_SAFE_READ, sp },
    NULL, NULL
  };

  /* No caller can be growing a vector that is younger than it.  */
  const struct zzan_object *object = &fault->object;
  if (direction == ZZAN_WRITE && find_silent_caller (&cursor, fault)
      && !local_vector_p (search, sp, cursor.registers[ZZAN_SP]))
    return (object->storage == ZZAN_NO_OBJECT ? UINTPTR_MAX
	    : object->start + object->size);
  return object->storage == ZZAN_HEAP_BLOCK ? grown_middle (&search, sp) : 0;
}
