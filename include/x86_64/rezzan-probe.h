/* The part of rezzan-abi.h that is particular to x86-64.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef REZZAN_PROBE_H
#define REZZAN_PROBE_H

/* A probe is `cmpb $TAG, MEMORY' behind this otherwise idle prefix, by
   which a signal handler knows it from the program's own code.  A comparison with
   the nonce has the prefix too, so that the sampler does not take it for an access.  */
#define REZZAN_PROBE_PREFIX 0x3e

/* An aligned block of this size can be read if one of its bytes can.  */
#define REZZAN_SAFE_READ 4096

/* When a probe finds TAG, compiled code calls the entry suspect_REGISTER, such
   as suspect_rbx, which changes only the flags.  The next instruction is there
   to describe the access, and its offset from the address in that register:

	cmp	$BRIEF, %al
	test	$BRIEF, %al		# With REZZAN_ACCESS_WORD.
	test	$OFFSET << 8 | ACCESS, %eax

   BRIEF is for a size of 1, 2, 4 or 8, and an offset of up to 31 times that.
   It is the sum of the size's logarithm, the bit for a write, and the shifted
   multiple.  */
#define REZZAN_BRIEF_SIZE_MASK 3
#define REZZAN_BRIEF_WRITE 4
#define REZZAN_BRIEF_SHIFT 3

/* The oldest objects have this instead, which takes twice the room:

	mov	%rax, -16(%rsp)
	lea	ADDRESS, %rax
	call	*suspect@GOTPCREL(%rip)
	test	$ACCESS, %al  */

#endif /* REZZAN_PROBE_H */
