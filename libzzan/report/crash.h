/* Report a fault that no object explains.

   These end the process, unless the sanitizer is disabled.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_REPORT_CRASH_H
#define ZZAN_REPORT_CRASH_H

#include "report/trap.h"

/* TRAP came of running out of stack.  */
void zzan_report_exhaustion (const struct zzan_trap *trap);

/* TRAP had any other cause.  */
void zzan_report_crash (const struct zzan_trap *trap);

/* SIGNAL, which came of no access to memory, interrupted CONTEXT.  */
void zzan_report_signal (int signal, const ucontext_t *context);

#endif /* ZZAN_REPORT_CRASH_H */
