/* The start and end of each thread.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_ENTRY_THREADS_H
#define ZZAN_ENTRY_THREADS_H

#include "process/threads.h"

/* The slow path of zzan_meet_thread.  */
void zzan_adopt_thread (void);

/* Start the runtime and register the calling thread, unless that is done.
   This does not allocate, so the allocator calls it.  */

static inline void
zzan_meet_thread (void)
{
  if (UNLIKELY (!zzan_self))
    zzan_adopt_thread ();
}

#endif /* ZZAN_ENTRY_THREADS_H */
