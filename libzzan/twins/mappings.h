/* Give a twin the real process's mappings, but none that they share.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_TWINS_MAPPINGS_H
#define ZZAN_TWINS_MAPPINGS_H

#include "base/kernel.h"
#include "twins/log.h"

/* In a new keeper, replace the memory that it shares, but for the board, by a
   copy; and return true if it can no longer write to any.  If it was forked under
   a DEBUGGER, also remove the breakpoints.  */
bool zzan_unshare_memory (bool debugger);

/* Add to *EVENT what a twin needs in order to repeat CALL, which has mapped
   memory at ADDRESS.  */
void zzan_log_mapping (struct zzan_event **event, const struct zzan_syscall *call,
		       uintptr_t address);

/* In a twin, repeat the CALL that EVENT is about.  */
void zzan_replay_mapping (const struct zzan_syscall *call,
			  const struct zzan_event *event);

/* In a twin, return true if CALL would change memory that is still shared.  */
bool zzan_touches_shared_p (const struct zzan_syscall *call);

#endif /* ZZAN_TWINS_MAPPINGS_H */
