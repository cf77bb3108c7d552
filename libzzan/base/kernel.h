/* System calls that bypass the C library.

   They cannot be interposed or cancelled, leave errno alone, and use no
   stack, where the lazy binding of a call would take kilobytes.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_BASE_KERNEL_H
#define ZZAN_BASE_KERNEL_H

#include <errno.h>
#include <linux/futex.h>
#include <signal.h>
#include <sys/syscall.h>
#include <time.h>
#include "base/cpu.h"

/* Make a system call, given its number and up to six arguments.  Return
   its result, or a negated error.  */
#define zzan_syscall(...) ZZAN_SYSCALL (__VA_ARGS__, 0, 0, 0, 0, 0, 0, 0)
#define ZZAN_SYSCALL(number, a, b, c, d, e, f, ...)			\
  zzan_enter_kernel (number, (long) (a), (long) (b), (long) (c),	\
		     (long) (d), (long) (e), (long) (f))

/* A system call that is yet to be made.  */

struct zzan_syscall
{
  long number;
  long arguments[6];
};

static inline long
zzan_make_call (const struct zzan_syscall *call)
{
  const long *a = call->arguments;
  return zzan_syscall (call->number, a[0], a[1], a[2], a[3], a[4], a[5]);
}

/* For a function whose system call changes nothing, and so need not be diverted
   while rewinding.  See runtime.ld.  */
#define ZZAN_UNDIVERTED							\
  __attribute__ ((section (".text.undiverted"), noinline, noclone, unused))

/* Return true if the word at ADDRESS can be read.  This asks for a signal
   mask to be changed in an invalid way: the kernel reads the mask first, so
   it fails with EFAULT or else with EINVAL.  */

ZZAN_UNDIVERTED static bool
zzan_readable_p (uintptr_t address)
{
  return (zzan_syscall (SYS_rt_sigprocmask, -1, address, 0, sizeof (uint64_t))
	  == -EINVAL);
}

/* Likewise, given that the word at KNOWN can be read.  */

static inline bool
zzan_readable_near_p (uintptr_t address, uintptr_t known)
{
  return (address ^ known) < ZZAN_SAFE_READ || zzan_readable_p (address);
}

/* Return true if the word at ADDRESS can be written.  The kernel adds
   zero to it atomically, and wakes nobody.  */

ZZAN_UNDIVERTED static bool
zzan_writable_p (uintptr_t address)
{
  int unused = 0;
  return zzan_syscall (SYS_futex, &unused, FUTEX_WAKE_OP_PRIVATE, 0, 0, address,
		       FUTEX_OP (FUTEX_OP_ADD, 0, FUTEX_OP_CMP_LT, 0)) >= 0;
}

/* The bit for SIGNAL in the kernel's masks.  */
#define ZZAN_SIGNAL_BIT(signal) ((uint64_t) 1 << ((signal) - 1))

/* Change the signal mask by HOW and MASK, and return the old one.  */

static inline uint64_t
zzan_mask_signals (int how, uint64_t mask)
{
  uint64_t old = 0;
  zzan_syscall (SYS_rt_sigprocmask, how, &mask, &old, sizeof mask);
  return old;
}

/* The kernel's `struct sigaction', which is not glibc's.  */

struct zzan_signal_action
{
  union
  {
    void (*handler) (int, siginfo_t *, void *);
    void (*disposition) (int);
  };
  unsigned long flags;
  void (*restorer) (void);
  uint64_t mask;
};

/* As sigaction, for SIGNAL, ACTION and OLD, but for glibc's own signals
   too.  */

static inline void
zzan_change_action (int signal, const struct zzan_signal_action *action,
		    struct zzan_signal_action *old)
{
  zzan_syscall (SYS_rt_sigaction, signal, action, old, sizeof action->mask);
}

/* Sleep for about MICROSECONDS.  */

static inline void
zzan_sleep (long microseconds)
{
  struct timespec time = { microseconds / 1000000,
			   microseconds % 1000000 * 1000 };
  zzan_syscall (SYS_nanosleep, &time);
}

#endif /* ZZAN_BASE_KERNEL_H */
