/* Build `asm' statements.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "support/asm.h"

namespace {

/* Return a list whose one element is the string TEXT.  */

tree
string_list (const char *text)
{
  return build_tree_list (NULL_TREE, build_string (strlen (text) + 1, text));
}

/* Return OPERANDS in the form that GIMPLE has them in.  */

vec<tree, va_gc> *
operand_vector (const asm_operands &operands)
{
  vec<tree, va_gc> *result = NULL;
  for (const asm_operand &operand : operands)
    vec_safe_push (result, build_tree_list (string_list (operand.constraint),
					    operand.value));
  return result;
}

} // anonymous namespace

gasm *
build_asm (const std::string &text, const asm_operands &outputs,
	   const asm_operands &inputs, tree label)
{
  vec<tree, va_gc> *clobbers = NULL, *labels = NULL;
  vec_safe_push (clobbers, string_list ("cc"));
  if (label)
    vec_safe_push (labels, build_tree_list (NULL_TREE, label));

  gasm *stmt = gimple_build_asm_vec (text.c_str (), operand_vector (inputs),
				     operand_vector (outputs), clobbers, labels);
  for (const asm_operand &output : outputs)
    if (TREE_CODE (output.value) == SSA_NAME)
      SSA_NAME_DEF_STMT (output.value) = stmt;
  return stmt;
}

gasm *
build_volatile_asm (const std::string &text, const asm_operands &outputs,
		    const asm_operands &inputs, tree label)
{
  gasm *stmt = build_asm (text, outputs, inputs, label);
  gimple_asm_set_volatile (stmt, true);
  return stmt;
}
