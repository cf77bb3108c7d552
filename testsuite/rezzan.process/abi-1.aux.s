# Version 1 of the ABI, as release 0.1.0 compiled this with -O1 -fPIC.  It
# must never be made again: users still have such objects.
#
#   char *use (char *);
#   char released_global[10];
#   __thread char released_own[10];
#   int released_read (const char *p, long i) { return p[i]; }
#   int released_local (long i) { char local[10]; return use (local)[i]; }
#   int released_alloca (long i) { return use (__builtin_alloca (use (0) ? 20 : 10))[i]; }
#   int released_scope (long i) { char *p; { char inner[1000]; p = use (inner); if (i < 10) return p[i]; } return p[i]; }
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

	.file	"released.c"
	.set .Lrezzan_plugin, 1
	.text
	.globl	released_read
	.type	released_read, @function
released_read:
.LFB0:
	.cfi_startproc
	addq	%rsi, %rdi
	movq	%rdi, %rax
	orq	$3, %rax
#APP
# 5 "released.c" 1
	.byte 0x3e; cmpb $0xf7, (%rax)
	je .L2
# 0 "" 2
#NO_APP
	jmp	.L3
.L2:
#APP
# 5 "released.c" 1
	movq %rax, -16(%rsp)
	leaq (%rdi), %rax
	call *__rezzan_v1_suspect@GOTPCREL(%rip)
	testb $0, %al
# 0 "" 2
#NO_APP
.L3:
	movsbl	(%rdi), %eax
	ret
	.cfi_endproc
.LFE0:
	.size	released_read, .-released_read
	.globl	released_local
	.type	released_local, @function
released_local:
.LFB1:
	.cfi_startproc
	pushq	%rbx
	.cfi_def_cfa_offset 16
	.cfi_offset 3, -16
	subq	$96, %rsp
	.cfi_def_cfa_offset 112
	movq	%rdi, %rbx
#APP
# 6 "released.c" 1
	movq __rezzan_v1_key@GOTPCREL(%rip), %rax
# 0 "" 2
#NO_APP
	movq	(%rax), %rdx
	movq	%rsp, %rax
	salq	$29, %rax
	movabsq	$72057589742960640, %rcx
	andq	%rcx, %rax
	xorq	%rdx, %rax
	addq	$40, %rax
	movq	%rax, %xmm0
	punpcklqdq	%xmm0, %xmm0
	leaq	.Lrezzan_frame0(%rip), %rdx
	xorq	%rdx, %rax
	movq	%rax, (%rsp)
#APP
# 6 "released.c" 1
	leaq -1(%rip), %rax
# 0 "" 2
#NO_APP
	salq	$32, %rax
	xorq	104(%rsp), %rax
	movq	%rax, 8(%rsp)
	movaps	%xmm0, 16(%rsp)
	movaps	%xmm0, 32(%rsp)
	movaps	%xmm0, 64(%rsp)
	movaps	%xmm0, 80(%rsp)
	movb	$42, 64(%rsp)
	movb	$-9, 59(%rsp)
	movb	$-9, 63(%rsp)
	leaq	48(%rsp), %rdi
	call	use@PLT
	addq	%rbx, %rax
	movq	%rax, %rdx
	orq	$3, %rdx
#APP
# 6 "released.c" 1
	.byte 0x3e; cmpb $0xf7, (%rdx)
	je .L6
# 0 "" 2
#NO_APP
	jmp	.L7
.L6:
#APP
# 6 "released.c" 1
	movq %rax, -16(%rsp)
	leaq (%rax), %rax
	call *__rezzan_v1_suspect@GOTPCREL(%rip)
	testb $0, %al
# 0 "" 2
#NO_APP
.L7:
	movsbl	(%rax), %eax
	pxor	%xmm0, %xmm0
	movaps	%xmm0, (%rsp)
	movaps	%xmm0, 16(%rsp)
	movaps	%xmm0, 32(%rsp)
	movaps	%xmm0, 48(%rsp)
	movaps	%xmm0, 64(%rsp)
	movaps	%xmm0, 80(%rsp)
	addq	$96, %rsp
	.cfi_def_cfa_offset 16
	popq	%rbx
	.cfi_restore 3
	.cfi_def_cfa_offset 8
	ret
	.cfi_endproc
.LFE1:
	.size	released_local, .-released_local
	.globl	released_alloca
	.type	released_alloca, @function
released_alloca:
.LFB2:
	.cfi_startproc
	pushq	%rbp
	.cfi_def_cfa_offset 16
	.cfi_offset 6, -16
	movq	%rsp, %rbp
	.cfi_def_cfa_register 6
	pushq	%r13
	pushq	%r12
	pushq	%rbx
	subq	$8, %rsp
	.cfi_offset 13, -24
	.cfi_offset 12, -32
	.cfi_offset 3, -40
	movq	%rdi, %r13
	movq	%rsp, %r12
	movl	$0, %edi
	call	use@PLT
	cmpq	$1, %rax
	sbbq	%rsi, %rsi
	andq	$-10, %rsi
	addq	$20, %rsi
	leaq	135(%rsi), %rax
	andq	$-16, %rax
	subq	%rax, %rsp
	leaq	15(%rsp), %rbx
	andq	$-16, %rbx
	addq	$48, %rbx
#APP
# 7 "released.c" 1
	leaq -1(%rip), %rdx
# 0 "" 2
#NO_APP
	salq	$32, %rdx
	xorq	8(%rbp), %rdx
	movq	%rbx, %rdi
	call	__rezzan_v1_guard_alloca@PLT
	movq	%rbx, %rdi
	call	use@PLT
	addq	%r13, %rax
	movq	%rax, %rdx
	orq	$3, %rdx
#APP
# 7 "released.c" 1
	.byte 0x3e; cmpb $0xf7, (%rdx)
	je .L12
# 0 "" 2
#NO_APP
	jmp	.L13
.L12:
#APP
# 7 "released.c" 1
	movq %rax, -16(%rsp)
	leaq (%rax), %rax
	call *__rezzan_v1_suspect@GOTPCREL(%rip)
	testb $0, %al
# 0 "" 2
#NO_APP
.L13:
	movsbl	(%rax), %ebx
	movq	%r12, %rsi
	movq	%rsp, %rdi
	call	__rezzan_v1_release_stack@PLT
	movl	%ebx, %eax
	leaq	-24(%rbp), %rsp
	popq	%rbx
	.cfi_restore 3
	popq	%r12
	.cfi_restore 12
	popq	%r13
	.cfi_restore 13
	popq	%rbp
	.cfi_restore 6
	.cfi_def_cfa 7, 8
	ret
	.cfi_endproc
.LFE2:
	.size	released_alloca, .-released_alloca
	.globl	released_scope
	.type	released_scope, @function
released_scope:
.LFB3:
	.cfi_startproc
	pushq	%rbp
	.cfi_def_cfa_offset 16
	.cfi_offset 6, -16
	pushq	%rbx
	.cfi_def_cfa_offset 24
	.cfi_offset 3, -24
	subq	$1192, %rsp
	.cfi_def_cfa_offset 1216
	movq	%rdi, %rbx
#APP
# 8 "released.c" 1
	movq __rezzan_v1_key@GOTPCREL(%rip), %rax
# 0 "" 2
#NO_APP
	movq	(%rax), %rdx
	movq	%rsp, %rax
	salq	$29, %rax
	movabsq	$72057589742960640, %rcx
	andq	%rcx, %rax
	xorq	%rdx, %rax
	addq	$40, %rax
	movq	%rax, %xmm0
	punpcklqdq	%xmm0, %xmm0
	leaq	.Lrezzan_frame1(%rip), %rdx
	xorq	%rax, %rdx
	movq	%rdx, (%rsp)
#APP
# 8 "released.c" 1
	leaq -1(%rip), %rdx
# 0 "" 2
#NO_APP
	salq	$32, %rdx
	xorq	1208(%rsp), %rdx
	movq	%rdx, 8(%rsp)
	movaps	%xmm0, 16(%rsp)
	movaps	%xmm0, 32(%rsp)
	movq	%rax, 1048(%rsp)
	movaps	%xmm0, 1056(%rsp)
	movaps	%xmm0, 1072(%rsp)
	movaps	%xmm0, 1088(%rsp)
	movaps	%xmm0, 1104(%rsp)
	movaps	%xmm0, 1120(%rsp)
	movaps	%xmm0, 1136(%rsp)
	movaps	%xmm0, 1152(%rsp)
	movaps	%xmm0, 1168(%rsp)
	leaq	48(%rsp), %rdi
	call	use@PLT
	movq	%rax, %rbp
	cmpq	$9, %rbx
	jle	.L26
	leaq	48(%rsp), %rdi
	movl	$1000, %esi
	call	__rezzan_v1_leave_scope@PLT
	addq	%rbx, %rbp
	movq	%rbp, %rax
	orq	$3, %rax
#APP
# 8 "released.c" 1
	.byte 0x3e; cmpb $0xf7, (%rax)
	je .L21
# 0 "" 2
#NO_APP
	jmp	.L23
.L26:
	addq	%rbx, %rbp
	movq	%rbp, %rax
	orq	$3, %rax
#APP
# 8 "released.c" 1
	.byte 0x3e; cmpb $0xf7, (%rax)
	je .L19
# 0 "" 2
#NO_APP
	jmp	.L22
.L19:
#APP
# 8 "released.c" 1
	movq %rax, -16(%rsp)
	leaq 0(%rbp), %rax
	call *__rezzan_v1_suspect@GOTPCREL(%rip)
	testb $0, %al
# 0 "" 2
#NO_APP
.L22:
	movsbl	0(%rbp), %ebx
	jmp	.L20
.L21:
#APP
# 8 "released.c" 1
	movq %rax, -16(%rsp)
	leaq 0(%rbp), %rax
	call *__rezzan_v1_suspect@GOTPCREL(%rip)
	testb $0, %al
# 0 "" 2
#NO_APP
.L23:
	movsbl	0(%rbp), %ebx
.L20:
	pxor	%xmm1, %xmm1
	movaps	%xmm1, (%rsp)
	leaq	48(%rsp), %rdi
	movl	$1000, %esi
	call	__rezzan_v1_enter_scope@PLT
	pxor	%xmm1, %xmm1
	movaps	%xmm1, 16(%rsp)
	movaps	%xmm1, 32(%rsp)
	movaps	%xmm1, 1040(%rsp)
	movaps	%xmm1, 1056(%rsp)
	movaps	%xmm1, 1072(%rsp)
	movaps	%xmm1, 1088(%rsp)
	movaps	%xmm1, 1104(%rsp)
	movaps	%xmm1, 1120(%rsp)
	movaps	%xmm1, 1136(%rsp)
	movaps	%xmm1, 1152(%rsp)
	movaps	%xmm1, 1168(%rsp)
	movl	%ebx, %eax
	addq	$1192, %rsp
	.cfi_def_cfa_offset 24
	popq	%rbx
	.cfi_restore 3
	.cfi_def_cfa_offset 16
	popq	%rbp
	.cfi_restore 6
	.cfi_def_cfa_offset 8
	ret
	.cfi_endproc
.LFE3:
	.size	released_scope, .-released_scope
	.section	.rodata
	.align 4
	.type	.Lrezzan_frame1, @object
	.size	.Lrezzan_frame1, 45
.Lrezzan_frame1:
	.string	"nazz\240\004"
	.string	""
	.string	"\001"
	.string	""
	.string	""
	.string	"0"
	.string	""
	.string	""
	.string	"\350\003"
	.string	""
	.string	"\b"
	.string	""
	.string	""
	.string	"released_scope"
	.string	"inner"
	.align 4
	.type	.Lrezzan_frame0, @object
	.size	.Lrezzan_frame0, 45
.Lrezzan_frame0:
	.string	"nazz`"
	.string	""
	.string	""
	.string	"\001"
	.string	""
	.string	""
	.string	"0"
	.string	""
	.string	""
	.string	"\n"
	.string	""
	.string	""
	.string	"\006"
	.string	""
	.string	""
	.string	"released_local"
	.string	"local"
	.globl	released_own
	.section	.tbss.rezzan.compact,"awT",@nobits
	.balign 32
	.zero 32
	.align 8
	.type	released_own, @object
	.size	released_own, 10
released_own:
	.zero	10
	.pushsection rezzan_names, "a"
.Lrezzan_text0:
	.string	"released_own"
	.string	"released.c:4:15"
	.popsection
.Lrezzan_end0:
	.zero 54
	.pushsection rezzan_globals, "aR?"
	.balign 8
	.quad .Lrezzan_end0@dtpoff - 10
	.quad 10
	.long .Lrezzan_text0 - .
	.short 33, 54
	.popsection
	.globl	released_global
	.section	.bss.rezzan.compact,"aw",@nobits
	.balign 32
	.zero 32
	.align 8
	.type	released_global, @object
	.size	released_global, 10
released_global:
	.zero	10
	.pushsection rezzan_names, "a"
.Lrezzan_text1:
	.string	"released_global"
	.string	"released.c:3:6"
	.popsection
.Lrezzan_end1:
	.zero 54
	.pushsection rezzan_globals, "aR?"
	.balign 8
	.quad .Lrezzan_end1 - . - 10
	.quad 10
	.long .Lrezzan_text1 - .
	.short 32, 54
	.popsection
	.att_syntax
	.section .text.__rezzan_v1_module, "axG", @progbits, __rezzan_v1_module, comdat
.Lrezzan_load:
	endbr64
	.hidden __start_rezzan_globals
	lea __start_rezzan_globals(%rip), %rdi
	.hidden __stop_rezzan_globals
	lea __stop_rezzan_globals(%rip), %rsi
	.hidden __start_rezzan_units
	lea __start_rezzan_units(%rip), %rdx
	.hidden __stop_rezzan_units
	lea __stop_rezzan_units(%rip), %rcx
	jmp *__rezzan_v1_load@GOTPCREL(%rip)
.Lrezzan_unload:
	endbr64
	.hidden __start_rezzan_units
	lea __start_rezzan_units(%rip), %rdi
	jmp *__rezzan_v1_unload@GOTPCREL(%rip)
	.section .init_array.00001, "awG", @init_array, __rezzan_v1_module, comdat
	.balign 8
	.quad .Lrezzan_load
	.section .fini_array.00001, "awG", @fini_array, __rezzan_v1_module, comdat
	.balign 8
	.quad .Lrezzan_unload
	.section rezzan_globals, "aRG", @progbits, __rezzan_v1_module, comdat
	.balign 8
	.zero 24
	.section rezzan_units, "aR"
	.byte 1
	.section	.note.GNU-stack,"",@progbits
