/* The registry of threads.

   Nothing here takes a lock or calls malloc, so a signal handler may use all
   of it.  The time to find a thread does not depend on how many there are.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_PROCESS_THREADS_H
#define ZZAN_PROCESS_THREADS_H

#include <pthread.h>
#include "base/cpu.h"

/* A thread's entry.  Entries are never freed: once the kernel says that a
   thread is gone, its entry passes to a new one.  */

struct zzan_thread
{
  /* The stack that the thread was born with; empty if unknown.  */
  struct zzan_range stack;
  pthread_t handle;
  pid_t id;			/* The kernel's, or a mark; see threads.c.  */
  uint32_t number;		/* In reports; the first thread's is 0.  */
  /* It has left its start routine, or we would not see it do so.  */
  bool may_have_exited;
  /* The highest end of a context's stack within STACK, or 0 if none is.  */
  uintptr_t contexts_end;
  /* Where the thread left STACK for another, when we last saw it go, or an
     SP of 0.  It may have come back unseen.  */
  struct zzan_frame_registers departure;

  /* What the thread needs from the layers above.  The next thread to get
     the entry inherits these, so none is lost however a thread ends.  */
  struct zzan_cache *heap_cache;
  struct zzan_fake_stack *fake_stack;
  struct zzan_tls_block *tls_blocks;
  char *signal_stack;
} __attribute__ ((aligned (ZZAN_CACHE_LINE)));

/* The entry of the thread that the process started with.  */
extern struct zzan_thread zzan_first_thread ZZAN_HIDDEN;

/* The calling thread's entry, or null if it has none yet.  */
extern ZZAN_THREAD_LOCAL struct zzan_thread *zzan_self ZZAN_HIDDEN;

/* Return the calling thread's number in reports.  */

static inline uint32_t
zzan_thread_number (void)
{
  return LIKELY (zzan_self) ? zzan_self->number : 0;
}

/* Return true if ADDRESS is on the calling thread's own stack.  */

static inline bool
zzan_on_own_stack_p (uintptr_t address)
{
  return LIKELY (zzan_self) && zzan_in_range_p (&zzan_self->stack, address);
}

/* Return the number for a thread that is about to be created.  */
uint32_t zzan_next_thread_number (void);

/* Give the calling thread an entry, with NUMBER and no stack.  Return false
   if out of memory.  */
bool zzan_register_thread (uint32_t number);

/* Record that the calling thread, which has an entry, was born on STACK.  */
void zzan_register_stack (struct zzan_range stack);

/* Do both for a thread that we did not see start: the first, or one that
   glibc made for a timer or for asynchronous I/O.  */
bool zzan_register_foreign_thread (void);

/* Return the running thread whose own stack holds ADDRESS, or null.  */
struct zzan_thread *zzan_find_thread (uintptr_t address);

/* Return the kernel's number for THREAD, which is not positive if it has
   none.  */
pid_t zzan_thread_id (const struct zzan_thread *thread);

/* In the child of a fork, forget the threads that did not come along.  */
void zzan_forget_other_threads (void);

#endif /* ZZAN_PROCESS_THREADS_H */
