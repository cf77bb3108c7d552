/* Keep the runtime whole across `fork'.

   A thread may allocate while it holds any lock at all, so the heap's locks
   must be the last that `fork' takes.  glibc takes those of its own allocator
   after running the handlers from pthread_atfork, and after locking its list
   of streams.  We can only be a handler, so ours is registered first, which
   makes it run last, and it locks that list itself.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "entry/fork.h"

#include "base/own-code.h"
#include "base/real.h"
#include "base/streams.h"
#include "entry/copies.h"
#include "entry/uninit.h"
#include "globals/tls.h"
#include "heap/heap.h"
#include "heap/space.h"
#include "heap/spares.h"
#include "leaks/check.h"
#include "leaks/search.h"
#include "process/interrupt.h"
#include "process/print.h"
#include "unwind/cursor.h"

extern void *__dso_handle ZZAN_HIDDEN;

/* True while this thread forks with the locks taken.  With one thread the
   handlers take none, and write to no page that the child would have to
   copy.  */
static ZZAN_THREAD_LOCAL bool locked;

/* True in the child of a process that had threads.  */
static bool lost_threads;

/* True once a handler other than ours is registered.  */
static bool other_handlers;

static void
before_fork (void)
{
  zzan_leaks_before_fork ();
  if (__libc_single_threaded)
    {
      zzan_drop_spare_pages ();
      zzan_heap_expect_child ();
      return;
    }
  zzan_lock_searches ();
  _IO_list_lock ();
  zzan_lock_heap ();
  locked = true;
}

static void
in_parent (void)
{
  if (!locked)
    return;
  locked = false;
  zzan_unlock_heap ();
  _IO_list_unlock ();
  zzan_unlock_searches ();
}

static void
in_child (void)
{
  if (zzan_uninit_p ())
    zzan_leave_twins ();
  if (!locked)
    return;
  locked = false;
  lost_threads = true;
  zzan_forget_other_threads ();
  zzan_interrupt_after_fork ();
  zzan_tls_after_fork ();
  zzan_leaks_lost_threads ();
  zzan_unlock_heap ();
  _IO_list_resetlock ();
  zzan_unlock_searches ();
}

void
zzan_fork_start (void)
{
  static bool done;
  if (!__atomic_test_and_set (&done, __ATOMIC_RELAXED)
      && REAL (__register_atfork) (before_fork, in_parent, in_child,
				   __dso_handle) != 0)
    zzan_print ("ReZZan: cannot register handlers for fork; the child of a"
		" threaded process may hang\n");
}

bool
zzan_free_repeated_by_fork_p (void)
{
  struct zzan_cursor cursor;
  zzan_cursor_here (&cursor);
  return (lost_threads && zzan_leave_runtime (&cursor)
	  && (zzan_in_libc_p (zzan_cursor_pc (&cursor))
	      || zzan_in_loader_p (zzan_cursor_pc (&cursor))));
}

/* A library's constructor may call this before ours has run.  */

ZZAN_INTERPOSE int
__register_atfork (void (*before) (void), void (*parent) (void),
		   void (*child) (void), void *module)
{
  if (!zzan_second_copy_p ())
    zzan_fork_start ();
  other_handlers = true;
  return REAL (__register_atfork) (before, parent, child, module);
}

ZZAN_EXPORT int
REZZAN_ABI_NAME (fork_calls_back) (int (*function) (void))
{
  return (other_handlers || !zzan_own_code_p ((uintptr_t) __register_atfork)
	  || !zzan_in_libc_p ((uintptr_t) function));
}
