/* The body of every ZZAN_FORWARDER.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include <cet.h>

/* The frame holds the psABI's register save area, then a va_list, then
   %rax.  */
#define VECTORS 48
#define LIST 176
#define SAVED_RAX 200
#define FRAME 208

/* Call the function in %r11 with a va_list of all the arguments that our
   caller got, and return its result in %r11.  Keep those arguments.  */

	.text
	.globl	zzan_forward
	.hidden	zzan_forward
	.type	zzan_forward, @function
zzan_forward:
	.cfi_startproc
	sub	$FRAME, %rsp
	.cfi_adjust_cfa_offset FRAME
	.set	.Lslot, 0
	.irp	register, rdi, rsi, rdx, rcx, r8, r9
	mov	%\register, .Lslot(%rsp)
	.set	.Lslot, .Lslot + 8
	.endr
	.irp	n, 0, 1, 2, 3, 4, 5, 6, 7
	movups	%xmm\n, VECTORS + 16 * \n(%rsp)
	.endr
	mov	%rax, SAVED_RAX(%rsp)

	movl	$0, LIST(%rsp)			/* gp_offset */
	movl	$VECTORS, LIST + 4(%rsp)	/* fp_offset */
	lea	FRAME + 16(%rsp), %rax
	mov	%rax, LIST + 8(%rsp)		/* overflow_arg_area */
	mov	%rsp, LIST + 16(%rsp)		/* reg_save_area */
	lea	LIST(%rsp), %rdi
	call	*%r11
	mov	%rax, %r11

	.set	.Lslot, 0
	.irp	register, rdi, rsi, rdx, rcx, r8, r9
	mov	.Lslot(%rsp), %\register
	.set	.Lslot, .Lslot + 8
	.endr
	.irp	n, 0, 1, 2, 3, 4, 5, 6, 7
	movups	VECTORS + 16 * \n(%rsp), %xmm\n
	.endr
	mov	SAVED_RAX(%rsp), %rax
	add	$FRAME, %rsp
	.cfi_adjust_cfa_offset -FRAME
	ret
	.cfi_endproc
	.size	zzan_forward, . - zzan_forward

	.section .note.GNU-stack, "", @progbits
