/* Divert the program's system calls to zzan_intercept.

   The kernel's syscall user dispatch raises SIGSYS for each call that is not
   made from this layer's code.  Unlike a seccomp filter it can be switched
   off, and needs no privilege.  These functions are the target's.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_REWIND_DIVERT_H
#define ZZAN_REWIND_DIVERT_H

#include "rewind/machine.h"

#include <signal.h>
#include <ucontext.h>

/* Get ready to make the C library's calls cheaper than a signal, if that can
   be done.  This maps memory, and so comes before the checkpoint.  */
void zzan_prepare_shortcuts (void);

/* Put back the code that the shortcuts have replaced.  */
void zzan_remove_shortcuts (void);

/* The kernel has refused the call that INFO describes.  Make CONTEXT go on
   through zzan_intercept and return true; or, for a call of another ABI, make
   it repeat the call.  */
bool zzan_divert (const siginfo_t *info, ucontext_t *context);

#endif /* ZZAN_REWIND_DIVERT_H */
