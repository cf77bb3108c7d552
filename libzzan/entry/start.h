/* Start the runtime.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_ENTRY_START_H
#define ZZAN_ENTRY_START_H

#include "base/compiler.h"

/* Return true if this copy of the runtime is overridden by another.  That
   happens when an executable, which holds its own, loads a library that
   needs the shared one.  */
bool zzan_second_copy_p (void);

/* True if this copy has started although the executable has another, because a library
   that was opened with RTLD_DEEPBIND is bound to it.  Each has its own modules and heap,
   and knows nothing of the other's.  */
extern bool zzan_beside_executable ZZAN_HIDDEN;

/* Do zzan_start and all the rest of start-up, which may allocate.  In a
   second copy, have the first do so, and return false.  */
bool zzan_start_fully (void);

#endif /* ZZAN_ENTRY_START_H */
