/* Log the operands of comparisons for AFL++'s CmpLog.

   The fuzzer turns logging on for a few of its runs, so each comparison
   gains only a test, and the calls lie with the program's cold code.
   AFL++ tells comparisons apart by the address that its hook returns to.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "afl-pass.h"
#include "support/declarations.h"
#include "x86_64/assembly.h"

namespace {

/* The functions to call; the first five are for numbers of 1 << N bytes.  */
enum { HOOK_STAGE = 5, HOOK_BYTES, HOOK_STRINGS, HOOK_COUNT };
tree hooks[HOOK_COUNT];

/* The bits in which AFL++ takes the kind of a comparison.  */
enum { LOG_EQUAL = 1, LOG_GREATER = 2, LOG_LESS = 4, LOG_FLOAT = 8 };

/* Return a declaration of the function NAME of TYPE.  It is weak, since a
   program without AFL++'s runtime never calls it.  */

tree
declare_hook (const char *name, tree type)
{
  tree decl = declare_leaf_function (name, type);
  DECL_VISIBILITY_SPECIFIED (decl) = true;
  declare_weak (decl);
  return decl;
}

/* Return the unsigned type of 1 << ORDER bytes.  */

tree
logged_type (int order)
{
  return build_nonstandard_integer_type (BITS_PER_UNIT << order, true);
}

/* Fill in HOOKS.  */

void
declare_hooks ()
{
  for (int order = 0; order < HOOK_STAGE; order++)
    {
      std::string name = "__cmplog_ins_hook" + std::to_string (1 << order);
      /* Clang compiled the hooks, and expects narrow arguments widened.  */
      tree number = logged_type (MAX (order, 2));
      hooks[order]
	= declare_hook (name.c_str (),
			build_function_type_list (void_type_node, number,
						  number, unsigned_type_node,
						  NULL_TREE));
      DECL_IS_NOVOPS (hooks[order]) = true;
    }

  hooks[HOOK_STAGE]
    = declare_hook (REZZAN_AFL_STRING (stage),
		    build_function_type_list (ptr_type_node,
					      const_ptr_type_node,
					      const_ptr_type_node,
					      size_type_node,
					      unsigned_type_node, NULL_TREE));
  tree type = build_function_type_list (void_type_node, ptr_type_node,
					ptr_type_node, size_type_node,
					NULL_TREE);
  hooks[HOOK_BYTES] = declare_hook ("__cmplog_rtn_hook_n", type);
  hooks[HOOK_STRINGS] = declare_hook ("__cmplog_rtn_hook_strn", type);
}

/* Append to *SEQ a call of the hook numbered HOOK with ARGS; return it.  */

template<typename... Args>
gcall *
call_hook (gimple_seq *seq, int hook, Args... args)
{
  if (!hooks[hook])
    declare_hooks ();
  gcall *call = gimple_build_call (hooks[hook], sizeof... (args), args...);
  gimple_seq_add_stmt_without_update (seq, call);
  return call;
}

/* Return AFL++'s bits for the comparison CODE.  */

unsigned
relation_bits (tree_code code)
{
  switch (code)
    {
    case GT_EXPR: case UNGT_EXPR:
      return LOG_GREATER;
    case GE_EXPR: case UNGE_EXPR:
      return LOG_GREATER | LOG_EQUAL;
    case LT_EXPR: case UNLT_EXPR:
      return LOG_LESS;
    case LE_EXPR: case UNLE_EXPR:
      return LOG_LESS | LOG_EQUAL;
    default:
      return LOG_EQUAL;
    }
}

/* Append to *SEQ a call that logs the numbers FIRST and SECOND, and their
   RELATION.  */

void
log_numbers (gimple_seq *seq, tree first, tree second, unsigned relation)
{
  tree type = TREE_TYPE (first);
  int order = ceil_log2 (CEIL (TYPE_PRECISION (type), BITS_PER_UNIT));
  bool floating = SCALAR_FLOAT_TYPE_P (type);
  for (tree *value : { &first, &second })
    {
      *value = gimple_build (seq, floating ? VIEW_CONVERT_EXPR : NOP_EXPR,
			     logged_type (order), *value);
      *value = gimple_convert (seq, logged_type (MAX (order, 2)), *value);
    }
  call_hook (seq, order, first, second,
	     build_int_cst (unsigned_type_node,
			    relation | (floating ? LOG_FLOAT : 0)));
}

/* Append to *SEQ the logging of TEST.  */

void
log_comparison (gimple_seq *seq, const comparison &test)
{
  /* The result of `memcmp' is not a value that the input holds.  */
  routine_call call;
  if (TREE_CODE (test.first) == SSA_NAME
      && find_routine_call (SSA_NAME_DEF_STMT (test.first), &call))
    return;

  unsigned relation = relation_bits (test.code);
  log_numbers (seq, test.first, test.second, relation);

  /* GCC writes x >= 10 as x > 9, and the fuzzer tries the very number that
     it is shown, so show it the one across the boundary as well.  */
  if (TREE_CODE (test.second) == INTEGER_CST && relation != LOG_EQUAL)
    {
      bool up = test.code == GT_EXPR || test.code == LE_EXPR;
      tree across = wide_int_to_tree (TREE_TYPE (test.second),
				      wi::to_wide (test.second) + (up ? 1 : -1));
      log_numbers (seq, test.first, across, LOG_EQUAL);
    }
}

/* Append to *SEQ the logging of CALL.  */

void
log_routine_call (gimple_seq *seq, const routine_call &call)
{
  tree room = build_int_cst (size_type_node, REZZAN_AFL_OPERAND);
  tree size = (call.size ? gimple_convert (seq, size_type_node, call.size)
	       : room);
  /* AFL++ 4.21 drops a comparison with a larger limit, however short the
     strings are.  */
  size = gimple_build (seq, MIN_EXPR, size_type_node, size, room);
  tree first = make_ssa_name (ptr_type_node);
  gcall *stage = call_hook (seq, HOOK_STAGE, unshare_expr (call.first),
			    unshare_expr (call.second), size,
			    build_int_cst (unsigned_type_node, call.kind));
  gimple_call_set_lhs (stage, first);
  tree second = gimple_build (seq, POINTER_PLUS_EXPR, ptr_type_node, first,
			      size_int (REZZAN_AFL_OPERAND));
  call_hook (seq, call.kind == REZZAN_AFL_BYTES ? HOOK_BYTES : HOOK_STRINGS,
	     first, second, size);
}

/* Run SEQ ahead of STMT while the fuzzer wants comparisons logged.  */

void
insert_when_logging (gimple *stmt, gimple_seq seq)
{
  tree logging = make_ssa_name (boolean_type_node);
  gcond *cond = gimple_build_cond (NE_EXPR, logging, boolean_false_node,
				   NULL_TREE, NULL_TREE);
  gasm *test = build_logging_test (logging);
  gimple_stmt_iterator gsi = gsi_for_stmt (stmt);
  gsi_insert_before (&gsi, test, GSI_SAME_STMT);

  basic_block cold = insert_cond_bb (gimple_bb (test), test, cond,
				     profile_probability::never ());
  gimple_seq_set_location (seq, gimple_location (stmt));
  gsi = gsi_start_bb (cold);
  gsi_insert_seq_after (&gsi, seq, GSI_NEW_STMT);
}

} // anon namespace

const ggc_root_tab cmplog_roots[] = {
  { hooks, HOOK_COUNT, sizeof (tree), gt_ggc_mx_tree_node,
    gt_pch_nx_tree_node },
  LAST_GGC_ROOT_TAB
};

/* Log the comparisons in FUN that were compiled with AFL_CMPLOG.  Return
   true if there were any.  */

bool
log_comparisons (function *fun)
{
  std::vector<std::pair<gimple *, gimple_seq>> sites;
  basic_block bb;
  FOR_EACH_BB_FN (bb, fun)
    for (auto gsi = gsi_start_bb (bb); !gsi_end_p (gsi); gsi_next (&gsi))
      {
	gimple *stmt = gsi_stmt (gsi);
	routine_call call;
	bool routine = find_routine_call (stmt, &call);
	std::vector<comparison> tests = find_comparisons (stmt);
	if ((!routine && tests.empty ())
	    || !marked_p (source_function (stmt), MARK_LOGGED)
	    || !covered_p (stmt))
	  continue;

	gimple_seq seq = NULL;
	if (routine)
	  log_routine_call (&seq, call);
	for (const comparison &test : tests)
	  log_comparison (&seq, test);
	if (seq)
	  sites.emplace_back (stmt, seq);
      }
  if (sites.empty ())
    return false;

  /* Splitting a block costs as much as the part that follows the split.  */
  free_dominance_info (CDI_DOMINATORS);
  for (auto site = sites.rbegin (); site != sites.rend (); ++site)
    insert_when_logging (site->first, site->second);
  mark_virtual_operands_for_renaming (fun);

  /* Without optimization the call graph is not rebuilt after this pass.  */
  if (!optimize)
    cgraph_edge::rebuild_edges ();
  return true;
}
