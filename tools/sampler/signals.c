/* Handle signals behind the C library's back.

   Its functions refuse the signal that the sampler's clock uses.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include <sys/syscall.h>
#include <unistd.h>
#include "signals.h"
#include "x86_64/cpu.h"

/* A coroutine's stack may have no room for a signal frame, so handlers use
   the alternate stack that the runtime gives each thread, while they can.  */
static unsigned long stack_flag = SA_ONSTACK;

void
signal_take (int signal, signal_handler *handler,
	     struct zzan_signal_action *previous)
{
  struct zzan_signal_action current;
  zzan_change_action (signal, NULL, &current);
  if (current.handler != handler)
    *previous = current;

  struct zzan_signal_action action = {
    { handler }, SA_SIGINFO | SA_RESTART | SA_RESTORER | stack_flag,
    __restore_rt, ~FAULT_SIGNALS
  };
  zzan_change_action (signal, &action, NULL);
}

void
signal_give_back (int signal, signal_handler handler,
		  const struct zzan_signal_action *previous)
{
  struct zzan_signal_action current;
  zzan_change_action (signal, NULL, &current);
  if (current.handler == handler)
    zzan_change_action (signal, previous, NULL);
}

void
signal_pass_on (const struct zzan_signal_action *previous, siginfo_t *info,
		ucontext_t *context)
{
  int signal = info->si_signo;
  if (previous->disposition == SIG_DFL)
    {
      zzan_change_action (signal, previous, NULL);
      syscall (SYS_tgkill, getpid (), gettid (), signal);
    }
  else if (previous->disposition != SIG_IGN)
    {
      zzan_mask_signals (SIG_SETMASK,
			 (*signal_saved_mask (context) | previous->mask
			  | ZZAN_SIGNAL_BIT (signal)));
      previous->handler (signal, info, context);
    }
}

void
signal_distrust_stack (void)
{
  /* A runtime that has even this signal delivered there, as Go's does, has
     no room for a signal anywhere else.  */
  struct zzan_signal_action urgent;
  zzan_change_action (SIGURG, NULL, &urgent);
  stack_flag = urgent.flags & SA_ONSTACK;
}

void
signal_unblock (int signal)
{
  zzan_mask_signals (SIG_UNBLOCK, ZZAN_SIGNAL_BIT (signal));
}
