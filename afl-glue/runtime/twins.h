/* Ask whether the sanitizer looks for uninitialized values.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef REZZAN_AFL_TWINS_H
#define REZZAN_AFL_TWINS_H

#include <stdbool.h>

#include "rezzan-abi.h"

/* There is no sanitizer with REZZAN_DISABLED=1.  */
#pragma weak __rezzan_v1_has_twins

/* Return true if so.  A twin replays a run from the fork server on, so a loop
   over many inputs must then stop after one.  */

static inline bool
has_twins_p (void)
{
  return REZZAN_ABI_NAME (has_twins) && REZZAN_ABI_NAME (has_twins) ();
}

#endif /* REZZAN_AFL_TWINS_H */
