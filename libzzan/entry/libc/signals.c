/* Wrap the functions that mask signals and wait for them, and the timers
   that send them.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include <signal.h>
#include <sys/time.h>
#include <time.h>

#include "entry/libc/rare.h"

FORWARD (sigprocmask, ANY, IN (sigset_t), OUT (sigset_t))
FORWARD (pthread_sigmask, ANY, IN (sigset_t), OUT (sigset_t))
FORWARD (sigandset, OUT (sigset_t), IN (sigset_t), IN (sigset_t))
FORWARD (sigorset, OUT (sigset_t), IN (sigset_t), IN (sigset_t))
FORWARD (sigwait, IN (sigset_t), OUT (int))
FORWARD (sigwaitinfo, IN (sigset_t), OUT (siginfo_t))
FORWARD (sigtimedwait, IN (sigset_t), OUT (siginfo_t), IN (struct timespec))
FORWARD (sigaltstack, IN (stack_t), OUT (stack_t))

FORWARD (setitimer, ANY, IN (struct itimerval), OUT (struct itimerval))
FORWARD (timerfd_settime, ANY, ANY, IN (struct itimerspec),
	 OUT (struct itimerspec))
FORWARD (timerfd_gettime, ANY, OUT (struct itimerspec))
FORWARD (clock_settime, ANY, IN (struct timespec))
FORWARD (clock_getcpuclockid, ANY, OUT (clockid_t))
