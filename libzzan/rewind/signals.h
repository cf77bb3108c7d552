/* The actions of signals, their mask, and their alternate stack.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_REWIND_SIGNALS_H
#define ZZAN_REWIND_SIGNALS_H

#include "rewind/calls.h"

#include <ucontext.h>

/* Block all signals, note the program's state, and put ours in its place.  */
void zzan_watch_signals (void);

/* Unblock those that a run starts with unblocked.  */
void zzan_admit_signals (void);

/* Make CALL, of the kind SIGNALS.  */
long zzan_signal_call (const struct zzan_syscall *call);

/* Undo the run's changes, with signals blocked.  Return false if that would
   leave one pending.  */
bool zzan_restore_signals (void);

/* Give the kernel the program's own state, for good.  CONTEXT is what the
   calling handler interrupted, or null.  Return the signals that the program
   has blocked and the kernel has not.  */
uint64_t zzan_release_signals (ucontext_t *context);

#endif /* ZZAN_REWIND_SIGNALS_H */
