/* What the sampler needs of x86-64, besides its instructions.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef SAMPLER_X86_64_CPU_H
#define SAMPLER_X86_64_CPU_H

#include <ucontext.h>
#include <x86intrin.h>
#include "base/compiler.h"

#define SA_RESTORER 0x04000000
#define TRAP_FLAG 0x100

/* Where a signal handler returns to.  */
void __restore_rt (void) ZZAN_HIDDEN;

/* Return a count that grows with each cycle.  */

static inline uint64_t
cpu_cycles (void)
{
  return __rdtsc ();
}

/* Return true if the thread at CONTEXT traps after each instruction.  */

static inline bool
cpu_stepping_p (const ucontext_t *context)
{
  return context->uc_mcontext.gregs[REG_EFL] & TRAP_FLAG;
}

/* Have it do so, or not, according to ON.  */

static inline void
cpu_set_stepping (ucontext_t *context, bool on)
{
  greg_t *flags = &context->uc_mcontext.gregs[REG_EFL];
  *flags = on ? *flags | TRAP_FLAG : *flags & ~TRAP_FLAG;
}

#endif /* SAMPLER_X86_64_CPU_H */
