/* Have another thread run a function of ours, wherever it is.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_PROCESS_INTERRUPT_H
#define ZZAN_PROCESS_INTERRUPT_H

#include "process/threads.h"

/* Have THREAD call FUNCTION with DATA from a signal handler, wait for that,
   and return true.  Return false if THREAD is gone or does not answer in
   time.  The program cannot block the signal, and does not see it.  A signal
   handler may call this.  */
bool zzan_interrupt_thread (const struct zzan_thread *thread,
			    void (*function) (void *), void *data);

/* In the child of a fork, forget any interruption that was under way.  */
void zzan_interrupt_after_fork (void);

#endif /* ZZAN_PROCESS_INTERRUPT_H */
