/* Keep the runtime whole across `fork'.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_ENTRY_FORK_H
#define ZZAN_ENTRY_FORK_H

#include <stdbool.h>

/* What pthread_atfork calls, with the handle of the caller's module.  */
extern int __register_atfork (void (*) (void), void (*) (void), void (*) (void),
			      void *) __attribute__ ((visibility ("default")));

/* Register our handlers, unless that is done.  */
void zzan_fork_start (void);

/* Return true if the double free under way may be the work of `fork'.  glibc
   frees a thread's thread-local blocks before it clears the pointers to them,
   so if the fork came between, the child frees them again.  Our locks make
   that likely, since they stop the other threads within `free'.  */
bool zzan_free_repeated_by_fork_p (void);

#endif /* ZZAN_ENTRY_FORK_H */
