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

/* Return a statement that jumps to LABEL if one of BYTES, which are memory
   references, is TAG.  If POINTER is not null, it first jumps there unless
   that is a multiple of ALIGN.  */
gasm *build_probes (tree pointer, unsigned align,
		    const std::vector<tree> &bytes, tree label);

/* Return a call of the runtime's slow path for the access at ADDRESS that
   the bits in ACCESS describe.  */
gasm *build_slow_path_call (tree address, unsigned access);

/* Return a statement that sets the SSA name RESULT to an address in the
   current function's code.  */
gasm *build_code_address (tree result);

/* Return one that sets RESULT to the address of the runtime's key.  */
gasm *build_key_address (tree result);

#endif /* REZZAN_X86_64_INSTRUCTIONS_H */
