/* Make fewer calls of `use' and `infect'.

   A value is set, for this purpose, if it is the same in both twins.  That holds
   for a constant, for a value that has been used, and for whatever is computed
   from such values.  The twins take the same branches, so it holds for a PHI if
   it does for each argument; and so, by induction, for a loop's counter.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "tree-ssa-dce.h"
#include "support/walk.h"
#include "uninit/comparisons.h"
#include "uninit/prune.h"
#include "uninit/words.h"

namespace {

/* How many operations a value is followed back, to operands that were used only
   after it was computed.  */
const unsigned max_depth = 5;

bool
use_p (gimple *stmt)
{
  return runtime_call_p (stmt, RUNTIME_USE);
}

bool
infection_p (gimple *stmt)
{
  return runtime_call_p (stmt, RUNTIME_INFECT);
}

/* Return the value from which VALUE is computed reversibly in one step; or null.  */

tree
source_of (tree value)
{
  return (TREE_CODE (value) == SSA_NAME
	  ? reversible_operand (SSA_NAME_DEF_STMT (value)) : NULL_TREE);
}

/* Return true if the result of STMT depends only on its operands in registers.  */

bool
deterministic_p (gimple *stmt)
{
  if (gimple_assign_load_p (stmt))
    {
      tree base = get_base_address (gimple_assign_rhs1 (stmt));
      return (TREE_CODE (base) == STRING_CST
	      || (VAR_P (base) && is_global_var (base) && TREE_READONLY (base)));
    }
  if (infection_p (stmt))
    return true;
  if (is_gimple_call (stmt))
    return ((gimple_call_builtin_p (stmt, BUILT_IN_NORMAL)
	     || gimple_call_internal_p (stmt))
	    && (gimple_call_flags (stmt) & ECF_CONST)
	    && !gimple_call_internal_p (stmt, IFN_DEFERRED_INIT));
  return is_gimple_assign (stmt);
}

/* Which values are set, at each place in a function.  */

class set_values
{
public:
  set_values (function *fun, const std::vector<gimple *> &uses);

  /* Return true if VALUE is set just before the statement of BB that has the
     number POSITION, or by default at its end.  */
  bool set_p (tree value, basic_block bb, unsigned position = UINT_MAX,
	      unsigned depth = 0);

private:
  bool operands_set_p (gimple *stmt, basic_block bb, unsigned position,
		       unsigned depth);
  bool set_when_defined_p (gimple *def);
  bool update (gimple *def);

  /* By SSA version: the uses that show a name to be set, and whether it is set
     from its definition on.  */
  std::vector<std::vector<gimple *>> m_uses;
  std::vector<bool> m_always;
};

/* Assume that every name is set from the start, and withdraw that until nothing
   contradicts it.  USES are those of FUN.  */

set_values::set_values (function *fun, const std::vector<gimple *> &uses)
  : m_uses (num_ssa_names), m_always (num_ssa_names, true)
{
  renumber_gimple_stmt_uids (fun);
  for (gimple *use : uses)
    for (tree value = gimple_call_arg (use, 0); value && TREE_CODE (value) == SSA_NAME;
	 value = source_of (value))
      m_uses[SSA_NAME_VERSION (value)].push_back (use);

  unsigned version;
  tree name;
  FOR_EACH_SSA_NAME (version, name, fun)
    if (SSA_NAME_IS_DEFAULT_DEF (name))
      m_always[version] = (SSA_NAME_VAR (name)
			   && (TREE_CODE (SSA_NAME_VAR (name)) == RESULT_DECL
			       || SSA_NAME_VAR (name) == fun->static_chain_decl));

  std::vector<basic_block> order = reverse_postorder (fun);
  for (bool changed = true; changed;)
    {
      changed = false;
      for (basic_block bb : order)
	{
	  for (gphi_iterator i = gsi_start_phis (bb); !gsi_end_p (i); gsi_next (&i))
	    changed |= update (i.phi ());
	  for (gimple *stmt : statements (bb))
	    changed |= update (stmt);
	}
    }
}

/* Withdraw the assumption for the results of DEF if it fails, and then return
   true.  */

bool
set_values::update (gimple *def)
{
  bool changed = false;
  ssa_op_iter iterator;
  def_operand_p result;
  FOR_EACH_PHI_OR_STMT_DEF (result, def, iterator, SSA_OP_DEF)
    {
      unsigned version = SSA_NAME_VERSION (DEF_FROM_PTR (result));
      if (m_always[version] && !set_when_defined_p (def))
	{
	  m_always[version] = false;
	  changed = true;
	}
    }
  return changed;
}

/* Return true if the result of DEF is set at once.  */

bool
set_values::set_when_defined_p (gimple *def)
{
  if (gphi *merge = dyn_cast<gphi *> (def))
    {
      for (edge e : gimple_bb (merge)->preds)
	if (!set_p (PHI_ARG_DEF_FROM_EDGE (merge, e), e->src))
	  return false;
      return true;
    }
  if (is_gimple_call (def) && gimple_call_builtin_p (def, BUILT_IN_NORMAL)
      && (gimple_call_flags (def) & ECF_MALLOC))
    return true;
  return (runtime_call_p (def, RUNTIME_SETTLE)
	  || operands_set_p (def, gimple_bb (def), gimple_uid (def), 0));
}

/* Return true if STMT computes its result from values that are set at POSITION
   in BB.  DEPTH is as for set_p.  */

bool
set_values::operands_set_p (gimple *stmt, basic_block bb, unsigned position,
			    unsigned depth)
{
  if (!deterministic_p (stmt))
    return false;
  ssa_op_iter iterator;
  tree operand;
  FOR_EACH_SSA_TREE_OPERAND (operand, stmt, iterator, SSA_OP_USE)
    if (!set_p (operand, bb, position, depth))
      return false;
  return true;
}

bool
set_values::set_p (tree value, basic_block bb, unsigned position, unsigned depth)
{
  if (TREE_CODE (value) != SSA_NAME || m_always[SSA_NAME_VERSION (value)])
    return true;
  for (gimple *use : m_uses[SSA_NAME_VERSION (value)])
    if (gimple_bb (use) == bb ? gimple_uid (use) < position
	: dominated_by_p (CDI_DOMINATORS, bb, gimple_bb (use)))
      return true;
  return (depth < max_depth
	  && operands_set_p (SSA_NAME_DEF_STMT (value), bb, position, depth + 1));
}

/* Return the only edge by which LOOP is entered, or null.  */

edge
entry_of (class loop *loop)
{
  edge entry = NULL;
  for (edge e : loop->header->preds)
    if (!dominated_by_p (CDI_DOMINATORS, e->src, loop->header))
      {
	if (entry || (e->flags & EDGE_COMPLEX))
	  return NULL;
	entry = e;
      }
  return entry;
}

/* VALUE is used in the header of a loop, which ENTRY leads to.  Return a value
   whose use on that edge would do as well, by what KNOWN says; or null.  */

tree
initial_value (tree value, edge entry, set_values &known)
{
  basic_block header = entry->dest;
  for (; value && TREE_CODE (value) == SSA_NAME; value = source_of (value))
    {
      gimple *def = SSA_NAME_DEF_STMT (value);
      if (SSA_NAME_OCCURS_IN_ABNORMAL_PHI (value))
	break;
      if (gimple_bb (def) != header)
	return value;
      if (gphi *merge = dyn_cast<gphi *> (def))
	{
	  for (edge e : header->preds)
	    if (e != entry && !known.set_p (PHI_ARG_DEF_FROM_EDGE (merge, e), e->src))
	      return NULL_TREE;
	  return PHI_ARG_DEF_FROM_EDGE (merge, entry);
	}
    }
  return NULL_TREE;
}

/* USE is to be replaced by one of VALUE on the edge ENTRY.  */

struct hoist
{
  gimple *use;
  tree value;
  edge entry;
};

/* Return the uses in FUN that can move out of their loop, by what KNOWN says.
   Each is sure to be reached, with no call before it.  */

std::vector<hoist>
find_hoists (function *fun, set_values &known)
{
  std::vector<hoist> hoists;
  if (!loops_for_fn (fun))
    return hoists;
  for (class loop *loop : loops_list (fun, 0))
    {
      edge entry = loop->header ? entry_of (loop) : NULL;
      if (!entry)
	continue;
      for (gimple *stmt : statements (loop->header))
	if (use_p (stmt))
	  {
	    if (tree value = initial_value (gimple_call_arg (stmt, 0), entry, known))
	      hoists.push_back ({ stmt, value, entry });
	  }
	else if (!is_gimple_assign (stmt) && gimple_has_side_effects (stmt))
	  break;
    }
  return hoists;
}

/* Delete USE, and add to OPERANDS the version of what it used.  */

void
remove_use (gimple *use, bitmap operands)
{
  tree value = gimple_call_arg (use, 0);
  if (TREE_CODE (value) == SSA_NAME)
    bitmap_set_bit (operands, SSA_NAME_VERSION (value));
  remove_statement (use);
}

/* Replace INFECTION, whose witness is set, by its answer; and add to OPERANDS the
   version of the witness.  */

void
remove_infection (gimple *infection, bitmap operands)
{
  tree answer = gimple_call_lhs (infection), witness = gimple_call_arg (infection, 0);
  if (!answer)
    return remove_use (infection, operands);
  if (TREE_CODE (witness) == SSA_NAME)
    bitmap_set_bit (operands, SSA_NAME_VERSION (witness));
  gimple_stmt_iterator gsi = gsi_for_stmt (infection);
  gsi_replace (&gsi, gimple_build_assign (answer, build_zero_cst (TREE_TYPE (answer))),
	       false);
}

/* Delete FUN's needless uses and move others, as for remove_use with OPERANDS.
   Return true if any has moved.  */

bool
prune_once (function *fun, bitmap operands)
{
  std::vector<gimple *> uses = find_statements (fun, use_p);
  std::vector<gimple *> infections = find_statements (fun, infection_p);
  if (uses.empty () && infections.empty ())
    return false;
  calculate_dominance_info (CDI_DOMINATORS);
  set_values known (fun, uses);

  std::set<gimple *> needless;
  for (const auto &calls : { uses, infections })
    for (gimple *call : calls)
      if (known.set_p (gimple_call_arg (call, 0), gimple_bb (call), gimple_uid (call)))
	needless.insert (call);

  std::map<basic_block, edge> entries;
  for (const hoist &each : find_hoists (fun, known))
    if (needless.insert (each.use).second)
      {
	/* An earlier move may have split the edge.  */
	edge &entry = entries.insert ({ gimple_bb (each.use), each.entry }).first->second;
	emitter out (gimple_location (each.use));
	emit_use (out, each.value);
	out.insert_on (entry);
	if (entry->dest != gimple_bb (each.use))
	  entry = single_succ_edge (entry->dest);
      }

  for (gimple *use : uses)
    if (needless.count (use))
      remove_use (use, operands);
  for (gimple *infection : infections)
    if (needless.count (infection) || !gimple_call_lhs (infection))
      remove_infection (infection, operands);
  return !entries.empty ();
}

/* Return true if a use can be put off until after STMT.  */

bool
harmless_p (gimple *stmt)
{
  return is_gimple_assign (stmt) && !gimple_vuse (stmt) && !gimple_could_trap_p (stmt);
}

/* Return true if a report would give FIRST and SECOND the same stack.  */

bool
same_place_p (gimple *first, gimple *second)
{
  return (gimple_block (first) == gimple_block (second)
	  && gimple_lineno (first) == gimple_lineno (second));
}

} // anonymous namespace

void
prune_uses (function *fun)
{
  bool had_dominators = dom_info_available_p (CDI_DOMINATORS);
  auto_bitmap operands;
  if (prune_once (fun, operands))
    prune_once (fun, operands);
  simple_dce_from_worklist (operands);
  if (!had_dominators)
    free_dominance_info (CDI_DOMINATORS);
}

void
merge_uses (function *fun)
{
  for (gimple *use : find_statements (fun, use_p))
    {
      gimple_call_set_tail (as_a<gcall *> (use), false);
      gimple_stmt_iterator gsi = gsi_for_stmt (use);
      do
	gsi_prev_nondebug (&gsi);
      while (!gsi_end_p (gsi) && harmless_p (gsi_stmt (gsi)));
      if (gsi_end_p (gsi) || !use_p (gsi_stmt (gsi)) || !same_place_p (gsi_stmt (gsi), use)
	  || stmt_references_abnormal_ssa_name (gsi_stmt (gsi)))
	continue;

      emitter out (gimple_location (use));
      gimple_call_set_arg (use, 0, mix_words (out, gimple_call_arg (gsi_stmt (gsi), 0),
					      gimple_call_arg (use, 0)));
      out.insert_before (use);
      update_stmt (use);
      remove_statement (gsi_stmt (gsi));
    }
}
