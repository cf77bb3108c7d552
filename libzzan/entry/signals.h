/* Report the faults that the processor finds.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_ENTRY_SIGNALS_H
#define ZZAN_ENTRY_SIGNALS_H

#include <signal.h>
#include <stdbool.h>

/* Install the handlers for fatal signals, if the options ask for them.  */
void zzan_signals_start (void);

/* Return true if the fault that INFO and CONTEXT describe is an error on the
   heap, to be reported whatever handler the program has.  Our handler has then
   replaced that one, and the caller must return to CONTEXT.  */
bool zzan_claim_fault (const siginfo_t *info, ucontext_t *context);

/* If CONTEXT faulted at a load that only a check makes, have it go on, and
   return true.  base/probe.h says why.  */
bool zzan_resume_check (ucontext_t *context);

/* Return true if HANDLER is the one that reports fatal signals.  */
bool zzan_reporting_handler_p (void (*handler) (int, siginfo_t *, void *));

#endif /* ZZAN_ENTRY_SIGNALS_H */
