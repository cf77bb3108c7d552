/* Call a function on another stack.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include <cet.h>

/* void zzan_call_on_stack (void *data, void (*function) (void *),
			    void *top);  */

	.text
	.globl	zzan_call_on_stack
	.hidden	zzan_call_on_stack
	.type	zzan_call_on_stack, @function
zzan_call_on_stack:
	.cfi_startproc
	push	%rbp
	.cfi_def_cfa_offset 16
	.cfi_offset %rbp, -16
	mov	%rsp, %rbp
	.cfi_def_cfa_register %rbp
	mov	%rdx, %rsp
	call	*%rsi
	leave
	.cfi_def_cfa %rsp, 8
	ret
	.cfi_endproc
	.size	zzan_call_on_stack, . - zzan_call_on_stack

	.section .note.GNU-stack, "", @progbits
