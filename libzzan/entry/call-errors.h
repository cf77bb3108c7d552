/* Report the errors in calls of the C library, unless a suppression or an
   option excuses them.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_ENTRY_CALL_ERRORS_H
#define ZZAN_ENTRY_CALL_ERRORS_H

#include "base/fault.h"

/* As zzan_report_access and zzan_report_overlap.  */
void zzan_report_call_access (const struct zzan_fault *fault, size_t size,
			      enum zzan_direction direction);
void zzan_report_call_overlap (const char *function, const void *a,
			       size_t a_size, const void *b, size_t b_size);

/* Return true if any such error could be excused.  */
bool zzan_may_excuse_calls_p (void);

/* Return true if what the current call reads is.  */
bool zzan_read_excused_p (void);

/* Return true if a write that was excused may have reached ADDRESS.  */
bool zzan_damage_excused_p (uintptr_t address);

#endif /* ZZAN_ENTRY_CALL_ERRORS_H */
