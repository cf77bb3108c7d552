/* The slow path of a check.

   Compiled code comes here when a probe finds TAG or a pointer is
   misaligned, with the conventions in x86_64/rezzan-probe.h.  Most visits are
   harmless: the last bytes of an object, or data that happens to hold
   TAG.  Those are sent back after a look at the words concerned, with
   five registers saved.  The rest go to C, with all of them saved.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include <cet.h>
#include <asm/errno.h>
#include <sys/syscall.h>
#include "rezzan-abi.h"

/* The x87, SSE, AVX, AVX-512 and APX state.  */
#define XSAVE_PARTS 0x800e7
#define XSAVE_SIZE 2688
#define XSAVE_HEADER 512

/* The opcode of `test' with %eax.  In that of `test' with %al, but not of
   `cmp', the bit REZZAN_ACCESS_WORD is set.  */
#define OPCODE_TEST_EAX 0xa9

/* The bits of the two bytes that are clear in either brief description of a
   single byte at offset 0.  */
#define NOT_A_BYTE ((0xff - REZZAN_BRIEF_WRITE) << 8 | (OPCODE_TEST_EAX & 1))

/* REZZAN_BRIEF_WRITE, shifted by this, is REZZAN_ACCESS_WRITE.  */
#define WRITE_SHIFT 4

	.macro	save register
	push	\register
	.cfi_adjust_cfa_offset 8
	.cfi_rel_offset \register, 0
	.endm

	.macro	restore register
	pop	\register
	.cfi_adjust_cfa_offset -8
	.cfi_restore \register
	.endm

/* Run INSTRUCTION, and go to RESUME if its load faults.  See base/probe.h.  */
	.macro	guarded resume, instruction:vararg
.Lload\@:
	\instruction
	.pushsection zzan_fixups, "aR"
	.balign	4
	.long	.Lload\@ - ., \resume - .
	.popsection
	.endm

/* Set ZF if the low half of the word at WORD is a token's.  This changes the
   32-bit register SPARE, and goes to RESUME on a fault.  */
	.macro	test_token word, spare=%esi, resume=.Lreturn
	guarded	\resume, mov \word, \spare
	xor	zzan_key(%rip), \spare
	shr	$8, \spare
	.endm

/* Return if the access is to the one byte at the register BASE, and neither its
   word nor the next is a token.  That settles most data that holds TAG, with just
   the register SPARE saved, whose low half is SPARE32.  */
	.macro	pass_byte base, spare, spare32
	save	\spare
	mov	8(%rsp), \spare
	testw	$NOT_A_BYTE, (\spare)
	jnz	.Ldoubt\@
	mov	\base, \spare
	and	$-REZZAN_WORD, \spare
	test_token (\spare), \spare32, .Ldoubt\@
	jz	.Ldoubt\@
	lea	REZZAN_WORD(\base), \spare
	and	$-REZZAN_WORD, \spare
	test	$REZZAN_SAFE_READ - 1, \spare32
	jz	.Ldoubt\@
	test_token (\spare), \spare32, .Ldoubt\@
	jz	.Ldoubt\@
	.cfi_remember_state
	restore	\spare
	ret
	.cfi_restore_state
.Ldoubt\@:
	.endm

/* Start the entry NAME.  */
	.macro	entry name
	.globl	\name
	.type	\name, @function
\name:
	.cfi_startproc
	_CET_ENDBR
	.endm

	.macro	save_the_rest
	save	%rcx
	save	%rdx
	save	%rsi
	save	%rdi
	.endm

	.text
	entry	REZZAN_ABI_NAME (suspect)
	sub	$8, %rsp		/* The caller's %rax.  */
	.cfi_adjust_cfa_offset 8
	.cfi_rel_offset %rax, 0
	save_the_rest
	mov	40(%rsp), %rsi
	movzbl	1(%rsi), %edi
	jmp	.Lexamine
	.cfi_endproc
	.size	REZZAN_ABI_NAME (suspect), . - REZZAN_ABI_NAME (suspect)

#define ENTRY_FOR(register) REZZAN_ABI_NAME (suspect_)\register

	.irp	register, rax, rcx, rdx, rbx, rsp, rbp, rsi, rdi, \
			  r8, r9, r10, r11, r12, r13, r14, r15
	.p2align 5
	entry	ENTRY_FOR (register)
	.ifc	\register, rsp
	save	%rax
	lea	16(%rsp), %rax
	.else
	.ifc	\register, rax
	pass_byte %rax, %rcx, %ecx
	restore	%rcx
	save	%rax
	.else
	pass_byte %\register, %rax, %eax
	mov	%\register, %rax
	.endif
	.endif
	jmp	slow_path
	.cfi_endproc
	.size	ENTRY_FOR (register), . - ENTRY_FOR (register)
	.endr

/* The rest of those entries, with the base of the address in %rax.  */

	.p2align 6
	.type	slow_path, @function
slow_path:
	.cfi_startproc
	.cfi_adjust_cfa_offset 8
	.cfi_rel_offset %rax, 0
	save_the_rest

	/* Add the offset to %rax, and let %edi describe the access.  */
	mov	40(%rsp), %rsi
	movzbl	(%rsi), %edi
	cmp	$OPCODE_TEST_EAX, %edi
	je	.Lin_full
	and	$REZZAN_ACCESS_WORD, %edi
	movzbl	1(%rsi), %edx
	mov	%edx, %esi
	mov	%edx, %ecx
	and	$REZZAN_BRIEF_SIZE_MASK, %ecx
	shr	$REZZAN_BRIEF_SHIFT, %edx
	shl	%cl, %edx
	add	%rdx, %rax
	and	$REZZAN_BRIEF_WRITE, %esi
	shl	$WRITE_SHIFT, %esi
	bts	%ecx, %esi		/* Add the size.  */
	lea	-1(%rdi, %rsi), %edi

	/* Let %rcx be the last byte, and walk %rdx over the words.  */
.Lexamine:
	mov	%edi, %ecx
	and	$REZZAN_ACCESS_SIZE_MASK, %ecx
	add	%rax, %rcx
	mov	%rax, %rdx
	and	$-REZZAN_WORD, %rdx

1:	test_token (%rdx)
	jz	.Ljudge
	add	$REZZAN_WORD, %rdx
	cmp	%rcx, %rdx
	jbe	1b

	/* No token, but the last byte may be padding.  */
	guarded	.Lreturn, cmpb $REZZAN_TAG, -1(%rdx)
	jne	.Lreturn
	test	$REZZAN_ACCESS_WORD, %dil
	jnz	.Lreturn
	test	$REZZAN_SAFE_READ - 1, %edx
	jz	.Lpage_end
.Lnext_word:
	test_token (%rdx)
	jnz	.Lreturn
	guarded	.Lreturn, movzbl (%rdx), %esi
	dec	%esi			/* No boundary counts as 8.  */
	and	$REZZAN_BOUNDARY_MASK, %esi
	and	$REZZAN_BOUNDARY_MASK, %ecx
	cmp	%esi, %ecx
	ja	.Ljudge

.Lreturn:
	.cfi_remember_state
	restore	%rdi
	restore	%rsi
	restore	%rdx
	restore	%rcx
	restore	%rax
	ret
	.cfi_restore_state

.Lin_full:
	movzbl	1(%rsi), %edi
	movslq	1(%rsi), %rdx
	sar	$8, %rdx
	add	%rdx, %rax
	jmp	.Lexamine

	/* The next word is on another page.  Ask the kernel whether that can
	   be read, as zzan_readable_p does.  */
.Lpage_end:
	save	%rax
	save	%rcx
	save	%rdi
	save	%r10
	save	%r11
	mov	$SYS_rt_sigprocmask, %eax
	mov	$-1, %edi
	mov	%rdx, %rsi
	xor	%edx, %edx
	mov	$8, %r10d
	syscall
	mov	%rsi, %rdx
	cmp	$-EINVAL, %eax
	restore	%r11
	restore	%r10
	restore	%rdi
	restore	%rcx
	restore	%rax
	.cfi_rel_offset %rax, 32
	.cfi_rel_offset %rcx, 24
	.cfi_rel_offset %rdi, 0
	je	.Lnext_word
	jmp	.Lreturn

.Ljudge:
	save	%r8
	save	%r9
	save	%r10
	save	%r11
	save	%rbx
	save	%rbp
	mov	%rsp, %rbp
	.cfi_def_cfa_register %rbp
	mov	%edi, %esi
	mov	%rax, %rdi
	sub	$XSAVE_SIZE, %rsp
	and	$-64, %rsp

	movzbl	zzan_have_avx(%rip), %ebx
	test	%ebx, %ebx
	jnz	2f
	fxsave	(%rsp)
	jmp	3f
2:	xor	%edx, %edx
	.irp	offset, 0, 8, 16, 24, 32, 40, 48, 56
	mov	%rdx, XSAVE_HEADER + \offset(%rsp)
	.endr
	mov	$XSAVE_PARTS, %eax
	xsave	(%rsp)

3:	mov	%esi, %edx
	and	$REZZAN_ACCESS_SIZE_MASK, %esi
	inc	%esi
	call	zzan_check_suspect

	test	%ebx, %ebx
	jnz	4f
	fxrstor	(%rsp)
	jmp	5f
4:	mov	$XSAVE_PARTS, %eax
	xor	%edx, %edx
	xrstor	(%rsp)

5:	mov	%rbp, %rsp
	.cfi_def_cfa_register %rsp
	restore	%rbp
	restore	%rbx
	restore	%r11
	restore	%r10
	restore	%r9
	restore	%r8
	jmp	.Lreturn
	.cfi_endproc
	.size	slow_path, . - slow_path

	.section .note.GNU-stack, "", @progbits
