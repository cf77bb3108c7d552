/* Handle signals behind the C library's back.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef SAMPLER_SIGNALS_H
#define SAMPLER_SIGNALS_H

#include <signal.h>
#include "base/kernel.h"

/* To cause one of these while it is blocked is fatal.  */
#define FAULT_SIGNALS \
  (ZZAN_SIGNAL_BIT (SIGSEGV) | ZZAN_SIGNAL_BIT (SIGBUS) \
   | ZZAN_SIGNAL_BIT (SIGFPE) | ZZAN_SIGNAL_BIT (SIGILL) \
   | ZZAN_SIGNAL_BIT (SIGSYS))

typedef void signal_handler (int, siginfo_t *, void *);

/* Have HANDLER take SIGNAL, with all but faults blocked.  Unless it does
   already, keep in *PREVIOUS the action that it replaces.  */
void signal_take (int signal, signal_handler *handler,
		  struct zzan_signal_action *previous);

/* If HANDLER still takes SIGNAL, give it back to PREVIOUS.  */
void signal_give_back (int signal, signal_handler handler,
		       const struct zzan_signal_action *previous);

/* From a handler for INFO and CONTEXT, do what PREVIOUS would have.  */
void signal_pass_on (const struct zzan_signal_action *previous,
		     siginfo_t *info, ucontext_t *context);

/* Have later calls of signal_take avoid the alternate stack if they can.  */
void signal_distrust_stack (void);

/* Let SIGNAL reach the calling thread.  */
void signal_unblock (int signal);

/* Return the mask that a thread gets back when it resumes at CONTEXT.  */

static inline unsigned long *
signal_saved_mask (ucontext_t *context)
{
  return &context->uc_sigmask.__val[0];
}

#endif /* SAMPLER_SIGNALS_H */
