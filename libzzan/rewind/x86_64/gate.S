/* The way from a diverted system call to C, and the checkpoint's registers.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include <cet.h>
#include <sys/syscall.h>

#define RED_ZONE 128
#define SYSCALL_LENGTH 2

	.macro	begin name
	.globl	\name
	.hidden	\name
	.type	\name, @function
\name:
	.endm

	.text

/* Act as `syscall' does, and go on at %rcx.  The registers that are pushed last
   form a struct zzan_syscall, for zzan_intercept or for the function at %r11.
   If that declines the call, go back to the instruction, which must then be as
   it was.  */

	begin	zzan_gate
	.cfi_startproc
	.cfi_def_cfa %rsp, 0
	.cfi_register %rip, %rcx
	_CET_ENDBR
	lea	zzan_intercept(%rip), %r11
	begin	zzan_gate_to
	_CET_ENDBR
	lea	-RED_ZONE(%rsp), %rsp
	.cfi_adjust_cfa_offset RED_ZONE
	push	%rcx
	.cfi_adjust_cfa_offset 8
	.cfi_rel_offset %rip, 0
	push	%rbp
	.cfi_adjust_cfa_offset 8
	.cfi_rel_offset %rbp, 0
	mov	%rsp, %rbp
	.cfi_def_cfa_register %rbp
	pushf
	push	%r9
	push	%r8
	push	%r10
	push	%rdx
	push	%rsi
	push	%rdi
	push	%rax
	mov	%rsp, %rdi
	and	$-16, %rsp
	cld
	call	*%r11
	test	%al, %al
	jnz	1f
	subq	$SYSCALL_LENGTH, 8(%rbp)
1:	lea	-64(%rbp), %rsp
	pop	%rax
	pop	%rdi
	pop	%rsi
	pop	%rdx
	pop	%r10
	pop	%r8
	pop	%r9
	popf
	pop	%rbp
	.cfi_def_cfa %rsp, RED_ZONE + 8
	.cfi_restore %rbp
	pop	%rcx
	.cfi_adjust_cfa_offset -8
	.cfi_register %rip, %rcx
	lea	RED_ZONE(%rsp), %rsp
	.cfi_adjust_cfa_offset -RED_ZONE
	jmp	*%rcx
	.cfi_endproc
	.size	zzan_gate, . - zzan_gate

	begin	zzan_return_from_signal
	mov	$SYS_rt_sigreturn, %eax
	syscall
	.size	zzan_return_from_signal, . - zzan_return_from_signal

/* Where the general registers are in a struct zzan_checkpoint.  */
#define GENERAL(n) (512 + 8 * (n))(%rdi)

	begin	zzan_save_checkpoint
	.cfi_startproc
	fxsave64 (%rdi)
	mov	%rbx, GENERAL (0)
	mov	%rbp, GENERAL (1)
	mov	%r12, GENERAL (2)
	mov	%r13, GENERAL (3)
	mov	%r14, GENERAL (4)
	mov	%r15, GENERAL (5)
	lea	8(%rsp), %rax
	mov	%rax, GENERAL (6)
	mov	(%rsp), %rax
	mov	%rax, GENERAL (7)
	pushf
	.cfi_adjust_cfa_offset 8
	popq	GENERAL (8)
	.cfi_adjust_cfa_offset -8
	xor	%eax, %eax
	ret
	.cfi_endproc
	.size	zzan_save_checkpoint, . - zzan_save_checkpoint

	begin	zzan_resume
	.cfi_startproc
	.cfi_undefined %rip
	fxrstor64 (%rdi)
	pushq	GENERAL (8)
	popf
	mov	GENERAL (0), %rbx
	mov	GENERAL (1), %rbp
	mov	GENERAL (2), %r12
	mov	GENERAL (3), %r13
	mov	GENERAL (4), %r14
	mov	GENERAL (5), %r15
	mov	GENERAL (6), %rsp
	mov	$1, %eax
	jmp	*GENERAL (7)
	.cfi_endproc
	.size	zzan_resume, . - zzan_resume

	.section .note.GNU-stack, "", @progbits
