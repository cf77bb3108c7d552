/* Make the outcome of a comparison unset where its witness cannot follow it.

   That is where it is stored, passed, or computed with.  None of those is a use.
   So the runtime only tells the twin whether the witness is the leader's.  If
   not, the twin takes the opposite outcome, which from then on is copied, masked
   away or used like any unset bit.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "uninit/escapes.h"

namespace {

/* Return true if OPERAND may hold a sum from an earlier round of a loop.  */

bool
accumulator_p (tree operand)
{
  return TREE_CODE (operand) == SSA_NAME && is_a<gphi *> (SSA_NAME_DEF_STMT (operand));
}

/* Return true if the witness of an operand would be lost at STMT.  A witness
   does not go round a loop.  GCC's own functions may need to see a constant.  */

bool
escape_p (gimple *stmt)
{
  if (is_gimple_call (stmt))
    return (!gimple_call_internal_p (stmt)
	    && (!gimple_call_builtin_p (stmt) || gimple_vdef (stmt)));
  if (!is_gimple_assign (stmt) || gimple_assign_load_p (stmt))
    return false;
  tree result = gimple_assign_lhs (stmt);
  if (TREE_CODE (result) != SSA_NAME)
    return true;
  tree_code code = gimple_assign_rhs_code (stmt);
  if (!INTEGRAL_TYPE_P (TREE_TYPE (result)))
    return true;
  if (reversible_operand (stmt) || CONVERT_EXPR_CODE_P (code))
    return false;
  if (code == PLUS_EXPR || code == MINUS_EXPR)
    return (accumulator_p (gimple_assign_rhs1 (stmt))
	    || accumulator_p (gimple_assign_rhs2 (stmt)));
  return TREE_CODE_CLASS (code) != tcc_comparison;
}

/* Return a number for the operand INDEX of STMT.  An address would not do, as the
   optimizers may lead the twins to different copies of STMT.  */

tree
site_of (gimple *stmt, unsigned index)
{
  expanded_location place = expand_location (gimple_location (stmt));
  inchash::hash site (htab_hash_string (function_name (cfun)));
  site.add_int (place.line);
  site.add_int (place.column);
  site.add_int (index);
  return build_int_cstu (uint64_type_node, site.end ());
}

/* Replace the operand INDEX of STMT, which has WITNESS.  The mask keeps its range
   known.  */

void
infect (gimple *stmt, unsigned index, tree witness)
{
  tree value = gimple_op (stmt, index), type = TREE_TYPE (value);
  emitter out (gimple_location (stmt));
  tree answer = out.call (RUNTIME_INFECT, { witness, value, site_of (stmt, index) });
  tree bit = fold_build2 (BIT_AND_EXPR, uint64_type_node, answer,
			  build_one_cst (uint64_type_node));
  gimple_set_op (stmt, index, out.value (fold_build2 (BIT_XOR_EXPR, type, value,
						      fold_convert (type, bit))));
  out.insert_before (stmt);
  update_stmt (stmt);
}

} // anonymous namespace

void
infect_escapes (const std::vector<gimple *> &statements, comparisons &compared)
{
  for (gimple *stmt : statements)
    if (escape_p (stmt))
      for (unsigned i = 1; i < gimple_num_ops (stmt); i++)
	if (tree operand = gimple_op (stmt, i))
	  if (tree witness = compared.witness (operand))
	    infect (stmt, i, witness);
}
