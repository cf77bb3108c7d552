/* The actions of signals, their mask, and their alternate stack.

   We need SIGSYS unblocked, with our handler, on a stack that has room.  The
   program may want otherwise, so it is shown the state that it asked for while
   the kernel has ours.  None of its handlers runs on those terms: ours stands
   in for each, gives up, and has the signal delivered again.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "rewind/signals.h"

#include "rewind/child.h"
#include "rewind/divert.h"
#include "rewind/store.h"

/* The kernel's names, which glibc's headers lack.  */
#define SA_EXPOSE_TAGBITS 0x00000800
#define SA_RESTORER 0x04000000
#define SS_AUTODISARM (1U << 31)
#define SYS_USER_DISPATCH 2

#define SIGNALS 64
#define SIGSYS_BIT ZZAN_SIGNAL_BIT (SIGSYS)
#define FIXED_SIGNALS (ZZAN_SIGNAL_BIT (SIGKILL) | ZZAN_SIGNAL_BIT (SIGSTOP))

/* The flags that matter even before a handler is entered.  */
#define KEPT_FLAGS (SA_RESTART | SA_NOCLDSTOP | SA_NOCLDWAIT)

/* Those that the kernel remembers.  */
#define KNOWN_FLAGS (KEPT_FLAGS | SA_EXPOSE_TAGBITS | SA_NODEFER | SA_ONSTACK \
		     | SA_RESETHAND | SA_RESTORER | SA_SIGINFO)

/* What the program takes its state to be.  */

struct view
{
  struct zzan_signal_action actions[SIGNALS + 1];
  stack_t stack;
};

static struct signals
{
  struct view first, now;
  uint64_t first_mask;
  uint64_t changed;		/* The actions that this run has set.  */
  uint64_t withheld;		/* SIGSYS_BIT if the program blocks that.  */
  bool masked;			/* Whether this run may have blocked any.  */
  stack_t stack;
  char room[64 * KIB];
} *signals;

/* Handle SIGNAL, which INFO describes and which interrupted CONTEXT.  */

static void
handle (int signal, siginfo_t *info, void *context)
{
  if (signal == SIGSYS && info->si_code == SYS_USER_DISPATCH)
    {
      if (!zzan_divert (info, context))
	zzan_give_up (ZZAN_FOREIGN_CALL, context);
      return;
    }
  zzan_give_up (ZZAN_HANDLED_SIGNAL, context);
  zzan_syscall (SYS_rt_tgsigqueueinfo, zzan_syscall (SYS_getpid),
		zzan_syscall (SYS_gettid), signal, info);
}

/* Return true if `handle' stands in for the program's action for SIGNAL.  */

static bool
stand_in_p (int signal)
{
  void (*disposition) (int) = signals->now.actions[signal].disposition;
  return signal == SIGSYS || (disposition != SIG_DFL && disposition != SIG_IGN);
}

/* Tell the kernel of the program's action for SIGNAL.  */

static void
install (int signal)
{
  const struct zzan_signal_action *action = &signals->now.actions[signal];
  struct zzan_signal_action ours = {
    .handler = handle, .restorer = zzan_return_from_signal, .mask = -1,
    .flags = (action->flags & KEPT_FLAGS) | SA_SIGINFO | SA_ONSTACK | SA_RESTORER
  };
  zzan_change_action (signal, stand_in_p (signal) ? &ours : action, NULL);
}

void
zzan_watch_signals (void)
{
  signals = zzan_keep (sizeof *signals);
  signals->first_mask = zzan_mask_signals (SIG_SETMASK, -1);
  /* Without the flag, a handler that runs on this stack cannot replace it.  */
  signals->stack = (stack_t) { .ss_sp = signals->room, .ss_flags = SS_AUTODISARM,
			       .ss_size = sizeof signals->room };
  zzan_syscall (SYS_sigaltstack, &signals->stack, &signals->now.stack);
  for (int signal = 1; signal <= SIGNALS; signal++)
    {
      zzan_change_action (signal, NULL, &signals->now.actions[signal]);
      if (stand_in_p (signal))
	install (signal);
    }
  zzan_copy_upwards (&signals->first, &signals->now, sizeof signals->now);
}

void
zzan_admit_signals (void)
{
  signals->withheld = signals->first_mask & SIGSYS_BIT;
  signals->masked = signals->first_mask != 0;
  zzan_mask_signals (SIG_SETMASK, signals->first_mask & ~SIGSYS_BIT);
}

/* Return true if ACTION, an argument of CALL, is null or in mapped memory.  */

static bool
valid_p (const struct zzan_signal_action *action,
	 const struct zzan_syscall *call)
{
  return (!action
	  || (zzan_readable_near_p ((uintptr_t) action, (uintptr_t) call)
	      && zzan_readable_near_p ((uintptr_t) &action->mask,
				       (uintptr_t) action)));
}

/* Make CALL, which is to `rt_sigaction'.  */

static long
change_action (const struct zzan_syscall *call)
{
  int signal = call->arguments[0];
  const struct zzan_signal_action *new = (const void *) call->arguments[1];
  struct zzan_signal_action *old = (void *) call->arguments[2];
  if (signal < 1 || signal > SIGNALS || ZZAN_SIGNAL_BIT (signal) & FIXED_SIGNALS
      || call->arguments[3] != sizeof new->mask)
    return zzan_make_call (call);
  if (!valid_p (new, call) || !valid_p (old, call))
    return ZZAN_DECLINED;

  struct zzan_signal_action *action = &signals->now.actions[signal];
  struct zzan_signal_action replaced = *action;
  if (new)
    {
      *action = *new;
      action->flags &= KNOWN_FLAGS;
      action->mask &= ~FIXED_SIGNALS;
      signals->changed |= ZZAN_SIGNAL_BIT (signal);
      install (signal);
    }
  if (old)
    *old = replaced;
  return 0;
}

/* Make CALL, which is to `sigaltstack', on the program's stack.  */

static long
change_stack (const struct zzan_syscall *call)
{
  zzan_syscall (SYS_sigaltstack, &signals->now.stack, NULL);
  long result = zzan_make_call (call);
  zzan_syscall (SYS_sigaltstack, &signals->stack, &signals->now.stack);
  return result;
}

/* Make CALL, which is to `rt_sigprocmask', on the program's mask.  */

static long
change_mask (const struct zzan_syscall *call)
{
  if (signals->withheld)
    zzan_mask_signals (SIG_BLOCK, SIGSYS_BIT);
  long result = zzan_make_call (call);
  if (result == -EINVAL && !signals->withheld)
    return result;

  /* The call may have let a signal in.  */
  uint64_t mask = zzan_mask_signals (SIG_SETMASK, -1);
  if (zzan_rewinding_p ())
    {
      signals->withheld = mask & SIGSYS_BIT;
      signals->masked |= mask != 0;
      mask &= ~SIGSYS_BIT;
    }
  zzan_mask_signals (SIG_SETMASK, mask);
  return result;
}

long
zzan_signal_call (const struct zzan_syscall *call)
{
  if (call->number == SYS_rt_sigprocmask)
    return change_mask (call);

  uint64_t mask = zzan_mask_signals (SIG_SETMASK, -1);
  long result = (!zzan_rewinding_p () ? ZZAN_DECLINED
		 : call->number == SYS_rt_sigaction ? change_action (call)
		 : change_stack (call));
  zzan_mask_signals (SIG_SETMASK, mask);
  return result;
}

bool
zzan_restore_signals (void)
{
  uint64_t pending = 0;
  if (signals->masked)
    zzan_syscall (SYS_rt_sigpending, &pending, sizeof pending);

  signals->now.stack = signals->first.stack;
  for (; signals->changed; signals->changed &= signals->changed - 1)
    {
      int signal = __builtin_ctzl (signals->changed) + 1;
      signals->now.actions[signal] = signals->first.actions[signal];
      install (signal);
    }
  return !pending;
}

uint64_t
zzan_release_signals (ucontext_t *context)
{
  for (int signal = 1; signal <= SIGNALS; signal++)
    if (stand_in_p (signal))
      zzan_change_action (signal, &signals->now.actions[signal], NULL);

  /* The kernel takes these from the context as a handler returns.  */
  if (context)
    {
      context->uc_stack = signals->now.stack;
      *(uint64_t *) &context->uc_sigmask |= signals->withheld;
    }
  else
    zzan_syscall (SYS_sigaltstack, &signals->now.stack, NULL);
  return signals->withheld;
}
