/* The x86-64 side of rewind/machine.h.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_REWIND_X86_64_MACHINE_H
#define ZZAN_REWIND_X86_64_MACHINE_H

#pragma GCC target ("general-regs-only")

#include <asm/prctl.h>
#include <sys/syscall.h>

#include "base/compiler.h"

/* Between the highest executable and the heap.  */
#define ZZAN_REWIND_PLACE ((uintptr_t) 0x658000000000)

#define ZZAN_OLD_CALLS "rewind/x86_64/old-calls.def"

/* Return true if call NUMBER, which that file lists as a QUERY, is one with its
   first ARGUMENT.  */

static inline bool
zzan_old_query_p (long number, int argument)
{
  return (number == SYS_alarm ? argument == 0
	  : (argument == ARCH_GET_FS || argument == ARCH_GET_GS
	     || argument == ARCH_GET_CPUID));
}

/* The registers that a call preserves, and the floating-point mode.  */

struct zzan_checkpoint
{
  _Alignas (16) uint8_t floating[512];
  uint64_t general[9];
};

/* As setjmp and longjmp, for CHECKPOINT.  */
bool zzan_save_checkpoint (struct zzan_checkpoint *checkpoint)
  __attribute__ ((returns_twice));
void zzan_resume (const struct zzan_checkpoint *checkpoint)
  __attribute__ ((noreturn));

/* Where our signal handlers return to.  */
void zzan_return_from_signal (void);

/* Return true if return addresses are also kept where we cannot restore them.
   Otherwise the instruction does nothing.  */

static inline bool
zzan_shadow_stack_p (void)
{
  uintptr_t pointer = 0;
  __asm__ volatile ("rdsspq %0" : "+r" (pointer));
  return pointer != 0;
}

#endif /* ZZAN_REWIND_X86_64_MACHINE_H */
