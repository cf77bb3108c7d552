/* Find overlaps in the calls of `memcpy' that GCC turns into moves.

   GCC folds a short `memcpy' to an assignment as soon as it knows the size,
   and an assignment may well copy an object to itself.  So each call gets a
   mark with its arguments before any folding.  Most marks are dropped again,
   because the ranges lie apart or the call stays.  The rest become tests.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "support/passes.h"
#include "common/emit.h"
#include "common/settings.h"
#include "common/value-mark.h"
#include "checks/overlap.h"
#include "checks/passes.h"

namespace {

/* Return true if STMT calls a function that copies between ranges that must
   not overlap.  Its first arguments are those of `memcpy'.  */

bool
copy_call_p (gimple *stmt)
{
  for (built_in_function code : { BUILT_IN_MEMCPY, BUILT_IN_MEMCPY_CHK,
				  BUILT_IN_MEMPCPY, BUILT_IN_MEMPCPY_CHK })
    if (gimple_call_builtin_p (stmt, code))
      return true;
  return false;
}

/* Return true if the SIZE bytes at POINTER are a constant, or the whole of a
   variable.  Another range that overlaps those is the same, or is out of
   bounds.  */

bool
whole_object_p (tree pointer, tree size)
{
  if (TREE_CODE (pointer) != ADDR_EXPR)
    return false;
  tree base = get_base_address (TREE_OPERAND (pointer, 0));
  return (TREE_CODE (base) == STRING_CST
	  || (VAR_P (base) && TREE_STATIC (base) && TREE_READONLY (base))
	  || (DECL_P (base) && DECL_SIZE_UNIT (base)
	      && tree_int_cst_equal (DECL_SIZE_UNIT (base), size)));
}

/* Return true if what GCC knows of POINTER rests on `restrict'.  */

bool
restricted_p (tree pointer)
{
  if (TREE_CODE (pointer) == ADDR_EXPR)
    {
      tree base = get_base_address (TREE_OPERAND (pointer, 0));
      return TREE_CODE (base) == MEM_REF && restricted_p (TREE_OPERAND (base, 0));
    }
  return (TREE_CODE (pointer) == SSA_NAME && SSA_NAME_PTR_INFO (pointer)
	  && SSA_NAME_PTR_INFO (pointer)->pt.vars_contains_restrict);
}

/* Return true if the call that MARK was made for still follows it.  */

bool
call_follows_p (gimple *mark)
{
  gimple_stmt_iterator gsi = gsi_for_stmt (mark);
  do
    gsi_next_nondebug (&gsi);
  while (!gsi_end_p (gsi) && !gimple_vdef (gsi_stmt (gsi)));
  if (gsi_end_p (gsi) || !copy_call_p (gsi_stmt (gsi)))
    return false;
  for (unsigned i = 0; i < 3; i++)
    if (!operand_equal_p (gimple_call_arg (mark, i),
			  gimple_call_arg (gsi_stmt (gsi), i)))
      return false;
  return true;
}

/* Replace MARK by a test, and a call of the runtime if that fails.  */

void
expand_mark (gimple *mark)
{
  tree to = gimple_call_arg (mark, 0), from = gimple_call_arg (mark, 1);
  tree size = fold_convert (sizetype, gimple_call_arg (mark, 2));

  /* They overlap if TO - FROM lies between -REACH and REACH.  */
  emitter out (gimple_location (mark));
  tree reach = size_binop (MINUS_EXPR, size, size_one_node);
  tree distance = size_binop (MINUS_EXPR, fold_convert (sizetype, to),
			      fold_convert (sizetype, from));
  gcond *test = gimple_build_cond (LE_EXPR,
				   out.value (size_binop (PLUS_EXPR, distance, reach)),
				   size_binop (PLUS_EXPR, reach, reach),
				   NULL_TREE, NULL_TREE);
  gimple_set_location (test, gimple_location (mark));
  out.insert_before (mark);
  basic_block cold = insert_cond_bb (gimple_bb (mark), mark, test,
				     profile_probability::very_unlikely ());
  out.call (RUNTIME_OVERLAP, { to, from, size });
  out.insert_at_start (cold);
  remove_statement (mark);
}

/* Put a mark before each copy.  */

class pass_mark_copies : public gimple_opt_pass
{
public:
  explicit pass_mark_copies (gcc::context *context)
    : gimple_opt_pass (gimple_pass_data ("rezzan_copies", 0), context) {}

  /* The inline `memcpy' of _FORTIFY_SOURCE has its marks in its callers.  */
  bool gate (function *fun) final override
  {
    return enabled_p (fun->decl, SETTING_CHECKS) && !fndecl_built_in_p (fun->decl);
  }

  unsigned int execute (function *) final override;
};

unsigned int
pass_mark_copies::execute (function *fun)
{
  auto visit = [] (gimple_stmt_iterator *gsi, bool *, walk_stmt_info *) -> tree
    {
      gimple *call = gsi_stmt (*gsi);
      if (!copy_call_p (call))
	return NULL_TREE;
      tree to = gimple_call_arg (call, 0), from = gimple_call_arg (call, 1);
      tree size = gimple_call_arg (call, 2);
      if (whole_object_p (to, size) || whole_object_p (from, size))
	return NULL_TREE;
      gcall *mark = build_value_mark (gimple_location (call), unshare_expr (to),
				      unshare_expr (from), size);
      gsi_insert_before (gsi, mark, GSI_SAME_STMT);
      return NULL_TREE;
    };

  walk_stmt_info info = {};
  gimple_seq body = gimple_body (fun->decl);
  walk_gimple_seq_mod (&body, visit, NULL, &info);
  gimple_set_body (fun->decl, body);
  return 0;
}

} // anonymous namespace

bool
may_overlap_p (tree to, tree from, tree size)
{
  if (whole_object_p (to, size) || whole_object_p (from, size)
      || integer_zerop (size) || integer_onep (size))
    return false;
  if (!POINTER_TYPE_P (TREE_TYPE (to)) || !POINTER_TYPE_P (TREE_TYPE (from))
      || restricted_p (to) || restricted_p (from))
    return true;
  ao_ref target, source;
  ao_ref_init_from_ptr_and_size (&target, to, size);
  ao_ref_init_from_ptr_and_size (&source, from, size);
  return refs_may_alias_p_1 (&target, &source, false);
}

bool
prune_copy_marks (function *fun, bool last)
{
  bool changed = false;
  for (gimple *mark : value_marks (fun, COPY_MARK))
    {
      tree size = gimple_call_arg (mark, 2);
      if (!may_overlap_p (gimple_call_arg (mark, 0), gimple_call_arg (mark, 1), size)
	  || (last && (TREE_CODE (size) != INTEGER_CST || call_follows_p (mark)
		       || !enabled_p (fun->decl, SETTING_CHECKS))))
	{
	  remove_statement (mark);
	  changed = true;
	}
    }
  return changed;
}

void
expand_copy_marks (function *fun)
{
  for (gimple *mark : value_marks (fun, COPY_MARK))
    expand_mark (mark);
}

opt_pass *
make_pass_mark_copies (gcc::context *context)
{
  return new pass_mark_copies (context);
}
