/* Take a sample of what a thread is doing.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef SAMPLER_INSPECT_H
#define SAMPLER_INSPECT_H

#include <sys/types.h>
#include <ucontext.h>

/* Get ready to sample.  Return 0, or the error with which the kernel
   refuses to help.  */
int inspect_start (void);

/* Forget the threads that a fork left behind.  */
void inspect_after_fork (void);

/* From a signal handler, check the accesses that THREAD, the caller, is
   about to make at CONTEXT, with the effort of COUNT samples.  */
void inspect_thread (pid_t thread, ucontext_t *context, unsigned count);

#endif /* SAMPLER_INSPECT_H */
