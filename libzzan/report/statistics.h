/* Measure the heap.  All of this takes the heap's locks.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_REPORT_STATISTICS_H
#define ZZAN_REPORT_STATISTICS_H

#include "base/compiler.h"

/* Return the sum of the sizes of the live blocks.  */
size_t zzan_live_bytes (void);

/* Print the figures for stats=1.  */
void zzan_print_statistics (void);

/* Print the stacks that have allocated the most of what is live, until PERCENT
   of that is shown, or LIMIT stacks are.  This needs the turn.  */
void zzan_print_heap_profile (size_t percent, size_t limit);

#endif /* ZZAN_REPORT_STATISTICS_H */
