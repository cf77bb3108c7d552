/* Keep the stacks of allocations.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_UNWIND_TRACE_H
#define ZZAN_UNWIND_TRACE_H

#include "base/compiler.h"

/* Keep up to malloc_context_size of the program's frames, and return a
   number for them, or 0.  The same stack gives the same number.  */
uint32_t zzan_record_trace (void);

#endif /* ZZAN_UNWIND_TRACE_H */
