/* Judge each system call of a run.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_REWIND_CALLS_H
#define ZZAN_REWIND_CALLS_H

#include "rewind/machine.h"

#include <limits.h>
#include "base/kernel.h"

/* Make CALL for the program, put its result in place of its number, and return
   true.  Or else give up, and return false: the caller must then make it.  */
bool zzan_intercept (struct zzan_syscall *call);

/* The functions to which that hands a call return its result; or this, without
   making it, if it could not be undone.  */
#define ZZAN_DECLINED LONG_MIN

#endif /* ZZAN_REWIND_CALLS_H */
