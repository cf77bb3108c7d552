/* The redzones of thread-local variables.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_GLOBALS_TLS_H
#define ZZAN_GLOBALS_TLS_H

#include "process/modules.h"

/* Guard the calling thread's variables of CHECKED, which was just added to
   the registry, and those of each thread that starts from now on.  */
void zzan_add_tls (const struct zzan_checked_module *checked);

/* Stop doing so, as CHECKED is about to be unloaded.  This waits for any
   thread that is at it.  */
void zzan_remove_tls (const struct zzan_checked_module *checked);

/* Guard the executable's variables in the calling thread, which is new.  */
void zzan_guard_executable_tls (void);

/* Likewise for the libraries.  This takes locks, and allocates.  */
void zzan_guard_library_tls (void);

/* Make the lock usable in the child of a fork.  */
void zzan_tls_after_fork (void);

/* If ADDRESS is in one of the calling thread's guarded blocks, set *BLOCK to
   that and return its module; otherwise return null.  A signal handler may
   call this.  */
const struct zzan_checked_module *zzan_find_tls (uintptr_t address,
						 struct zzan_range *block);

#endif /* ZZAN_GLOBALS_TLS_H */
