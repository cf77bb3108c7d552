/* AddressSanitizer's calls that tell what lies at an address, or print a stack.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "heap/heap.h"
#include "process/print.h"
#include "process/start.h"
#include "process/unloaded.h"
#include "report/backtrace.h"
#include "report/bundled.h"
#include "report/deliver.h"
#include "report/describe.h"
#include "stack/fake-stack.h"
#include "unwind/cursor.h"
#include "unwind/depot.h"
#include "verdict/verdict.h"

/* Print the stack from the cursor DATA.  */

static void
print_stack (void *data)
{
  uintptr_t pcs[ZZAN_MAX_FRAMES];
  zzan_print_stack (pcs, zzan_collect_frames (data, pcs), zzan_epoch ());
}

ZZAN_SHARED_CALL void
__sanitizer_print_stack_trace (void)
{
  struct zzan_cursor cursor;
  zzan_start ();
  zzan_cursor_here (&cursor);
  zzan_with_turn (print_stack, &cursor);
}

/* An address, and the object at or next to it.  */

struct subject
{
  uintptr_t address;
  struct zzan_object object;
};

/* Return the subject for ADDRESS.  */

static struct subject
find_subject (const void *address)
{
  struct subject subject = { .address = (uintptr_t) address };
  zzan_start ();
  if (!zzan_find_object (subject.address, &subject.object))
    subject.object = (struct zzan_object) { .storage = ZZAN_NO_OBJECT };
  return subject;
}

/* Describe the subject DATA.  */

static void
describe (void *data)
{
  const struct subject *subject = data;
  if (subject->object.storage != ZZAN_NO_OBJECT
      || zzan_on_own_stack_p (subject->address))
    zzan_describe (subject->address, &subject->object);
  else
    zzan_print ("Address " ZZAN_ADDRESS " is a wild pointer, or in memory that"
		" is not checked.\n", subject->address);
}

ZZAN_EXPORT void
__asan_describe_address (void *address)
{
  struct subject subject = find_subject (address);
  zzan_with_turn (describe, &subject);
}

/* Return the kind of memory that SUBJECT is in.  */

static const char *
classify (const struct subject *subject)
{
  switch (subject->object.storage)
    {
    case ZZAN_HEAP_BLOCK:
      return "heap";
    case ZZAN_GLOBAL:
      return "global";
    case ZZAN_NO_OBJECT:
      if (!zzan_find_thread (subject->address)
	  && !zzan_in_fake_stack_p (subject->address))
	return "heap-invalid";
      /* Fall through.  */
    default:
      return "stack";
    }
}

/* Return the kind of memory at ADDRESS.  Put the name of its variable in the
   NAME_SIZE bytes of NAME, and its object's bounds in *START and *SIZE.  Any
   of those may be null.  */

ZZAN_EXPORT const char *
__asan_locate_address (void *address, char *name, size_t name_size,
		       void **start, size_t *size)
{
  struct subject subject = find_subject (address);
  char buffer[ZZAN_NAME_SIZE];
  if (name)
    zzan_snprintf (name, name_size, "%s",
		   zzan_demangle (subject.object.name ? : "", buffer,
				  sizeof buffer));
  if (start)
    *start = (void *) subject.object.start;
  if (size)
    *size = subject.object.size;
  return classify (&subject);
}

/* Put up to LIMIT frames of EVENT in FRAMES, and return their number.  Put its
   thread in *THREAD, unless that is null.  */

static size_t
copy_event (struct zzan_event event, void **frames, size_t limit, int *thread)
{
  size_t count;
  const uintptr_t *pcs = zzan_depot_find (event.trace, &count);
  count = frames ? min_size (count, limit) : 0;
  for (size_t i = 0; i < count; i++)
    frames[i] = (void *) pcs[i];
  if (thread)
    *thread = event.thread;
  return count;
}

ZZAN_EXPORT size_t
__asan_get_alloc_stack (void *address, void **frames, size_t limit, int *thread)
{
  struct zzan_object block;
  if (!zzan_heap_find ((uintptr_t) address, &block)
      || block.storage != ZZAN_HEAP_BLOCK)
    return 0;
  return copy_event (block.allocation, frames, limit, thread);
}

ZZAN_EXPORT size_t
__asan_get_free_stack (void *address, void **frames, size_t limit, int *thread)
{
  struct zzan_object block;
  if (!zzan_heap_find ((uintptr_t) address, &block) || !block.freed)
    return 0;
  return copy_event (block.release, frames, limit, thread);
}
