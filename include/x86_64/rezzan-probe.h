/* The part of rezzan-abi.h that is particular to x86-64.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef REZZAN_PROBE_H
#define REZZAN_PROBE_H

/* A probe is `cmpb $TAG, MEMORY' behind this otherwise idle prefix, by
   which a signal handler knows it from the program's own code.  */
#define REZZAN_PROBE_PREFIX 0x3e

/* When a probe finds TAG, compiled code runs

	mov	%rax, -16(%rsp)
	lea	ADDRESS, %rax
	call	*suspect@GOTPCREL(%rip)
	test	$ACCESS, %al

   which changes only the flags.  The last instruction is there to carry
   ACCESS, the description of the access.  */

#endif /* REZZAN_PROBE_H */
