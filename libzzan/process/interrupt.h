/* Have another thread run a function of ours, or wait, wherever it is.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_PROCESS_INTERRUPT_H
#define ZZAN_PROCESS_INTERRUPT_H

#include <signal.h>
#include <ucontext.h>
#include "base/array.h"
#include "process/threads.h"

/* The signal by which glibc makes all threads change their user or group.  */
#define ZZAN_SET_ID_SIGNAL (__SIGRTMIN + 1)

/* Block the signals that can wait, and return the old mask.  Faults cannot
   wait.  Neither can a change of user, for which glibc holds a lock.  */
uint64_t zzan_hold_signals (void);

/* Have THREAD call FUNCTION with DATA from a signal handler, wait for that,
   and return true.  Return false if THREAD is gone or does not answer in
   time.  The program cannot block the signal, and does not see it.  A signal
   handler may call this.

   A call that THREAD is blocked in starts again, with its whole timeout.  So
   to interrupt a thread over and over may keep it from ever waking.  */
bool zzan_interrupt_thread (const struct zzan_thread *thread,
			    void (*function) (void *), void *data);

/* A thread that zzan_suspend_others has met.  */

struct zzan_suspended
{
  pid_t id;
  /* Where it was; or null if it has ended, or runs only in the kernel.  */
  const ucontext_t *context;
  const struct zzan_thread *entry;	/* Or null.  */
  uintptr_t thread_pointer;
};

/* Have all other threads wait in a signal handler, and describe them in
   THREADS, an empty array.  Return null, or else why that failed.  Either way,
   call zzan_resume_others next.  They may hold any lock meanwhile.  */
const char *zzan_suspend_others (struct zzan_array *threads);
void zzan_resume_others (void);

/* Return the stack pointer of THREAD if it is blocked in a call, else 0.  */
uintptr_t zzan_blocked_sp (const struct zzan_thread *thread);

/* In the child of a fork, forget any interruption that was under way.  */
void zzan_interrupt_after_fork (void);

#endif /* ZZAN_PROCESS_INTERRUPT_H */
