/* Build `asm' statements.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_SUPPORT_ASM_H
#define REZZAN_SUPPORT_ASM_H

struct asm_operand
{
  const char *constraint;
  tree value;
};

typedef std::vector<asm_operand> asm_operands;

/* Return an `asm' of TEXT that sets OUTPUTS, which are SSA names or memory, from
   INPUTS.  It may change the flags, and jump to LABEL.  */
gasm *build_asm (const std::string &text, const asm_operands &outputs,
		 const asm_operands &inputs, tree label = NULL_TREE);

/* Likewise, but GCC may neither delete nor merge it.  */
gasm *build_volatile_asm (const std::string &text, const asm_operands &outputs,
			  const asm_operands &inputs, tree label = NULL_TREE);

#endif /* REZZAN_SUPPORT_ASM_H */
