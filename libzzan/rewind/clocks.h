/* The process's use of time and of other resources, which starts from nothing
   in a fork child.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_REWIND_CLOCKS_H
#define ZZAN_REWIND_CLOCKS_H

#include "rewind/calls.h"

void zzan_watch_clocks (void);

/* Let the program count from now.  Return true if there has been a page fault
   since the last time.  */
bool zzan_reset_usage (void);

/* Make CALL, of the kind CLOCKS.  */
long zzan_clock_call (const struct zzan_syscall *call);

#endif /* ZZAN_REWIND_CLOCKS_H */
