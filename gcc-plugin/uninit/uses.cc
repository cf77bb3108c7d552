/* Show the runtime each value that a function uses.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "support/walk.h"
#include "uninit/comparisons.h"
#include "uninit/escapes.h"
#include "uninit/library.h"
#include "uninit/uses.h"
#include "uninit/words.h"

namespace {

/* How many steps an address is followed back.  */
const unsigned max_depth = 8;

/* A greater factor is not taken for the size of an element.  */
const unsigned max_scale = 1 << 16;

/* Make OUT use the terms of the sum VALUE, which DEPTH steps have led to.  The
   base and the index of an address are often known to be set where the sum is
   new.  Here and below, COMPARED is for the current function.  */

void
use_terms (emitter &out, comparisons &compared, tree value, unsigned depth = 0)
{
  if (TREE_CODE (value) != SSA_NAME)
    return;
  gassign *def = dyn_cast<gassign *> (SSA_NAME_DEF_STMT (value));
  if (!def || depth == max_depth || stmt_references_abnormal_ssa_name (def))
    return compared.use_outcome (out, value);

  tree first = gimple_assign_rhs1 (def), second = gimple_assign_rhs2 (def);
  tree_code code = gimple_assign_rhs_code (def);
  if (code == POINTER_PLUS_EXPR || code == PLUS_EXPR || code == MINUS_EXPR)
    {
      use_terms (out, compared, first, depth + 1);
      use_terms (out, compared, second, depth + 1);
    }
  else if (reversible_operand (def)
	   || (code == MULT_EXPR && TREE_CODE (second) == INTEGER_CST
	       && !integer_zerop (second) && compare_tree_int (second, max_scale) < 0))
    use_terms (out, compared, first, depth + 1);
  else
    compared.use_outcome (out, value);
}

/* Return the memory that STMT loads or stores.  */

std::vector<tree>
references_in (gimple *stmt)
{
  std::vector<tree> refs;
  walk_stmt_load_store_addr_fn add = [] (gimple *, tree, tree ref, void *data)
    {
      static_cast<std::vector<tree> *> (data)->push_back (ref);
      return false;
    };
  walk_stmt_load_store_ops (stmt, &refs, add, add);
  return refs;
}

/* Make OUT use the pointer and the indexes in the memory reference REF.  */

void
use_address (emitter &out, comparisons &compared, tree ref)
{
  for (; handled_component_p (ref) || TREE_CODE (ref) == WITH_SIZE_EXPR;
       ref = TREE_OPERAND (ref, 0))
    if (TREE_CODE (ref) == ARRAY_REF || TREE_CODE (ref) == ARRAY_RANGE_REF)
      use_terms (out, compared, TREE_OPERAND (ref, 1));
  if (TREE_CODE (ref) == MEM_REF)
    use_terms (out, compared, TREE_OPERAND (ref, 0));
}

/* Make OUT use the operands that decide what the operation STMT does.  GCC has
   made a minimum, a maximum or an absolute value from `?:' or `abs'.  */

void
use_operands (emitter &out, comparisons &compared, gassign *stmt)
{
  tree first = gimple_assign_rhs1 (stmt), second = gimple_assign_rhs2 (stmt);
  bool integer = INTEGRAL_TYPE_P (TREE_TYPE (first));
  switch (gimple_assign_rhs_code (stmt))
    {
    case TRUNC_DIV_EXPR:
    case TRUNC_MOD_EXPR:
      if (ANY_INTEGRAL_TYPE_P (TREE_TYPE (second)))
	compared.use_outcome (out, second);
      break;

    case MIN_EXPR:
    case MAX_EXPR:
      if (!VECTOR_TYPE_P (TREE_TYPE (first)))
	{
	  compared.use_outcome (out, first);
	  compared.use_outcome (out, second);
	}
      break;

    case ABS_EXPR:
    case ABSU_EXPR:
      if (integer)
	compared.use_outcome (out, first);
      break;

    case COND_EXPR:
      compared.use_outcome (out, first);
      break;

    default:
      break;
    }
}

/* Make OUT use the target of CALL, and the arguments that a library uses.  A
   table of virtual functions is set, so its address is enough.  */

void
use_call (emitter &out, comparisons &compared, gcall *call)
{
  if (gimple_call_internal_p (call))
    return;
  emit_use (out, gimple_call_fn (call));
  use_library_arguments (out, compared, call);
}

/* Return where STMT is.  The gimplifier gives some branches no location.  */

location_t
place_of (gimple *stmt)
{
  for (gimple_stmt_iterator gsi = gsi_for_stmt (stmt); !gsi_end_p (gsi);
       gsi_prev_nondebug (&gsi))
    if (gimple_has_location (gsi_stmt (gsi)))
      return gimple_location (gsi_stmt (gsi));
  return gimple_location (stmt);
}

/* Return true if a statement in SEQ reads the result of DEF.  */

bool
reads_result_p (gimple_seq seq, gimple *def)
{
  tree result = gimple_get_lhs (def);
  for (gimple *stmt = seq; stmt && result; stmt = stmt->next)
    for (unsigned i = 0; i < gimple_num_ops (stmt); i++)
      if (walk_tree (gimple_op_ptr (stmt, i), [] (tree *operand, int *, void *wanted)
		     { return *operand == wanted ? *operand : NULL_TREE; }, result, NULL))
	return true;
  return false;
}

/* Put USES before STMT, and before the marks by which other passes check its
   bounds: those would take an unset index for an overflow.  */

void
insert_uses (gimple_seq uses, gimple *stmt)
{
  if (!uses)
    return;
  gimple_stmt_iterator place = gsi_for_stmt (stmt), gsi = place;
  for (gsi_prev_nondebug (&gsi); !gsi_end_p (gsi); gsi_prev_nondebug (&gsi))
    {
      gimple *earlier = gsi_stmt (gsi);
      if (gimple_call_internal_p (earlier, IFN_ASAN_POISON_USE))
	place = gsi;
      else if (!is_gimple_assign (earlier) || gimple_vuse (earlier)
	       || reads_result_p (uses, earlier))
	break;
    }
  gsi_insert_seq_before (&place, uses, GSI_SAME_STMT);
}

/* Return true if STMT may make a use, and a call can be put before it.  */

bool
candidate_p (gimple *stmt)
{
  return (!is_a<glabel *> (stmt) && !gimple_clobber_p (stmt)
	  && !(is_gimple_call (stmt) && (gimple_call_flags (stmt) & ECF_RETURNS_TWICE)));
}

/* Return true if FUN is the program's `main'.  */

bool
main_p (function *fun)
{
  return (DECL_NAME (fun->decl) && MAIN_NAME_P (DECL_NAME (fun->decl))
	  && DECL_FILE_SCOPE_P (fun->decl));
}

} // anonymous namespace

void
add_uses (function *fun)
{
  comparisons compared (fun);
  std::vector<gimple *> candidates = find_statements (fun, candidate_p);
  for (gimple *stmt : candidates)
    {
      emitter out (place_of (stmt));
      for (tree ref : references_in (stmt))
	use_address (out, compared, ref);

      if (gcond *branch = dyn_cast<gcond *> (stmt))
	compared.use_condition (out, branch);
      else if (gswitch *choice = dyn_cast<gswitch *> (stmt))
	compared.use_outcome (out, gimple_switch_index (choice));
      else if (is_a<ggoto *> (stmt))
	emit_use (out, gimple_goto_dest (stmt));
      else if (gassign *operation = dyn_cast<gassign *> (stmt))
	use_operands (out, compared, operation);
      else if (gcall *call = dyn_cast<gcall *> (stmt))
	use_call (out, compared, call);
      else if (greturn *exit = dyn_cast<greturn *> (stmt))
	if (tree result = gimple_return_retval (exit))
	  {
	    if (main_p (fun))
	      compared.use_outcome (out, result);
	    else
	      compared.pass_to_caller (out, result);
	  }
      insert_uses (out.release (), stmt);
    }
  infect_escapes (candidates, compared);
}
