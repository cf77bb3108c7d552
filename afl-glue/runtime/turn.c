/* Let the sanitizer wait for the next input where AFL++ would stop the process.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include <signal.h>
#include <stdbool.h>

#include "rezzan-abi.h"
#include "turn.h"

/* There is no sanitizer with REZZAN_DISABLED=1.  */
#pragma weak __rezzan_v1_await_turn

/* The C library's function, if rezzan-afl.specs had a part in the link.  */
int __real_raise (int signal) __attribute__ ((weak));

/* Whether AFL++'s loop is running, and so is the caller of `raise'.  */
static bool between_turns;

int
REZZAN_AFL_NAME (next_turn) (unsigned count)
{
  between_turns = true;
  int more = __real___afl_persistent_loop (count);
  between_turns = false;
  return more;
}

/* A program that wraps `raise' itself keeps doing so, and is stopped.  */

__attribute__ ((weak)) int
__wrap_raise (int signal)
{
  if (signal == SIGSTOP && between_turns && REZZAN_ABI_NAME (await_turn)
      && REZZAN_ABI_NAME (await_turn) ())
    return 0;
  return __real_raise (signal);
}
