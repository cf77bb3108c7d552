/* The registry of threads.

   No code of ours can run last in a thread: destructors of keys may follow
   it, the program may have used up the keys, and glibc itself frees memory
   after them.  So a thread does not remove its entry.  A new thread takes
   over that of one which has gone, and the registry grows only with the
   number of threads that run at once.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "process/threads.h"

#include <sys/resource.h>
#include "base/kernel.h"
#include "base/pages.h"
#include "base/proc.h"
#include "base/range-map.h"
#include "process/start.h"

/* How much of an unlimited stack counts as the first thread's.  */
#define MAX_FIRST_STACK (4 * GIB)

/* There is room for as many threads as the kernel has identifiers.  */
#define CHUNK_ENTRIES 4096
#define MAX_CHUNKS 1024

/* How many entries a new thread tries, before it adds one.  */
#define TRIES 4

/* The values of `id' that are not the kernel's.  */

enum
{
  /* The first thread has the process's, which changes with each fork.  An
     entry that a thread is in the middle of taking has this too.  */
  ID_IN_USE = 0,
  ID_VACANT = -1
};

struct zzan_thread zzan_first_thread;
ZZAN_THREAD_LOCAL struct zzan_thread *zzan_self;

/* The entries of the other threads, and their stacks.  A process with one
   thread maps neither, which keeps its forks cheap.  */
static struct zzan_thread *chunks[MAX_CHUNKS] ZZAN_RARE_ARRAY;
static size_t entry_count, next_to_try;
static struct zzan_range_map stacks;

static uint32_t last_number;

_Static_assert (offsetof (struct zzan_thread, stack) == 0,
		"a stack leads to its thread");

/* Return the entry at INDEX, or null if its chunk is not mapped.  */

static struct zzan_thread *
entry_at (size_t index)
{
  struct zzan_thread *chunk
    = __atomic_load_n (&chunks[index / CHUNK_ENTRIES], __ATOMIC_ACQUIRE);
  return chunk ? chunk + index % CHUNK_ENTRIES : NULL;
}

/* Return the number of entries that have been added.  */

static size_t
count_entries (void)
{
  return min_size (__atomic_load_n (&entry_count, __ATOMIC_RELAXED),
		   MAX_CHUNKS * CHUNK_ENTRIES);
}

/* Return true if the thread that had ID in the entry THREAD is gone.  */

static bool
gone_p (const struct zzan_thread *thread, pid_t id)
{
  return (id == ID_VACANT
	  || (id != ID_IN_USE
	      && __atomic_load_n (&thread->may_have_exited, __ATOMIC_RELAXED)
	      && (zzan_syscall (SYS_tgkill, zzan_syscall (SYS_getpid), id, 0)
		  == -ESRCH)));
}

/* Take over the entry THREAD, unless that is null, and return true if its
   thread is gone.  One that had the caller's handle must be.  */

static bool
take_over (struct zzan_thread *thread)
{
  if (!thread)
    return false;
  pid_t id = __atomic_load_n (&thread->id, __ATOMIC_ACQUIRE);
  return (id != ID_IN_USE
	  && (thread->handle == pthread_self () || gone_p (thread, id))
	  && __atomic_compare_exchange_n (&thread->id, &id, ID_IN_USE, false,
					  __ATOMIC_ACQUIRE, __ATOMIC_RELAXED));
}

/* Return an entry for the calling thread, or null.  */

static struct zzan_thread *
take_entry (void)
{
  /* glibc usually reuses the stack of a thread that has gone, and keeps the
     thread's descriptor at the top of it.  */
  struct zzan_thread *thread
    = (struct zzan_thread *) zzan_range_find (&stacks, pthread_self (), NULL);
  if (take_over (thread))
    return thread;

  size_t count = count_entries ();
  for (size_t i = 0; i < min_size (TRIES, count); i++)
    {
      thread = entry_at (__atomic_fetch_add (&next_to_try, 1, __ATOMIC_RELAXED)
			 % count);
      if (take_over (thread))
	return thread;
    }

  size_t index = __atomic_fetch_add (&entry_count, 1, __ATOMIC_RELAXED);
  if (index >= MAX_CHUNKS * CHUNK_ENTRIES
      || !zzan_map_once (&chunks[index / CHUNK_ENTRIES],
			 CHUNK_ENTRIES * sizeof *thread))
    return NULL;
  return entry_at (index);
}

uint32_t
zzan_next_thread_number (void)
{
  return __atomic_add_fetch (&last_number, 1, __ATOMIC_RELAXED);
}

bool
zzan_register_thread (uint32_t number)
{
  struct zzan_thread *thread = take_entry ();
  if (!thread)
    return false;
  zzan_range_remove (&stacks, &thread->stack);
  thread->stack = (struct zzan_range) { 0, 0 };
  thread->departure.sp = thread->contexts_end = 0;
  thread->handle = pthread_self ();
  thread->number = number;
  thread->may_have_exited = false;
  __atomic_store_n (&thread->id, zzan_syscall (SYS_gettid), __ATOMIC_RELEASE);
  zzan_self = thread;
  return true;
}

void
zzan_register_stack (struct zzan_range stack)
{
  zzan_range_remove (&stacks, &zzan_self->stack);
  zzan_self->stack = stack;
  zzan_range_add (&stacks, &zzan_self->stack);
}

/* Give the calling thread the first entry.  */

static void
register_first_thread (void)
{
  struct rlimit limit = { 0, 0 };
  zzan_syscall (SYS_getrlimit, RLIMIT_STACK, &limit);
  uintptr_t high = (uintptr_t) __libc_stack_end;
  zzan_first_thread.stack = (struct zzan_range) {
    high - min_size (limit.rlim_cur, MAX_FIRST_STACK), high
  };
  zzan_self = &zzan_first_thread;
}

/* Return the stack that glibc has made for the calling thread, or an empty
   range.  pthread_getattr_np will not do.  It allocates under a lock, and that
   may be the very call which brought us here.  */

static struct zzan_range
find_foreign_stack (void)
{
  /* An earlier thread may have had the same top and the same guard page.  To
     search the mappings takes milliseconds if there are many.  */
  uintptr_t top = pthread_self ();
  const struct zzan_range *old = zzan_range_find (&stacks, top, NULL);
  struct zzan_range stack = old ? *old : (struct zzan_range) { 0, 0 };
  if ((stack.high - top < ZZAN_KERNEL_PAGE && zzan_readable_p (stack.low)
       && !zzan_readable_p (stack.low - ZZAN_KERNEL_PAGE))
      || zzan_find_mapping (top, &stack))
    return (struct zzan_range) { stack.low, top + 1 };
  return (struct zzan_range) { 0, 0 };
}

bool
zzan_register_foreign_thread (void)
{
  if (zzan_first_thread.id != ID_VACANT
      && zzan_syscall (SYS_gettid) == zzan_syscall (SYS_getpid))
    {
      register_first_thread ();
      return true;
    }
  struct zzan_range stack = find_foreign_stack ();
  if (!zzan_register_thread (zzan_next_thread_number ()))
    return false;
  zzan_self->may_have_exited = true;
  zzan_register_stack (stack);
  return true;
}

/* Return true if the thread that has STACK still runs.  */

static bool
running_p (struct zzan_range *stack)
{
  const struct zzan_thread *thread = (struct zzan_thread *) stack;
  return !gone_p (thread, __atomic_load_n (&thread->id, __ATOMIC_ACQUIRE));
}

struct zzan_thread *
zzan_find_thread (uintptr_t address)
{
  struct zzan_range *stack = zzan_range_find (&stacks, address, running_p);
  if (!stack && zzan_in_range_p (&zzan_first_thread.stack, address)
      && running_p (&zzan_first_thread.stack))
    return &zzan_first_thread;
  return (struct zzan_thread *) stack;
}

pid_t
zzan_thread_id (const struct zzan_thread *thread)
{
  pid_t id = __atomic_load_n (&thread->id, __ATOMIC_ACQUIRE);
  return (thread == &zzan_first_thread && id == ID_IN_USE
	  ? zzan_syscall (SYS_getpid) : id);
}

/* Forget THREAD, which did not come along into the child of a fork.  */

static void
forget (struct zzan_thread *thread)
{
  if (!thread || thread == zzan_self || thread->id == ID_VACANT)
    return;
  /* The thread may have been in the middle of changing this.  */
  thread->heap_cache = NULL;
  thread->id = ID_VACANT;
}

void
zzan_forget_other_threads (void)
{
  forget (&zzan_first_thread);
  for (size_t i = 0; i < count_entries (); i++)
    forget (entry_at (i));
  if (zzan_self && zzan_self != &zzan_first_thread)
    zzan_self->id = zzan_syscall (SYS_gettid);
}
