/* The step from one turn of a persistent loop to the next.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef REZZAN_AFL_TURN_H
#define REZZAN_AFL_TURN_H

#include "afl-abi.h"

/* AFL++'s own function, if rezzan-afl.specs had a part in the link.  */
int __real___afl_persistent_loop (unsigned count) __attribute__ ((weak));

/* Call that with COUNT, but have the sanitizer wait for the next input.  */
int REZZAN_AFL_NAME (next_turn) (unsigned count)
  __attribute__ ((visibility ("hidden")));

#endif /* REZZAN_AFL_TURN_H */
