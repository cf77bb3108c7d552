/* Hand AFL++'s fork server to the sanitizer, which rewinds instead of forking.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include <fcntl.h>
#include <stdbool.h>
#include <stdlib.h>

#include "aflpp.h"
#include "base/kernel.h"
#include "rezzan-abi.h"

/* There is no sanitizer with REZZAN_DISABLED=1.  */
#pragma weak __rezzan_v1_serve

/* The C library's function, if rezzan-afl.specs had a part in the link.  */
pid_t __real_fork (void) __attribute__ ((weak));

/* True if a fuzzer started this process.  Once the fork server has started too,
   all that runs here is its loop.  */
static bool fuzzed;

/* Whether the program has a loop of its own for the inputs.  This is known
   from the first fork on.  */
static enum { UNKNOWN, ONCE, LOOPS } manner;

static void
look_for_fuzzer (void)
{
  if (REZZAN_ABI_NAME (serve)
      && zzan_syscall (SYS_fcntl, AFLPP_ANSWERS, F_GETFD) >= 0)
    fuzzed = true;
}

/* Come before the earliest fork server.  */
static void (*constructor) (void)
  __attribute__ ((used, section (".init_array.00001"))) = look_for_fuzzer;

/* A program that wraps `fork' itself keeps doing so, and is not rewound.  */

__attribute__ ((weak)) pid_t
__wrap_fork (void)
{
  if (!fuzzed || !__afl_already_initialized_forkserver)
    return __real_fork ();
  if (manner == UNKNOWN)
    manner = getenv ("__AFL_PERSISTENT") ? LOOPS : ONCE;
  if (manner == LOOPS)
    return __real_fork ();

  /* Clearing this in the child would cost it a page fault.  */
  fuzzed = false;
  pid_t child = REZZAN_ABI_NAME (serve) (__real_fork, AFLPP_REQUESTS,
					 AFLPP_ANSWERS);
  if (child != 0)
    fuzzed = true;
  return child;
}
