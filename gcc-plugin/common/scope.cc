/* Where variables are in scope.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "common/runtime.h"
#include "common/scope.h"

bool
scope_mark_p (const gimple *stmt)
{
  return runtime_call_p (stmt, RUNTIME_SCOPE_BEGINS) || scope_end_p (stmt);
}

bool
scope_end_p (const gimple *mark)
{
  return runtime_call_p (mark, RUNTIME_SCOPE_ENDS);
}

tree
marked_variable (const gimple *mark)
{
  tree address = gimple_call_arg (mark, 0);
  if (TREE_CODE (address) != ADDR_EXPR)
    return NULL_TREE;
  tree variable = TREE_OPERAND (address, 0);
  return VAR_P (variable) && !is_global_var (variable) ? variable : NULL_TREE;
}

std::vector<gimple *>
unobserved_ends (function *fun, bool (*observer_p) (gimple *))
{
  std::vector<basic_block> before_observer;
  basic_block bb;
  FOR_EACH_BB_FN (bb, fun)
    for (gimple *stmt : statements (bb))
      if (observer_p (stmt))
	{
	  for (edge e : bb->preds)
	    before_observer.push_back (e->src);
	  break;
	}

  std::vector<bool> observed_after = reachable_from (before_observer, false);
  std::vector<gimple *> ends;
  FOR_EACH_BB_FN (bb, fun)
    if (!observed_after[bb->index])
      for (gimple_stmt_iterator i = gsi_last_bb (bb);
	   !gsi_end_p (i) && !observer_p (gsi_stmt (i)); gsi_prev (&i))
	if (scope_end_p (gsi_stmt (i)))
	  ends.push_back (gsi_stmt (i));
  return ends;
}

scope_map::scope_map (function *fun)
{
  std::vector<std::vector<gimple *>> marks_in (last_basic_block_for_fn (fun));
  basic_block bb;
  FOR_EACH_BB_FN (bb, fun)
    for (gimple *stmt : statements (bb))
      if (scope_mark_p (stmt))
	{
	  m_marks.push_back (stmt);
	  marks_in[bb->index].push_back (stmt);
	  tree variable = marked_variable (stmt);
	  if (variable && !m_numbers.get (variable))
	    m_numbers.put (variable, m_numbers.elements ());
	}
  if (m_marks.empty ())
    return;

  m_at_start.reset (new auto_bitmap[last_basic_block_for_fn (fun)]);
  std::vector<basic_block> order = reverse_postorder (fun);
  for (bool changed = true; changed;)
    {
      changed = false;
      for (basic_block block : order)
	{
	  start (block);
	  for (gimple *mark : marks_in[block->index])
	    step (mark);
	  for (edge e : block->succs)
	    changed |= bitmap_ior_into (m_at_start[e->dest->index], m_here);
	}
    }
}

void
scope_map::start (basic_block bb)
{
  if (m_at_start)
    bitmap_copy (m_here, m_at_start[bb->index]);
}

void
scope_map::step (const gimple *stmt)
{
  tree variable = m_at_start && scope_mark_p (stmt) ? marked_variable (stmt) : 0;
  if (!variable)
    return;
  unsigned bit = 2 * *m_numbers.get (variable) + scope_end_p (stmt);
  bitmap_set_bit (m_here, bit);
  bitmap_clear_bit (m_here, bit ^ 1);
}

bool
scope_map::may_have_ended_p (tree variable)
{
  unsigned *number = m_numbers.get (variable);
  return number && bitmap_bit_p (m_here, 2 * *number + 1);
}

bool
scope_map::may_have_begun_p (tree variable)
{
  unsigned *number = m_numbers.get (variable);
  return number && bitmap_bit_p (m_here, 2 * *number);
}
