/* Choose the edges to count.

   A fuzzer must notice when a function is first entered, and when a branch
   first goes a new way.  Other edges follow from those.  So does an edge
   that is the only way to the next branch, if nothing can stop control
   before it gets there: its count is the sum of that branch's.

   Counts that follow only by subtraction are kept, although a profiler
   would drop them, since AFL++ looks at each counter by itself.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "afl-pass.h"
#include "x86_64/assembly.h"

/* Return the last statement of BB that is not for debugging, or null.  */

static gimple *
final_stmt (basic_block bb)
{
  return gsi_stmt (gsi_last_nondebug_bb (bb));
}

/* Return true if BB ends in a branch whose ways are to be told apart.  */

static bool
branch_p (basic_block bb)
{
  gimple *stmt = final_stmt (bb);
  if (!stmt || EDGE_COUNT (bb->succs) < 2 || !covered_p (stmt))
    return false;
  if (gcond *cond = dyn_cast<gcond *> (stmt))
    return !cleanup_selector_p (gimple_cond_lhs (cond));
  if (gswitch *choice = dyn_cast<gswitch *> (stmt))
    return !cleanup_selector_p (gimple_switch_index (choice));
  return gimple_code (stmt) == GIMPLE_ASM;
}

/* Return true if control may enter BB and never reach its end, as when a
   callee exits, jumps or throws.  */

static bool
may_stop_p (basic_block bb)
{
  for (auto gsi = gsi_start_bb (bb); !gsi_end_p (gsi); gsi_next (&gsi))
    {
      gimple *stmt = gsi_stmt (gsi);
      if (is_gimple_call (stmt)
	  && !gimple_call_internal_p (stmt)
	  && !(gimple_call_flags (stmt) & (ECF_CONST | ECF_PURE))
	  && !(gimple_call_builtin_p (stmt, BUILT_IN_NORMAL)
	       && (gimple_call_flags (stmt) & ECF_LEAF)))
	return true;
    }
  return false;
}

/* Return true if the counters further on tell how often E is taken.  */

static bool
implied_p (edge e)
{
  for (basic_block bb = e->dest;
       bb->index != EXIT_BLOCK && single_pred_p (bb) && !may_stop_p (bb);
       bb = single_succ (bb))
    if (!single_succ_p (bb))
      return branch_p (bb);
  return false;
}

/* Return true if E, which starts a function or leaves a branch, needs a
   counter.  */

static bool
counted_p (edge e)
{
  if (e->flags & EDGE_COMPLEX)
    return false;
  if (EDGE_COUNT (e->dest->succs) == 0
      && gimple_seq_unreachable_p (bb_seq (e->dest)))
    return false;
  return !implied_p (e);
}

/* Return true if BB needs a counter of its own, since the way to it has no
   room for one: it is the target of a computed goto, or a handler that
   catches everything.  */

static bool
landing_p (basic_block bb)
{
  for (edge e : *bb->preds)
    if (gimple *jump = final_stmt (e->src))
      if (computed_goto_p (jump))
	return covered_p (jump);

  if (single_pred_p (bb) && branch_p (single_pred (bb)))
    return false;
  for (auto gsi = gsi_start_bb (bb); !gsi_end_p (gsi); gsi_next (&gsi))
    if (calls_p (gsi_stmt (gsi), "__cxa_begin_catch"))
      return covered_p (gsi_stmt (gsi));
  return false;
}

/* Return true if BB starts with a call that returns twice, ahead of which
   nothing may be put.  */

static bool
returns_twice_p (basic_block bb)
{
  gimple *stmt = gsi_stmt (gsi_start_nondebug_after_labels_bb (bb));
  return (stmt && is_gimple_call (stmt)
	  && (gimple_call_flags (stmt) & ECF_RETURNS_TWICE));
}

/* Insert the counters of FUN.  */

void
count_edges (function *fun)
{
  auto_vec<edge> edges;
  auto_vec<basic_block> landings;

  edge entry = single_succ_edge (ENTRY_BLOCK_PTR_FOR_FN (fun));
  if (!marked_p (fun->decl, MARK_UNCOVERED) && counted_p (entry))
    edges.safe_push (entry);

  basic_block bb;
  FOR_EACH_BB_FN (bb, fun)
    {
      if (bb->preds && landing_p (bb) && !returns_twice_p (bb))
	landings.safe_push (bb);
      if (branch_p (bb))
	for (edge e : *bb->succs)
	  if (counted_p (e))
	    edges.safe_push (e);
    }

  unsigned count = edges.length () + landings.length ();
  if (dump_file)
    fprintf (dump_file, "%s has %u counters\n", function_name (fun), count);
  if (count == 0)
    return;

  std::string guards = emit_guards (fun->decl, count);
  unsigned index = 0;
  for (basic_block landing : landings)
    {
      gimple_stmt_iterator gsi = gsi_after_labels (landing);
      gsi_insert_before (&gsi, build_counter (guards, index++), GSI_SAME_STMT);
    }
  for (edge e : edges)
    {
      if (returns_twice_p (e->dest))
	e = single_pred_edge (split_edge (e));
      gsi_insert_on_edge_immediate (e, build_counter (guards, index++));
    }
}
