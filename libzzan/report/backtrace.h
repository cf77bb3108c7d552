/* Print stacks.  Only the thread that is reporting may.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_REPORT_BACKTRACE_H
#define ZZAN_REPORT_BACKTRACE_H

#include "report/location.h"

/* Print the COUNT frames in PCS, which were seen in EPOCH, and then an empty
   line.  */
void zzan_print_stack (const uintptr_t *pcs, size_t count, unsigned epoch);

/* Likewise for the stack that has the number TRACE.  */
void zzan_print_trace (uint32_t trace);

/* Print the SUMMARY line for ERROR, about SUBJECT or, if that is null, at the
   first of the COUNT frames in PCS, which are the current ones.  */
void zzan_print_summary (const char *error, const char *subject,
			 const uintptr_t *pcs, size_t count);

#endif /* ZZAN_REPORT_BACKTRACE_H */
