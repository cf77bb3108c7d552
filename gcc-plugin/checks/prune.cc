/* Leave out the checks that cannot fail, and gather the rest in groups.

   Memory turns bad only at a barrier.  Hence a check is not needed, or not where
   the access is, if

   - the access is provably within a variable that is in scope, and is not a
     global that gets its value at run time;
   - it is in a loop that runs only after a scan of all that it will touch;
   - on every path here, the bytes were checked since the last barrier, or
     lie between checked bytes with no room for a redzone;
   - it starts each iteration of a loop without a barrier, and its address
     is the same each time; or
   - it follows one at the same base in the same run of plain statements,
     whose filter can cover both.

   With prune=0 only the first applies, and only to constant offsets.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "gimple-pretty-print.h"
#include "predict.h"
#include "tree-hash-traits.h"
#include "common/scope.h"
#include "common/settings.h"
#include "checks/within-object.h"
#include "checks/barriers.h"
#include "checks/streams.h"
#include "checks/prune.h"

namespace {

/* These keep the time linear, and an `asm' within its operands.  */
const size_t max_facts = 32;
const size_t max_open_groups = 16;
const size_t max_group_size = 8;

/* The bytes from LOW to HIGH, counted from the address numbered KEY, are
   known to be good.  */

struct fact
{
  unsigned key;
  HOST_WIDE_INT low, high;
  bool permanent;		/* They are in a static variable.  */
};

typedef std::vector<fact> fact_list;

/* Say in the dump that the check of ACCESS is WHAT.  */

void
note (const memory_access &access, const char *what)
{
  if (!dump_file)
    return;
  fprintf (dump_file, "%s: %s of " HOST_WIDE_INT_PRINT_DEC " in ", what,
	   access.write ? "write" : "read", access.size);
  print_gimple_stmt (dump_file, access.stmt, 0);
}

/* Return true if the value of EXPR, which may be null, is known before
   LOOP starts.  */

bool
invariant_p (tree expr, class loop *loop)
{
  auto varies = [] (tree *operand, int *, void *data) -> tree
    {
      if (TREE_CODE (*operand) != SSA_NAME)
	return NULL_TREE;
      basic_block bb = gimple_bb (SSA_NAME_DEF_STMT (*operand));
      return (bb && flow_bb_inside_loop_p (static_cast<class loop *> (data), bb)
	      ? *operand : NULL_TREE);
    };
  return !walk_tree (&expr, varies, loop, NULL);
}

/* ACCESS is within a global that is forbidden, as a whole, if another unit's
   initializer is our caller.  Return one that tells as much from a fixed
   address, so that one check can serve a loop.  */

memory_access
without_index (memory_access access)
{
  if (access.index)
    {
      access.index = NULL_TREE;
      access.offset = 0;
    }
  return access;
}

/* Return true if ACCESS is checked only for that reason.  No call that returns
   can change the answer.  */

bool
order_only_p (const memory_access &access)
{
  return (!access.index && within_object_p (access)
	  && initializing_unit (access.object ()));
}

class planner
{
public:
  planner (function *fun, const loop_versions &versions);
  std::vector<check_group> plan ();

private:
  void collect (basic_block bb, scope_map &scopes);
  void hoist (class loop *loop);
  fact fact_for (const memory_access &access);
  fact_list facts_on_entry (basic_block bb);
  bool streaming_p (const memory_access &access);
  void consider (const memory_access &access, class loop *hoisted_from);
  void plan_block (basic_block bb);

  function *m_fun;
  const loop_versions &m_versions;
  bool m_prune;
  bool m_reorder;		/* A check may come before its turn.  */
  std::vector<basic_block> m_order;

  /* By block: its own accesses, those moved to its end, and the facts that
     hold there, once it is done.  */
  std::vector<std::vector<memory_access>> m_accesses, m_hoisted;
  std::vector<fact_list> m_facts_after;
  std::vector<bool> m_done;

  /* By loop: whether it has a barrier.  */
  std::vector<bool> m_has_barrier;

  hash_map<tree_operand_hash, unsigned> m_keys;
  fact_list m_facts;
  std::vector<check_group> m_groups;
  size_t m_first_open = 0;	/* Earlier groups take no more.  */
};

planner::planner (function *fun, const loop_versions &versions)
  : m_fun (fun), m_versions (versions),
    m_prune (enabled_p (fun->decl, SETTING_PRUNE)), m_reorder (may_reorder_p (fun)),
    m_order (reverse_postorder (fun)),
    m_accesses (last_basic_block_for_fn (fun)), m_hoisted (m_accesses.size ()),
    m_facts_after (m_accesses.size ()), m_done (m_accesses.size ()),
    m_has_barrier (number_of_loops (fun))
{
}

/* Note the accesses of BB that are not safe by SCOPES and their bounds,
   and whether it has a barrier.  */

void
planner::collect (basic_block bb, scope_map &scopes)
{
  bool locals_guarded = enabled_p (m_fun->decl, SETTING_STACK);
  std::vector<memory_access> found;
  scopes.start (bb);
  for (gimple *stmt : statements (bb))
    {
      found.clear ();
      find_accesses (stmt, found);
      for (const memory_access &access : found)
	{
	  tree object = access.object ();
	  if (object && !locals_guarded && auto_var_p (object))
	    continue;
	  if (m_versions.scanned.count ({ stmt, access.ref }))
	    note (access, "Scanned");
	  else if ((!m_prune && access.index) || !within_object_p (access)
		   || scopes.may_have_ended_p (object))
	    m_accesses[bb->index].push_back (access);
	  else if (may_be_early_p (m_fun->decl, object))
	    m_accesses[bb->index].push_back (without_index (access));
	  else
	    note (access, "Safe");
	}
      scopes.step (stmt);

      if (barrier_p (stmt))
	for (class loop *loop = bb->loop_father;
	     loop && !m_has_barrier[loop->num]; loop = loop_outer (loop))
	  m_has_barrier[loop->num] = true;
    }
}

/* Move the checks of the invariant accesses with which each iteration of
   LOOP starts to its preheader.  */

void
planner::hoist (class loop *loop)
{
  basic_block bb = loop->header;
  if (EDGE_COUNT (bb->preds) != 2 || bb_has_abnormal_pred (bb))
    return;
  basic_block preheader = loop_preheader_edge (loop)->src;
  if (!single_succ_p (preheader) || preheader->index < NUM_FIXED_BLOCKS)
    return;

  std::vector<memory_access> &own = m_accesses[bb->index], kept;
  auto next = own.begin ();
  for (gimple *stmt : statements (bb))
    {
      if (visible_p (stmt))
	break;
      for (; next != own.end () && next->stmt == stmt; ++next)
	if (!next->large_p () && invariant_p (next->base, loop)
	    && invariant_p (next->index, loop)
	    && (!m_has_barrier[loop->num] || order_only_p (*next)))
	  {
	    note (*next, "Hoisted");
	    m_hoisted[preheader->index].push_back (*next);
	  }
	else
	  kept.push_back (*next);
    }
  kept.insert (kept.end (), next, own.end ());
  own.swap (kept);
}

/* Return what a check of ACCESS establishes.  */

fact
planner::fact_for (const memory_access &access)
{
  /* See through constant steps, so that more addresses compare.  */
  tree base = access.base;
  HOST_WIDE_INT low = access.offset;
  for (int steps = 0; steps < 8 && TREE_CODE (base) == SSA_NAME; steps++)
    {
      gassign *def = dyn_cast<gassign *> (SSA_NAME_DEF_STMT (base));
      if (!def || gimple_assign_rhs_code (def) != POINTER_PLUS_EXPR
	  || TREE_CODE (gimple_assign_rhs2 (def)) != INTEGER_CST
	  || !IN_RANGE (int_cst_value (gimple_assign_rhs2 (def)), INT_MIN, INT_MAX))
	break;
      low += int_cst_value (gimple_assign_rhs2 (def));
      base = gimple_assign_rhs1 (def);
    }

  tree address = (access.index
		  ? build2 (POINTER_PLUS_EXPR, ptr_type_node, base, access.index)
		  : base);
  bool known;
  unsigned &key = m_keys.get_or_insert (address, &known);
  if (!known)
    key = m_keys.elements ();
  tree object = access.object ();
  return { key, low, low + access.size,
	   object && VAR_P (object) && is_global_var (object) && !access.index };
}

/* Forget those of FACTS that a barrier may undo.  */

void
pass_barrier (fact_list &facts)
{
  facts.erase (std::remove_if (facts.begin (), facts.end (),
			       [] (const fact &f) { return !f.permanent; }),
	       facts.end ());
}

/* Return what both A and B say.  */

fact_list
intersect (const fact_list &a, const fact_list &b)
{
  fact_list common;
  for (const fact &x : a)
    for (const fact &y : b)
      if (x.key == y.key && x.low < y.high && y.low < x.high
	  && common.size () < max_facts)
	common.push_back ({ x.key, MAX (x.low, y.low), MIN (x.high, y.high),
			    x.permanent });
  return common;
}

/* Return the facts that hold on every edge into BB.  */

fact_list
planner::facts_on_entry (basic_block bb)
{
  fact_list facts;
  bool first = true, barrier = false;
  class loop *loop = bb->loop_father;
  for (edge e : bb->preds)
    if (e->flags & EDGE_ABNORMAL)
      return {};
    else if (m_done[e->src->index])
      {
	const fact_list &more = m_facts_after[e->src->index];
	facts = first ? more : intersect (facts, more);
	first = false;
      }
    else if (loop->header == bb && flow_bb_inside_loop_p (loop, e->src))
      barrier |= m_has_barrier[loop->num];
    else
      return {};

  if (barrier)
    pass_barrier (facts);
  return facts;
}

/* Return true if ACCESS seems to work through a buffer in a tight loop.  The
   position of a byte is often kept in memory, where its steps cannot be seen.  */

bool
planner::streaming_p (const memory_access &access)
{
  class loop *loop = gimple_bb (access.stmt)->loop_father;
  if (!m_reorder || !loop_outer (loop) || loop->inner
      || !optimize_loop_for_speed_p (loop) || m_versions.fallbacks.count (loop))
    return false;
  return (sequential_p (access)
	  || (access.size == 1 && !access.object () && !m_has_barrier[loop->num]
	      && !(invariant_p (access.base, loop) && invariant_p (access.index, loop))));
}

/* Drop ACCESS, add it to a group, or start one for it.  HOISTED_FROM is as
   in check_group.  */

void
planner::consider (const memory_access &access, class loop *hoisted_from)
{
  if (m_prune && !access.variable_size)
    {
      fact learnt = fact_for (access);
      for (const fact &f : m_facts)
	if (f.key == learnt.key && f.low <= learnt.low && learnt.high <= f.high)
	  return note (access, "Covered");

      for (size_t i = m_facts.size (); i-- > 0;)
	if (m_facts[i].key == learnt.key
	    && m_facts[i].low - learnt.high < narrowest_poison ()
	    && learnt.low - m_facts[i].high < narrowest_poison ())
	  {
	    learnt.low = MIN (learnt.low, m_facts[i].low);
	    learnt.high = MAX (learnt.high, m_facts[i].high);
	    m_facts.erase (m_facts.begin () + i);
	  }
      if (m_facts.size () == max_facts)
	m_facts.erase (m_facts.begin ());
      m_facts.push_back (learnt);
    }

  if (m_groups.size () - m_first_open > max_open_groups)
    m_first_open++;
  if (m_reorder && !access.large_p ())
    for (size_t i = m_first_open; i < m_groups.size (); i++)
      {
	std::vector<memory_access> &members = m_groups[i].accesses;
	const memory_access &first = members.front ();
	if (members.size () < max_group_size && !first.large_p ()
	    && operand_equal_p (first.base, access.base)
	    && (first.index && access.index
		? operand_equal_p (first.index, access.index)
		: first.index == access.index))
	  {
	    members.push_back (access);
	    return note (access, "Grouped");
	  }
      }

  m_groups.push_back ({ { access }, hoisted_from, !hoisted_from && streaming_p (access) });
  note (access, "Checked");
}

/* Plan the checks of BB, whose predecessors have had their turn.  */

void
planner::plan_block (basic_block bb)
{
  m_facts = facts_on_entry (bb);
  m_first_open = m_groups.size ();
  auto next = m_accesses[bb->index].begin ();
  for (gimple *stmt : statements (bb))
    {
      /* A volatile access joins no earlier group, as a probe that faulted
	 would then do so before the accesses in between.  */
      if (visible_p (stmt) && !is_gimple_call (stmt))
	m_first_open = m_groups.size ();
      for (; next != m_accesses[bb->index].end () && next->stmt == stmt; ++next)
	consider (*next, NULL);
      bool barrier = barrier_p (stmt);
      if (barrier)
	pass_barrier (m_facts);
      if (barrier || visible_p (stmt))
	m_first_open = m_groups.size ();
    }
  for (const memory_access &access : m_hoisted[bb->index])
    consider (access, single_succ (bb)->loop_father);

  m_facts_after[bb->index].swap (m_facts);
  m_done[bb->index] = true;
}

std::vector<check_group>
planner::plan ()
{
  scope_map scopes (m_fun);
  for (basic_block bb : m_order)
    collect (bb, scopes);
  if (m_reorder)
    for (class loop *loop : loops_list (m_fun, 0))
      hoist (loop);
  for (basic_block bb : m_order)
    plan_block (bb);
  return std::move (m_groups);
}

} // anonymous namespace

bool
may_reorder_p (function *fun)
{
  return (enabled_p (fun->decl, SETTING_PRUNE) && optimize
	  && !fun->can_throw_non_call_exceptions);
}

std::vector<check_group>
plan_checks (function *fun, const loop_versions &versions)
{
  return planner (fun, versions).plan ();
}
