/* Verdicts that rest on where a pointer came from.

   A root that is in no live object gives no verdict.  It may be a pointer that was
   biased for an array that starts at 1, or one that is being moved after `realloc'.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "verdict/bounds.h"
#include "base/kernel.h"
#include "heap/heap.h"
#include "process/threads.h"
#include "verdict/extent.h"
#include "verdict/verdict.h"

/* Up to this distance, a pair of pointers is judged by the bytes between them.  */
#define NEAR_PAIR 2048

/* Describe in *OBJECT the live object that holds ADDRESS, and return true if there
   is one.  */

static bool
find_holder (uintptr_t address, struct zzan_object *object)
{
  if (zzan_find_object (address, object) && !object->freed
      && address - object->start < object->size)
    return true;
  *object = (struct zzan_object) { .storage = ZZAN_NO_OBJECT };
  return false;
}

bool
zzan_judge_jump (const struct zzan_derived_access *access, struct zzan_fault *fault,
		 struct zzan_object *target)
{
  static const enum zzan_error errors[] = {
    [ZZAN_HEAP_BLOCK] = ZZAN_HEAP_OVERFLOW, [ZZAN_LOCAL] = ZZAN_STACK_OVERFLOW,
    [ZZAN_ALLOCA_BLOCK] = ZZAN_ALLOCA_OVERFLOW, [ZZAN_GLOBAL] = ZZAN_GLOBAL_OVERFLOW
  };

  /* The search for the root's object comes late, as it may have to unwind.  */
  uintptr_t root = access->root, address = access->address;
  struct zzan_object *object = &fault->object;
  struct rezzan_extent extent = { 0 };
  size_t place = zzan_find_extent (root, &extent);
  if (extent.size == SIZE_MAX
      || place + (address - root) + REZZAN_MIN_REDZONE
	 < extent.size + 2 * REZZAN_MIN_REDZONE - REZZAN_WORD
      || !find_holder (root, object) || address - object->start < object->size)
    return false;

  struct zzan_fault usual;
  if (find_holder (address, target))
    {
      /* A pointer to element 0 of an array that starts at 1 may fall in a
	 neighbour.  */
      if (target->start - root <= access->stride)
	return false;
    }
  else if (access->reference
	   || (zzan_readable_p (align_down (address, REZZAN_WORD))
	       && zzan_judge (address, 1, ZZAN_READ, false, &usual)
	       && usual.object.start == object->start))
    return false;

  fault->error = errors[object->storage];
  fault->address = address;
  return true;
}

bool
zzan_judge_member (uintptr_t start, uintptr_t address, struct zzan_fault *fault)
{
  struct zzan_object *object = &fault->object;
  fault->error = ZZAN_MEMBER_OVERFLOW;
  fault->address = address;

  /* A flexible array with no elements starts at its object's end.  */
  if (find_holder (address < start ? start - 1 : start, object))
    return address - object->start < object->size;

  /* A wild pointer, or one to a freed block, is the greater error.  */
  return (zzan_readable_p (align_down (address, REZZAN_WORD))
	  && !zzan_first_bad_byte (address, 1) && !zzan_first_bad_byte (start, 1));
}

static bool
in_other_thread_p (uintptr_t address)
{
  return !zzan_on_own_stack_p (address) && zzan_find_thread (address);
}

bool
zzan_invalid_pair_p (uintptr_t low, uintptr_t high)
{
  /* The last answer serves most pairs.  A torn one only lets a pair pass.  */
  static struct rezzan_extent last;
  struct rezzan_extent extent = last;
  size_t place = zzan_find_extent (low, &extent);
  last = extent;
  if (extent.size != SIZE_MAX && high - low <= extent.size - place)
    return false;

  struct zzan_fault fault;
  if (high - low <= NEAR_PAIR)
    return (low >= ZZAN_KERNEL_PAGE
	    && zzan_judge (low, high - low, ZZAN_READ, false, &fault));

  /* The stacks of other threads are not judged, as that would interrupt them.  */
  if (in_other_thread_p (low) && in_other_thread_p (high))
    return false;
  if (extent.size == SIZE_MAX)
    zzan_find_extent (high, &extent);
  if (extent.size == SIZE_MAX)
    zzan_find_extent (high - 1, &extent);

  /* A freed block is an object still.  */
  struct zzan_object object;
  if (extent.size == SIZE_MAX && !zzan_heap_find (low, &object)
      && !zzan_heap_find (high, &object))
    return false;
  if (zzan_find_object (low, &object) && low - object.start < object.size)
    return high - object.start > object.size;
  return zzan_find_object (high, &object) && high - object.start <= object.size;
}
