/* The x86-64 side of unwind/registers.h.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_UNWIND_X86_64_REGISTERS_H
#define ZZAN_UNWIND_X86_64_REGISTERS_H

#include <ucontext.h>
#include "base/compiler.h"

enum
{
  ZZAN_RBX = 3,
  ZZAN_FP = 6,
  ZZAN_SP = 7,
  ZZAN_PC = 16,
  ZZAN_REGISTERS
};

/* A call leaves the return address this far below the callee's CFA, and the
   stack pointer there.  */
#define ZZAN_RETURN_SLOT 8

/* A function that realigns its stack may make a copy of the top of its frame,
   which __builtin_dwarf_cfa then describes.  Return that builtin's value in
   such a function, given its frame pointer FP.  */

static inline uintptr_t
zzan_realigned_cfa (uintptr_t fp)
{
  return fp + 2 * sizeof fp;
}

/* Store in REGISTERS those that the calling function needs to be unwound,
   and return a bit for each.  */

static ALWAYS_INLINE uint32_t
zzan_read_registers (uintptr_t *registers)
{
  __asm__ volatile ("mov %%rbx, %0; mov %%rbp, %1; mov %%rsp, %2\n\t"
		    "lea 0(%%rip), %%rax; mov %%rax, %3"
		    : "=m" (registers[ZZAN_RBX]), "=m" (registers[ZZAN_FP]),
		      "=m" (registers[ZZAN_SP]), "=m" (registers[ZZAN_PC])
		    : : "rax");
  return 1 << ZZAN_RBX | 1 << ZZAN_FP | 1 << ZZAN_SP | 1 << ZZAN_PC;
}

/* Return the register that has NUMBER in CONTEXT.  */

static inline uintptr_t
zzan_context_register (const ucontext_t *context, unsigned number)
{
  static const uint8_t slots[ZZAN_REGISTERS] = {
    REG_RAX, REG_RDX, REG_RCX, REG_RBX, REG_RSI, REG_RDI, REG_RBP, REG_RSP,
    REG_R8, REG_R9, REG_R10, REG_R11, REG_R12, REG_R13, REG_R14, REG_R15,
    REG_RIP
  };
  return context->uc_mcontext.gregs[slots[number]];
}

#endif /* ZZAN_UNWIND_X86_64_REGISTERS_H */
