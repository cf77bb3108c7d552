/* Keep the runtime whole across `fork'.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_ENTRY_FORK_H
#define ZZAN_ENTRY_FORK_H

/* What pthread_atfork calls, with the handle of the caller's module.  */
extern int __register_atfork (void (*) (void), void (*) (void), void (*) (void),
			      void *) __attribute__ ((visibility ("default")));

/* Register our handlers, unless that is done.  */
void zzan_fork_start (void);

#endif /* ZZAN_ENTRY_FORK_H */
