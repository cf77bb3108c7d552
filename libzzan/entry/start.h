/* Start the runtime.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_ENTRY_START_H
#define ZZAN_ENTRY_START_H

#include "base/compiler.h"

/* Do zzan_start and all the rest of start-up, which may allocate.  In a
   second copy (see copies.h), have the first do so, and return false.  */
bool zzan_start_fully (void);

#endif /* ZZAN_ENTRY_START_H */
