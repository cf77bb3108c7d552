/* Learn from a faulting instruction what the kernel does not say.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_REPORT_X86_64_DECODE_H
#define ZZAN_REPORT_X86_64_DECODE_H

#include "report/trap.h"

/* If CONTEXT is at one of the plugin's probes, return its length, else 0.  */
size_t zzan_probe_length (const ucontext_t *context);

/* Store in OPERANDS the memory that the instruction at CONTEXT touches, as
   far as that is known, and return their number.  */
unsigned zzan_decode (const ucontext_t *context,
		      struct zzan_operand operands[2]);

#endif /* ZZAN_REPORT_X86_64_DECODE_H */
