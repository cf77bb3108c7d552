/* The x86-64 side of base/context.h.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_BASE_X86_64_CONTEXT_H
#define ZZAN_BASE_X86_64_CONTEXT_H

#include <errno.h>
#include <setjmp.h>
#include <signal.h>
#include <ucontext.h>
#include "base/compiler.h"

static inline uintptr_t
zzan_context_pc (const ucontext_t *context)
{
  return context->uc_mcontext.gregs[REG_RIP];
}

static inline uintptr_t
zzan_context_sp (const ucontext_t *context)
{
  return context->uc_mcontext.gregs[REG_RSP];
}

/* How many bytes below its stack pointer a function may use.  */
#define ZZAN_BELOW_SP 128

/* Return where CONTEXT has the general registers.  */

static inline struct zzan_range
zzan_context_general (const ucontext_t *context)
{
  const greg_t *registers = context->uc_mcontext.gregs;
  return (struct zzan_range) { (uintptr_t) registers,
			       (uintptr_t) &registers[REG_RIP] };
}

/* Likewise for the vector registers, if the kernel made CONTEXT.  It notes the
   size of an `xsave' area at the end of the older `fxsave' one.  */

static inline struct zzan_range
zzan_context_vectors (const ucontext_t *context)
{
  const struct _libc_fpstate *state = context->uc_mcontext.fpregs;
  if (!state)
    return (struct zzan_range) { 0, 0 };
  const struct _fpx_sw_bytes *note
    = (const struct _fpx_sw_bytes *) (state + 1) - 1;
  size_t size = (note->magic1 == FP_XSTATE_MAGIC1 ? note->xstate_size
		 : sizeof *state);
  return (struct zzan_range) { (uintptr_t) state, (uintptr_t) state + size };
}

/* Make CONTEXT resume at PC.  */

static inline void
zzan_context_jump (ucontext_t *context, uintptr_t pc)
{
  context->uc_mcontext.gregs[REG_RIP] = pc;
}

/* CONTEXT is just after the system call NUMBER.  If a signal has made that
   fail, have it made again.  */

static inline void
zzan_context_restart (ucontext_t *context, long number)
{
  const int syscall_length = 2;
  greg_t *registers = context->uc_mcontext.gregs;
  if (registers[REG_RAX] == -EINTR)
    {
      registers[REG_RAX] = number;
      registers[REG_RIP] -= syscall_length;
    }
}

/* Return the stack pointer in ENV.  glibc keeps it in the seventh word,
   XORed with the thread's pointer guard and rotated.  */

static inline uintptr_t
zzan_jmp_buf_sp (const struct __jmp_buf_tag *env)
{
  uintptr_t mangled = env->__jmpbuf[6], guard;
  __asm__ ("mov %%fs:0x30, %0" : "=r" (guard));
  return (mangled >> 17 | mangled << 47) ^ guard;
}

#endif /* ZZAN_BASE_X86_64_CONTEXT_H */
