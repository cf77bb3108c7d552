/* Return from a signal handler.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include <sys/syscall.h>
#include "rezzan-abi.h"

/* Unwinders know a signal frame by these very instructions, provided that no
   unwind information covers the byte before them, and GDB by the name.  */

__asm__ (".pushsection .text\n"
	 "nop\n"
	 ".globl __restore_rt\n"
	 ".hidden __restore_rt\n"
	 ".type __restore_rt, @function\n"
	 "__restore_rt:\n"
	 "movq $" REZZAN_STRING (SYS_rt_sigreturn) ", %rax\n"
	 "syscall\n"
	 ".size __restore_rt, . - __restore_rt\n"
	 ".popsection");
