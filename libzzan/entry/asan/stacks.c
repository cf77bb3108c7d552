/* AddressSanitizer's calls for fibers and garbage collectors.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "entry/threads.h"
#include "leaks/check.h"
#include "leaks/coroutines.h"
#include "process/threads.h"
#include "stack/fake-stack.h"

/* A dead frame's tokens are never believed, so no jump need be announced.  */

ZZAN_EXPORT void
__asan_handle_no_return (void)
{
}

/* Nor need a change of stack.  But a fiber learns from these calls which stack
   to name when it switches back.  An empty range is the thread's own.  */
static ZZAN_THREAD_LOCAL struct zzan_range current_stack, next_stack;

/* The thread is about to switch to the SIZE bytes at BOTTOM.  A fiber has no
   fake stack of its own to keep in *SAVED.  */

ZZAN_EXPORT void
__sanitizer_start_switch_fiber (void **saved, const void *bottom, size_t size)
{
  if (saved)
    *saved = NULL;
  next_stack.low = (uintptr_t) bottom;
  next_stack.high = (uintptr_t) bottom + size;
  if (zzan_leaks_started)
    zzan_add_coroutine_stack (next_stack);
}

/* It has done so.  Tell in *OLD_BOTTOM and *OLD_SIZE, either of which may be
   null, which stack it has left.  */

ZZAN_EXPORT void
__sanitizer_finish_switch_fiber (void *saved UNUSED, const void **old_bottom,
				 size_t *old_size)
{
  zzan_meet_thread ();
  struct zzan_range old
    = current_stack.high || !zzan_self ? current_stack : zzan_self->stack;
  current_stack = next_stack;
  if (old_bottom)
    *old_bottom = (const void *) old.low;
  if (old_size)
    *old_size = old.high - old.low;
}

ZZAN_EXPORT void *
__asan_get_current_fake_stack (void)
{
  return zzan_self ? zzan_self->fake_stack : NULL;
}

/* If ADDRESS is in a live frame on the fake STACK, put the frame's bounds in
   *START and *END, either of which may be null, and return its place on the
   real stack.  Otherwise return null.  */

ZZAN_EXPORT void *
__asan_addr_is_in_fake_stack (void *stack, void *address, void **start,
			      void **end)
{
  struct zzan_range slot;
  void *real
    = stack ? zzan_find_fake_frame (stack, (uintptr_t) address, &slot) : NULL;
  if (real && start)
    *start = (void *) slot.low;
  if (real && end)
    *end = (void *) slot.high;
  return real;
}
