/* Decide whether memory may be touched, and name the object at fault.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "verdict/verdict.h"
#include "base/kernel.h"
#include "base/probe.h"
#include "base/token.h"
#include "globals/globals.h"
#include "globals/init-order.h"
#include "globals/tls.h"
#include "heap/heap.h"
#include "poison/container.h"
#include "poison/poison.h"
#include "process/options.h"
#include "verdict/container.h"
#include "verdict/frames.h"
#include "verdict/growth.h"

/* From this size on, asking the heap is cheaper than scanning.  */
#define LONG_RANGE 512

bool
zzan_judge_heap (uintptr_t address, struct zzan_fault *fault)
{
  struct zzan_object *block = &fault->object;
  if (!zzan_heap_find (address, block))
    return false;

  bool inside = address - block->start < block->size;
  if (inside && !block->freed)
    return false;
  fault->error = inside ? ZZAN_USE_AFTER_FREE : ZZAN_HEAP_OVERFLOW;
  fault->address = address;
  return true;
}

struct zzan_hit
zzan_make_hit (uintptr_t start, uintptr_t word, bool word_precision)
{
  uint64_t token = *(zzan_word *) word;
  unsigned boundary = word_precision ? 0 : zzan_token_boundary (token);
  uintptr_t first = boundary ? word - REZZAN_WORD + boundary : word;
  return (struct zzan_hit) { max_size (start, first), word, token, 0 };
}

/* As zzan_confirm, by the records for the kind of HIT's token.  */

static bool
confirm_by_kind (const struct zzan_hit *hit, struct zzan_fault *fault)
{
  if (zzan_frame_token_p (hit->token))
    return zzan_judge_frame (hit, fault);
  if (!zzan_token_for_p (hit->token, hit->word))
    return false;

  uintptr_t address = hit->address;
  switch (zzan_token_kind (hit->token))
    {
    case REZZAN_KIND_HEAP:
    case REZZAN_KIND_FREED:
      return zzan_judge_heap (address, fault);

    case REZZAN_KIND_GLOBAL:
      fault->error = ZZAN_GLOBAL_OVERFLOW;
      fault->address = address;
      return (zzan_find_global (address, &fault->object)
	      && address - fault->object.start >= fault->object.size);

    case REZZAN_KIND_UNINITIALIZED:
      fault->error = ZZAN_INITIALIZATION_ORDER;
      fault->address = address;
      return (zzan_globals_withheld_p ()
	      && zzan_find_global (address, &fault->object)
	      && address - fault->object.start < fault->object.size);

    case REZZAN_KIND_USER:
      if (!zzan_poisoned_p (address))
	return false;
      fault->error = ZZAN_USE_AFTER_POISON;
      fault->address = address;
      if (!zzan_find_object (address, &fault->object))
	fault->object = (struct zzan_object) { .storage = ZZAN_NO_OBJECT };
      return true;

    default:
      return false;
    }
}

bool
zzan_confirm (const struct zzan_hit *hit, struct zzan_fault *fault)
{
  return (confirm_by_kind (hit, fault)
	  || (zzan_containers_exist && zzan_judge_container (hit, fault)));
}

/* As judge_range, for the bytes from START to END, by their tokens.  */

static bool
judge_by_tokens (uintptr_t start, uintptr_t end, bool word_precision,
		 struct zzan_fault *fault)
{
  uintptr_t limit = align_up (end, REZZAN_WORD);
  for (uintptr_t word = align_down (start, REZZAN_WORD); word < limit;)
    {
      /* Leave a page that faults to the program's own access, unless the
	 heap guards it and the report is to be the last.  We know the size
	 and the direction better, and a system call would never fault.  */
      if (UNLIKELY (zzan_probe (word) == ZZAN_FAULTED))
	return (zzan_options.halt_on_error
		&& zzan_judge_heap (max_size (word, start), fault));

      uintptr_t stop = min_size (limit, (word | (ZZAN_SAFE_READ - 1)) + 1);
      for (; (word = zzan_find_token (word, stop)) < stop; word += REZZAN_WORD)
	{
	  struct zzan_hit hit = zzan_make_hit (start, word, word_precision);
	  if (zzan_confirm (&hit, fault))
	    return true;
	}
    }

  /* If the last byte is padding, only the next word says so.  */
  if (word_precision
      || zzan_probe (end - 1) != ZZAN_TAGGED
      || !zzan_readable_near_p (limit, end - 1)
      || !zzan_token_like_p (*(zzan_word *) limit))
    return false;
  struct zzan_hit hit = zzan_make_hit (start, limit, false);
  return hit.address < end && zzan_confirm (&hit, fault);
}

bool
zzan_block_room (uintptr_t start, bool word_precision, size_t *room,
		 bool *plain)
{
  if (!zzan_heap_room (start, room))
    return false;

  uintptr_t end = start + *room, sp = zzan_stack_pointer ();
  size_t above_sp;
  struct zzan_range tls;
  *plain = (*room == 0
	    || !(zzan_poison_exists
		 || (zzan_containers_exist && zzan_may_have_spare_p (start, end))
		 || zzan_find_tls (start, &tls)
		 || (zzan_on_current_stack_p (start)
		     && zzan_heap_room (sp, &above_sp)
		     && sp + above_sp == end)));
  if (word_precision && *room != 0)
    *room = align_up (end, REZZAN_WORD) - start;
  return true;
}

/* As zzan_judge, taking each container to have the size that it announced.  */

static bool
judge_range (uintptr_t start, size_t size, bool word_precision,
	     struct zzan_fault *fault)
{
  size_t room;
  bool plain;
  if (size < LONG_RANGE
      || !zzan_block_room (start, word_precision, &room, &plain))
    return size != 0 && judge_by_tokens (start, start + size, word_precision,
					 fault);
  return ((!plain && judge_by_tokens (start, start + min_size (size, room),
				      word_precision, fault))
	  || (room < size && zzan_judge_heap (start + room, fault)));
}

bool
zzan_judge (uintptr_t start, size_t size, enum zzan_direction direction,
	    bool word_precision, struct zzan_fault *fault)
{
  while (judge_range (start, size, word_precision, fault))
    {
      uintptr_t excused = zzan_excuse_growth (fault, direction);
      if (!excused)
	return true;
      size -= min_size (size, excused - start);
      start = excused;
    }
  return false;
}

uintptr_t
zzan_first_bad_byte (uintptr_t start, size_t size)
{
  while (size != 0)
    {
      struct zzan_fault fault;
      size_t room;
      size_t part = min_size (size, ZZAN_SAFE_READ - start % ZZAN_SAFE_READ);
      if (!zzan_heap_room (start, &room))
	{
	  if (!zzan_readable_p (align_down (start, REZZAN_WORD)))
	    return 0;
	}
      else if (room == 0)
	return start;
      if (judge_range (start, part, false, &fault))
	return fault.address;
      start += part;
      size -= part;
    }
  return 0;
}

bool
zzan_find_object (uintptr_t address, struct zzan_object *object)
{
  return (zzan_find_local (address, object)
	  || zzan_heap_find (address, object)
	  || zzan_find_global (address, object));
}
