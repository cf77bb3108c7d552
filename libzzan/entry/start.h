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

/* Return true if this is a second copy that has modules and a heap of its own, of
   which the first knows nothing.  A library that is opened with RTLD_DEEPBIND binds
   to it all the same.  */
bool zzan_serves_beside_first_p (void);

/* Do zzan_start and all the rest of start-up, which may allocate.  In a
   second copy, have the first do so, and return false.  */
bool zzan_start_fully (void);

#endif /* ZZAN_ENTRY_START_H */
