/* Find the values on which the outcome of a comparison rests.

   `x == 42' is false in both twins for nearly any unset X, so a branch uses the
   operands and not the outcome.  But a comparison is no use if its outcome is
   only kept.  So an outcome has a witness, a word made from the operands, that
   goes with it through variables and out of a function, and is used when the
   outcome is.  Where the witness cannot follow, escapes.cc takes over.

   Some other results have witnesses too, as they are often the same for a value
   and its complement: a quotient, a count of bits or a flag of overflow, say.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "support/declarations.h"
#include "support/walk.h"
#include "uninit/comparisons.h"
#include "uninit/library.h"
#include "uninit/words.h"

namespace {

/* How many statements an outcome is followed back.  */
const unsigned max_depth = 12;

tree returned_witness_decl;

const ggc_root_tab roots[] = {
  { &returned_witness_decl, 1, sizeof (tree), gt_ggc_mx_tree_node,
    gt_pch_nx_tree_node },
  LAST_GGC_ROOT_TAB
};

/* Return the variable in which a function leaves the witness of its result.
   Each module has one.  Threads may race for it, but they have no twins.  */

tree
returned_witness ()
{
  tree &decl = returned_witness_decl;
  if (decl && varpool_node::get (decl))
    return decl;
  decl = build_decl (BUILTINS_LOCATION, VAR_DECL,
		     get_identifier (REZZAN_ABI_STRING (witness)), uint64_type_node);
  SET_DECL_ASSEMBLER_NAME (decl, DECL_NAME (decl));
  TREE_STATIC (decl) = TREE_PUBLIC (decl) = TREE_USED (decl) = 1;
  DECL_ARTIFICIAL (decl) = DECL_IGNORED_P (decl) = DECL_NONALIASED (decl) = 1;
  DECL_VISIBILITY (decl) = VISIBILITY_HIDDEN;
  DECL_VISIBILITY_SPECIFIED (decl) = 1;
  make_decl_one_only (decl, DECL_NAME (decl));
  varpool_node::add (decl);
  return decl;
}

/* Return true if a function that returns TYPE may be a predicate.  */

bool
truth_type_p (tree type)
{
  return (INTEGRAL_TYPE_P (type)
	  && TYPE_PRECISION (type) <= TYPE_PRECISION (integer_type_node));
}

/* Return true if VALUE, but for conversions, is the result of arithmetic, in
   which an unset bit may have spread without showing.  */

bool
arithmetic_p (tree value)
{
  gimple *def = TREE_CODE (value) == SSA_NAME ? SSA_NAME_DEF_STMT (value) : NULL;
  if (!def || !is_gimple_assign (def))
    return false;
  if (gimple_assign_cast_p (def))
    return arithmetic_p (gimple_assign_rhs1 (def));
  tree_code code = gimple_assign_rhs_code (def);
  return (code == PLUS_EXPR || code == MINUS_EXPR || code == MULT_EXPR
	  || code == TRUNC_DIV_EXPR || code == TRUNC_MOD_EXPR);
}

/* Return how many low bits of VALUE do not matter to its comparison by CODE with
   BOUND, if that is what GCC makes of a mask: `x & 0x80' may have become
   `(signed char) x < 0', and `x & ~7u' have become `x > 7'.  */

unsigned
masked_bits (tree_code code, tree value, tree bound)
{
  tree type = TREE_TYPE (value);
  if (!INTEGRAL_TYPE_P (type) || TREE_CODE (bound) != INTEGER_CST
      || code == EQ_EXPR || code == NE_EXPR || arithmetic_p (value))
    return 0;
  wide_int least_above = wi::to_wide (bound) + int (code == LE_EXPR || code == GT_EXPR);
  if (TYPE_UNSIGNED (type))
    return MAX (wi::exact_log2 (least_above), 0);
  return least_above == 0 ? TYPE_PRECISION (type) - 1 : 0;
}

/* Return the values, computed by OUT, that decide `FIRST CODE SECOND'.  */

std::vector<tree>
deciding_values (emitter &out, tree_code code, tree first, tree second)
{
  if (unsigned bits = masked_bits (code, first, second))
    return { out.value (fold_build2 (RSHIFT_EXPR, TREE_TYPE (first), first,
				     size_int (bits))) };
  return { first, second };
}

/* Return the value that LOAD gets from a store just before it, or null.  */

tree
stored_value (gimple *load)
{
  tree ref = gimple_assign_rhs1 (load), memory = gimple_vuse (load);
  ao_ref place;
  ao_ref_init (&place, ref);
  place.volatile_p = false;
  for (unsigned i = 0; i < max_depth && memory && TREE_CODE (memory) == SSA_NAME; i++)
    {
      gimple *def = SSA_NAME_DEF_STMT (memory);
      if (gimple_assign_single_p (def)
	  && operand_equal_p (gimple_assign_lhs (def), ref, OEP_MATCH_SIDE_EFFECTS))
	return gimple_assign_rhs1 (def);
      if (!gimple_has_mem_ops (def) || stmt_may_clobber_ref_p_1 (def, &place, false))
	break;
      memory = gimple_vuse (def);
    }
  return NULL_TREE;
}

/* Return a witness, computed by OUT, for both FIRST and SECOND.  Any of the three
   may be null.  */

tree
combine (emitter &out, tree first, tree second)
{
  return first && second ? mix_words (out, first, second) : first ? first : second;
}

/* Return a witness, computed by OUT, that is made from VALUE; or null if that is
   a constant.  The offset keeps it from being 0.  */

tree
witness_from (emitter &out, tree value)
{
  tree result = NULL_TREE;
  if (TREE_CODE (value) == SSA_NAME)
    for (tree word : split_into_words (out, value))
      result = combine (out, result, word);
  tree offset = build_int_cstu (uint64_type_node, 0x3c6ef372fe94f82b);
  return (result ? out.value (fold_build2 (PLUS_EXPR, uint64_type_node, result, offset))
	  : NULL_TREE);
}

/* Return true if the result of STMT rests on all of its first operand, and yet
   may be the same for the complement of that.  A remainder by an even number is
   not, and a division by a power of 2 is a shift.  */

bool
blurring_p (gassign *stmt)
{
  tree divisor = gimple_assign_rhs2 (stmt);
  switch (gimple_assign_rhs_code (stmt))
    {
    case FIX_TRUNC_EXPR:
      return true;

    case TRUNC_DIV_EXPR:
      return TREE_CODE (divisor) == INTEGER_CST && !integer_pow2p (divisor);

    case TRUNC_MOD_EXPR:
      return TREE_CODE (divisor) == INTEGER_CST && (TREE_INT_CST_LOW (divisor) & 1);

    default:
      return false;
    }
}

/* Return the checked arithmetic whose overflow flag STMT reads, or null.  */

gimple *
overflowing_call (gassign *stmt)
{
  if (gimple_assign_rhs_code (stmt) != IMAGPART_EXPR)
    return NULL;
  tree pair = TREE_OPERAND (gimple_assign_rhs1 (stmt), 0);
  gimple *call = TREE_CODE (pair) == SSA_NAME ? SSA_NAME_DEF_STMT (pair) : NULL;
  return (call && (gimple_call_internal_p (call, IFN_ADD_OVERFLOW)
		   || gimple_call_internal_p (call, IFN_SUB_OVERFLOW)
		   || gimple_call_internal_p (call, IFN_MUL_OVERFLOW))
	  && !stmt_references_abnormal_ssa_name (call) ? call : NULL);
}

/* Return true if CALL counts the bits of its argument.  */

bool
counts_bits_p (gcall *call)
{
  if (!gimple_call_builtin_p (call, BUILT_IN_NORMAL))
    return false;
  const char *name = source_name (gimple_call_fndecl (call));
  return startswith (name, "__builtin_popcount") || startswith (name, "__builtin_parity");
}

} // anonymous namespace

tree
reversible_operand (gimple *stmt)
{
  if (!is_gimple_assign (stmt))
    return NULL_TREE;
  tree operand = gimple_assign_rhs1 (stmt);
  tree to = TREE_TYPE (gimple_assign_lhs (stmt)), from = TREE_TYPE (operand);
  if (TREE_CODE (operand) == VIEW_CONVERT_EXPR)
    {
      operand = TREE_OPERAND (operand, 0);
      return (TREE_CODE (operand) == SSA_NAME && type_has_mode_precision_p (to)
	      ? operand : NULL_TREE);
    }
  if (TREE_CODE (operand) != SSA_NAME)
    return NULL_TREE;
  if (gimple_assign_ssa_name_copy_p (stmt))
    return operand;
  if (!INTEGRAL_TYPE_P (from) && !POINTER_TYPE_P (from))
    return NULL_TREE;
  switch (gimple_assign_rhs_code (stmt))
    {
    CASE_CONVERT:
      return TYPE_PRECISION (to) >= TYPE_PRECISION (from) ? operand : NULL_TREE;

    case NEGATE_EXPR:
    case BIT_NOT_EXPR:
      return operand;

    case PLUS_EXPR:
    case POINTER_PLUS_EXPR:
    case MINUS_EXPR:
    case BIT_XOR_EXPR:
      return CONSTANT_CLASS_P (gimple_assign_rhs2 (stmt)) ? operand : NULL_TREE;

    default:
      return NULL_TREE;
    }
}

void
register_comparisons (const char *plugin)
{
  register_callback (plugin, PLUGIN_REGISTER_GGC_ROOTS, NULL,
		     const_cast<ggc_root_tab *> (roots));
}

void
pass_no_witness (emitter &out, tree result)
{
  if (truth_type_p (TREE_TYPE (result)))
    out.add (gimple_build_assign (returned_witness (), build_zero_cst (uint64_type_node)));
}

comparisons::comparisons (function *fun)
  : m_makes_calls (!find_statements (fun, [] (gimple *stmt)
		     { return is_gimple_call (stmt) && !gimple_call_internal_p (stmt); }).empty ())
{
}

/* Each of these returns the witness of the result of STMT, or null.  */

tree
comparisons::witness_of_operation (gassign *stmt)
{
  tree first = gimple_assign_rhs1 (stmt), second = gimple_assign_rhs2 (stmt);
  tree_code code = gimple_assign_rhs_code (stmt);
  if (reversible_operand (stmt) || CONVERT_EXPR_CODE_P (code))
    return witness (first);
  if (tree stored = gimple_assign_load_p (stmt) ? stored_value (stmt) : NULL_TREE)
    return witness (stored);

  emitter out (gimple_location (stmt));
  tree result = NULL_TREE;
  if (TREE_CODE_CLASS (code) == tcc_comparison)
    {
      result = combine (out, witness (first), witness (second));
      for (tree value : deciding_values (out, code, first, second))
	result = combine (out, result, witness_from (out, value));
    }
  else if (blurring_p (stmt))
    result = witness_from (out, first);
  else if (gimple *call = overflowing_call (stmt))
    for (unsigned i = 0; i < 2; i++)
      result = combine (out, result, witness_from (out, gimple_call_arg (call, i)));
  else if (code == PLUS_EXPR || code == MINUS_EXPR)
    result = combine (out, witness (first), witness (second));
  out.insert_before (stmt);
  return result;
}

tree
comparisons::witness_of_call (gcall *stmt)
{
  if (gimple_call_builtin_p (stmt, BUILT_IN_EXPECT)
      || gimple_call_builtin_p (stmt, BUILT_IN_EXPECT_WITH_PROBABILITY)
      || gimple_call_internal_p (stmt, IFN_ANNOTATE))
    return witness (gimple_call_arg (stmt, 0));

  emitter out (gimple_location (stmt));
  if (counts_bits_p (stmt))
    {
      tree result = witness_from (out, gimple_call_arg (stmt, 0));
      out.insert_before (stmt);
      return result;
    }
  if (gimple_call_internal_p (stmt) || gimple_call_builtin_p (stmt) || libc_call_p (stmt)
      || (gimple_call_flags (stmt) & (ECF_RETURNS_TWICE | ECF_NORETURN))
      || !truth_type_p (TREE_TYPE (gimple_call_lhs (stmt))))
    return NULL_TREE;

  /* The callee may be plain code, which leaves no witness.  */
  pass_no_witness (out, gimple_call_lhs (stmt));
  out.insert_before (stmt);
  tree result = make_ssa_name (uint64_type_node);
  out.add (gimple_build_assign (result, returned_witness ()));
  out.insert_after (stmt);
  return result;
}

tree
comparisons::witness_of_merge (gphi *stmt)
{
  /* Adding statements may split edges, which reorders the arguments.  */
  std::vector<tree> arguments;
  for (unsigned i = 0; i < gimple_phi_num_args (stmt); i++)
    arguments.push_back (gimple_phi_arg_def (stmt, i));
  std::map<tree, tree> found;
  for (tree argument : arguments)
    if (tree word = witness (argument))
      found[argument] = word;
  if (found.empty ())
    return NULL_TREE;

  tree result = make_ssa_name (uint64_type_node);
  gphi *merge = create_phi_node (result, gimple_bb (stmt));
  for (edge e : gimple_bb (stmt)->preds)
    {
      tree word = found[PHI_ARG_DEF_FROM_EDGE (stmt, e)];
      add_phi_arg (merge, word ? word : build_zero_cst (uint64_type_node), e,
		   UNKNOWN_LOCATION);
    }
  return result;
}

tree
comparisons::witness (tree value)
{
  if (TREE_CODE (value) != SSA_NAME || !INTEGRAL_TYPE_P (TREE_TYPE (value))
      || SSA_NAME_OCCURS_IN_ABNORMAL_PHI (value) || m_depth == max_depth)
    return NULL_TREE;
  if (!m_witnesses.insert ({ value, NULL_TREE }).second)
    return m_witnesses[value];

  gimple *def = SSA_NAME_DEF_STMT (value);
  tree result = NULL_TREE;
  m_depth++;
  if (gassign *operation = dyn_cast<gassign *> (def))
    result = witness_of_operation (operation);
  else if (gcall *call = dyn_cast<gcall *> (def))
    result = witness_of_call (call);
  else if (gphi *merge = dyn_cast<gphi *> (def))
    result = witness_of_merge (merge);
  m_depth--;

  /* A word that is an operand itself must not outlive it.  */
  if (result && TREE_CODE (result) == SSA_NAME && SSA_NAME_OCCURS_IN_ABNORMAL_PHI (result))
    result = NULL_TREE;
  return m_witnesses[value] = result;
}

void
comparisons::use_witness (emitter &out, tree value)
{
  if (tree word = witness (value))
    emit_use (out, word);
}

void
comparisons::use_outcome (emitter &out, tree value)
{
  use_witness (out, value);
  emit_use (out, value);
}

void
comparisons::use_condition (emitter &out, gcond *branch)
{
  for (tree value : deciding_values (out, gimple_cond_code (branch),
				     gimple_cond_lhs (branch), gimple_cond_rhs (branch)))
    if (value == gimple_cond_lhs (branch) || value == gimple_cond_rhs (branch))
      use_outcome (out, value);
    else
      emit_use (out, value);
}

/* A result with no witness must not get one that a callee has left.  */

void
comparisons::pass_to_caller (emitter &out, tree result)
{
  if (tree word = truth_type_p (TREE_TYPE (result)) ? witness (result) : NULL_TREE)
    out.add (gimple_build_assign (returned_witness (), word));
  else if (m_makes_calls)
    pass_no_witness (out, result);
}
