/* What the runtime does for the sampler, which is a library of its own.

   The two are built and installed together, and nothing else may use these
   names.  All but the first and the last may be called from a signal handler.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef REZZAN_PRIVATE_H
#define REZZAN_PRIVATE_H

#include "base/fault.h"

/* Return how many samples to take for each second of a thread's time, or
   0 for none.  */
ZZAN_EXPORT unsigned __rezzan_sample_rate (void);

/* Return the memory of the module that holds ADDRESS, which may be none.  */
ZZAN_EXPORT struct zzan_range __rezzan_sample_module (uintptr_t address);

/* As zzan_heap_room.  */
ZZAN_EXPORT bool __rezzan_sample_room (uintptr_t address, size_t *room);

/* As zzan_judge_heap.  */
ZZAN_EXPORT bool __rezzan_sample_judge (uintptr_t address,
					struct zzan_fault *fault);

/* As zzan_report_sample.  */
ZZAN_EXPORT void __rezzan_sample_report (const struct zzan_fault *fault,
					 size_t size,
					 enum zzan_direction direction,
					 const void *context);

/* The sampler defines this.  Each new thread calls it, before its start
   routine.  */
ZZAN_EXPORT void __rezzan_sample_thread (void);

#endif /* REZZAN_PRIVATE_H */
