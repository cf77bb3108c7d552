/* Decide when to look for leaks, and what becomes of the process if there are
   any.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_LEAKS_CHECK_H
#define ZZAN_LEAKS_CHECK_H

#include "base/compiler.h"

/* While this is positive, the blocks that the thread allocates are exempt.  */
extern ZZAN_THREAD_LOCAL int zzan_leaks_disabled ZZAN_HIDDEN;

/* True once the process is set up to look for leaks.  Until then, the checks
   below do nothing.  */
extern bool zzan_leaks_started ZZAN_HIDDEN;

/* Set it up.  This may allocate.  */
void zzan_start_leaks (void);

/* Return true if it looks for leaks without being asked: at exit, and after
   each input.  */
bool zzan_leak_checks_automatic_p (void);

/* As __lsan_do_leak_check and __lsan_do_recoverable_leak_check.  Here and
   below, LIVE_FROM is the stack pointer of the program's innermost frame.  */
void zzan_check_leaks_once (uintptr_t live_from);
bool zzan_check_leaks_recoverably (uintptr_t live_from);

/* The process is exiting, and has run its destructors.  */
void zzan_check_leaks_at_exit (void);

/* What follows is the work of inputs.  Under a fuzzer, blame none of them for
   what has leaked so far, and prepare all that their checks need.  */
void zzan_leaks_before_inputs (uintptr_t live_from);

/* One input is done, and another may follow in this process.  */
void zzan_check_leaks_after_input (uintptr_t live_from);

/* The last is done.  Under a fuzzer, do not blame it for what leaks later.  */
void zzan_leaks_after_inputs (void);

/* The process is about to fork.  */
void zzan_leaks_before_fork (void);

/* It is the child of a process that had threads.  */
void zzan_leaks_lost_threads (void);

#endif /* ZZAN_LEAKS_CHECK_H */
