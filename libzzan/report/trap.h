/* What the processor says of a fault.  The target's folder implements this.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_REPORT_TRAP_H
#define ZZAN_REPORT_TRAP_H

#include <ucontext.h>
#include "base/fault.h"

struct zzan_trap
{
  const char *error;		/* Its name in a report.  */
  const ucontext_t *context;
  struct zzan_operand access;
  bool located;			/* ACCESS is known; else its address is pc.  */
  bool denied;			/* Its page forbids the load or store.  */
  const char *hint;		/* Or null.  */
};

/* Describe in *TRAP the fault that raised SIGNAL at CONTEXT.  */
void zzan_read_trap (int signal, const ucontext_t *context,
		     struct zzan_trap *trap);

/* If CONTEXT is at a probe in compiled code, make it go on as if that had
   found no TAG, and return true.  */
bool zzan_skip_probe (ucontext_t *context);

#endif /* ZZAN_REPORT_TRAP_H */
