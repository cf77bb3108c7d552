/* The registers that glibc and the kernel save for a jump or a signal.

   A target's header defines zzan_context_pc, zzan_context_sp,
   zzan_context_jump, zzan_context_restart, zzan_context_general,
   zzan_context_vectors, ZZAN_BELOW_SP and zzan_jmp_buf_sp.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_BASE_CONTEXT_H
#define ZZAN_BASE_CONTEXT_H

#ifdef __x86_64__
# include "base/x86_64/context.h"
#endif

#endif /* ZZAN_BASE_CONTEXT_H */
