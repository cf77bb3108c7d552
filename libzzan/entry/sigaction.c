/* Look at a fault before the program's own handler for SIGSEGV does.

   The heap guards much of its memory by making it inaccessible.  A program
   whose handler exits, or recovers, would hide every error there.  So whatever
   handler it installs, we put one in front, with the same flags and mask; and
   it is still told of its own when it asks.  It is not shown the faults of
   checks, only those of its own accesses: it may pass a fault on to our
   handler and then exit.

   With handle_segv=2 or the like, its handler is not installed at all.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "base/kernel.h"
#include "base/real.h"
#include "entry/signals.h"
#include "process/options.h"

/* The program's action, if the kernel has `screen' in its place.  */
static struct zzan_signal_action screened;

static void screen (int, siginfo_t *, void *);

/* Give the kernel that action, with `screen' for its handler.  */

static void
install_screen (void)
{
  struct zzan_signal_action action = screened;
  action.handler = screen;
  action.flags |= SA_SIGINFO;
  zzan_change_action (SIGSEGV, &action, NULL);
}

/* Handle SIGNAL, which INFO describes and which interrupted CONTEXT.  A handler
   that takes one argument ignores the others.  */

static void
screen (int signal, siginfo_t *info, void *context)
{
  if (zzan_claim_fault (info, context))
    return;
  if (info->si_code <= 0 || !zzan_resume_check (context))
    screened.handler (signal, info, context);
  else if (screened.flags & SA_RESETHAND)
    install_screen ();
}

/* The program has just installed HANDLER.  Put `screen' in front, unless
   another thread or the sampler has replaced it since.  */

static void
screen_new_handler (sighandler_t handler)
{
  struct zzan_signal_action action;
  zzan_change_action (SIGSEGV, NULL, &action);
  if (action.disposition != handler || handler == SIG_DFL || handler == SIG_IGN
      || zzan_reporting_handler_p (action.handler))
    return;
  if (action.handler == screen)
    action.handler = screened.handler;
  screened = action;
  install_screen ();
}

/* Return true if the program may not change what SIGNAL does.  */

static bool
kept_p (int signal)
{
  return zzan_signal_handling (signal) == ZZAN_KEEP_SIGNAL;
}

ZZAN_INTERPOSE int
sigaction (int signal, const struct sigaction *action, struct sigaction *old)
{
  if (kept_p (signal))
    action = NULL;

  /* Some programs pass the same structure twice.  */
  sighandler_t handler = action ? action->sa_handler : SIG_DFL;
  int result = REAL (sigaction) (signal, action, old);
  if (signal != SIGSEGV || result != 0)
    return result;
  if (old && old->sa_sigaction == screen)
    {
      old->sa_sigaction = screened.handler;
      old->sa_flags &= ~SA_SIGINFO | screened.flags;
    }
  if (action)
    screen_new_handler (handler);
  return 0;
}

/* Give SIGNAL a new HANDLER by calling INSTALL, and return what the program is
   to get.  */

static sighandler_t
set_handler (sighandler_t (*install) (int, sighandler_t), int signal,
	     sighandler_t handler)
{
  if (kept_p (signal))
    return SIG_DFL;
  sighandler_t old = install (signal, handler);
  if (signal != SIGSEGV || old == SIG_ERR)
    return old;
  if ((uintptr_t) old == (uintptr_t) screen)
    old = screened.disposition;
  screen_new_handler (handler);
  return old;
}

ZZAN_INTERPOSE sighandler_t
signal (int number, sighandler_t handler)
{
  return set_handler (REAL (signal), number, handler);
}

/* This is what `signal' means in strict ISO C.  */

ZZAN_INTERPOSE sighandler_t
__sysv_signal (int number, sighandler_t handler)
{
  return set_handler (REAL (__sysv_signal), number, handler);
}
