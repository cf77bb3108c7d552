/* The `asm' statements in checked code.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_X86_64_INSTRUCTIONS_H
#define REZZAN_X86_64_INSTRUCTIONS_H

/* What the parts of a filter cost, in units of half an instruction.  */
const unsigned probe_cost = 2;		/* With a constant offset.  */
const unsigned computed_probe_cost = 4;	/* At `address | 3'.  */
const unsigned alignment_test_cost = 2;

/* The most probes in one statement, each of which may need a register.  */
const ptrdiff_t max_probes = 6;

/* The greatest offset from a base that a call of the slow path can describe.  */
const HOST_WIDE_INT max_described_offset = (1 << 23) - 1;

/* How many bytes of code may lie between a short jump and its target, and how
   many an instruction in an `asm' takes on average.  */
const unsigned short_jump_reach = 127;
const unsigned asm_instruction_bytes = 4;

/* Return a statement that jumps to LABEL if one of BYTES, which are memory
   references, is TAG.  If POINTER is not null, it first jumps there unless
   that is a multiple of ALIGN.  */
gasm *build_probes (tree pointer, unsigned align,
		    const std::vector<tree> &bytes, tree label);

/* Return a call of the runtime's slow path for the access at ADDRESS that
   the bits in ACCESS describe.  */
gasm *build_slow_path_call (tree address, unsigned access);

/* Likewise, but shorter, for an access at OFFSET from the SSA name BASE.  */
gasm *build_slow_path_call (tree base, HOST_WIDE_INT offset, unsigned access);

/* Return a statement that sets RESULT to `ADDRESS | 3', or to `ADDRESS & MASK'.
   GCC would keep ADDRESS itself in a further register, to share it with the access
   or the cold block.  */
gasm *build_probed_address (tree result, tree address);
gasm *build_masked_address (tree result, tree address, HOST_WIDE_INT mask);

/* Return a statement that sets RESULT, a word, to the key's REZZAN_SHARED_NONCE.  */
gasm *build_nonce (tree result);

/* Return a statement that jumps to LABEL if the word at NEXT and the one before
   lie in one page, and neither holds that NONCE.  It does not, and reads nothing,
   unless NEXT is a multiple of ALIGN.  */
gasm *build_nonce_test (tree next, unsigned align, tree nonce, tree label);

/* Return true if TEXT is that of an `asm' from build_probes.  */
bool probes_text_p (const char *text);

/* The bytes that a loop of stores fills in each turn, and the fewest for which it
   is much shorter than the stores themselves.  */
const unsigned fill_loop_step = 64;
const unsigned min_fill_loop = 192;

/* Return a statement that fills MEMORY, which ends at the pointer END and has a
   multiple of fill_loop_step bytes, with the vector CHUNK.  */
gasm *build_fill_loop (tree memory, tree end, tree chunk);

/* Return a statement that sets the SSA name RESULT to an address in the
   current function's code.  */
gasm *build_code_address (tree result);

/* Return one that sets RESULT to the address of the runtime's key.  */
gasm *build_key_address (tree result);

#endif /* REZZAN_X86_64_INSTRUCTIONS_H */
