/* The slow path of a check.

   Compiled code comes here when a probe finds TAG or a pointer is
   misaligned, with the conventions in x86_64/rezzan-probe.h.  Most visits are
   harmless: the last bytes of an object, or data that happens to hold
   TAG.  Those are sent back after a look at the words concerned, with
   three registers saved.  The rest go to C, with all of them saved.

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

/* As ZZAN_SAFE_READ.  */
#define SAFE_READ 4096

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

/* Run INSTRUCTION, and return to the program if its load faults.  See
   base/probe.h.  */
	.macro	guarded instruction:vararg
.Lload\@:
	\instruction
	.pushsection zzan_fixups, "aR"
	.balign	4
	.long	.Lload\@ - ., .Lreturn - .
	.popsection
	.endm

/* Set ZF if the low half of the word at WORD is a token's.  */
	.macro	test_token word
	guarded	mov \word, %esi
	xor	zzan_key(%rip), %esi
	shr	$8, %esi
	.endm

	.text
	.p2align 6
	.globl	REZZAN_ABI_NAME (suspect)
	.type	REZZAN_ABI_NAME (suspect), @function
REZZAN_ABI_NAME (suspect):
	.cfi_startproc
	_CET_ENDBR
	sub	$8, %rsp		/* The caller's %rax.  */
	.cfi_adjust_cfa_offset 8
	.cfi_rel_offset %rax, 0
	save	%rcx
	save	%rdx
	save	%rsi

	/* Let %rcx be the last byte, and walk %rdx over the words.  */
	mov	32(%rsp), %rcx
	movzbl	1(%rcx), %ecx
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
	guarded	cmpb $REZZAN_TAG, -1(%rdx)
	jne	.Lreturn
	mov	32(%rsp), %rsi
	testb	$REZZAN_ACCESS_WORD, 1(%rsi)
	jnz	.Lreturn
	test	$SAFE_READ - 1, %edx
	jz	.Lpage_end
.Lnext_word:
	test_token (%rdx)
	jnz	.Lreturn
	guarded	movzbl (%rdx), %esi
	dec	%esi			/* No boundary counts as 8.  */
	and	$REZZAN_BOUNDARY_MASK, %esi
	and	$REZZAN_BOUNDARY_MASK, %ecx
	cmp	%esi, %ecx
	ja	.Ljudge

.Lreturn:
	.cfi_remember_state
	restore	%rsi
	restore	%rdx
	restore	%rcx
	restore	%rax
	ret
	.cfi_restore_state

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
	.cfi_rel_offset %rax, 24
	.cfi_rel_offset %rcx, 16
	je	.Lnext_word
	jmp	.Lreturn

.Ljudge:
	save	%rdi
	save	%r8
	save	%r9
	save	%r10
	save	%r11
	save	%rbx
	save	%rbp
	mov	%rsp, %rbp
	.cfi_def_cfa_register %rbp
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

3:	mov	88(%rbp), %rdx
	movzbl	1(%rdx), %edx
	mov	%edx, %esi
	and	$REZZAN_ACCESS_SIZE_MASK, %esi
	inc	%esi
	call	zzan_check_access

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
	restore	%rdi
	jmp	.Lreturn
	.cfi_endproc
	.size	REZZAN_ABI_NAME (suspect), . - REZZAN_ABI_NAME (suspect)

	.section .note.GNU-stack, "", @progbits
