/* Check the ranges that library calls touch.

   A check that finds no error keeps errno, does not allocate and takes no
   lock, so a signal handler may make one.  It may be made before the runtime
   has started.  It returns after a report only under halt_on_error=0.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_ENTRY_CHECK_H
#define ZZAN_ENTRY_CHECK_H

#include "base/probe.h"
#include "poison/poison.h"
#include "verdict/write-limit.h"

/* The whole of zzan_check_range, without its shortcut.  */
void zzan_check_range_fully (const void *start, size_t size,
			     enum zzan_direction direction);

/* Report the first bad byte, if any, of the SIZE at START, which the
   program is sure to touch or has only read.  A wild range may fault, as
   the program would.  A range that wraps is a negative-size-param.  */

static inline void
zzan_check_range (const void *start, size_t size,
		  enum zzan_direction direction)
{
  uintptr_t first = (uintptr_t) start;
  if (size - 1 >= 2 * zzan_narrowest_poison
      || UNLIKELY (zzan_probe (first) != ZZAN_CLEAN
		   || zzan_probe (first + size / 2) != ZZAN_CLEAN
		   || zzan_probe (first + size - 1) != ZZAN_CLEAN))
    zzan_check_range_fully (start, size, direction);
}

/* Report if a write of SIZE bytes has crossed LIMIT.  */
void zzan_check_write_limit (const struct zzan_write_limit *limit, size_t size);

#endif /* ZZAN_ENTRY_CHECK_H */
