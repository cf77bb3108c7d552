/* Find out whether a container has grown, or is growing, unannounced.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_VERDICT_GROWTH_H
#define ZZAN_VERDICT_GROWTH_H

#include "base/fault.h"

/* The calling thread's access in DIRECTION has met FAULT.  If a container's
   growth may explain that, return the address up to which the access is
   excused; otherwise 0.  This may read all of the program's memory, so ask
   only before a report.  */
uintptr_t zzan_excuse_growth (const struct zzan_fault *fault,
			      enum zzan_direction direction);

#endif /* ZZAN_VERDICT_GROWTH_H */
