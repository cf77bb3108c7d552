/* Keep the loads whose values go to a variable that has lost its marks.

   With AddressSanitizer, a structure or array whose address was taken stays in
   memory, so every load that fills it is checked.  We let GCC split it into
   registers and drop the unused ones.  The values that were loaded for those
   get a mark of their own, which uses them until their loads are pinned.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "support/asm.h"
#include "support/passes.h"
#include "common/emit.h"
#include "common/value-mark.h"
#include "checks/within-object.h"
#include "stack/kept-values.h"
#include "stack/passes.h"

namespace {

/* Return true if STMT has a read that may be out of bounds.  */

bool
may_read_astray_p (gimple *stmt)
{
  std::vector<memory_access> accesses;
  find_accesses (stmt, accesses);
  return std::any_of (accesses.begin (), accesses.end (),
		      [] (const memory_access &access)
		      { return !access.write && !within_object_p (access); });
}

/* Return true if VALUE is the result of a load or a call that may read out of
   bounds, and that GCC could delete.  */

bool
from_memory_p (tree value)
{
  if (TREE_CODE (value) != SSA_NAME)
    return false;
  gimple *def = SSA_NAME_DEF_STMT (value);
  if (is_gimple_call (def))
    return (gimple_vuse (def) && !gimple_call_internal_p (def)
	    && !(gimple_call_flags (def) & (ECF_MALLOC | ECF_RETURNS_TWICE)));
  return !gimple_has_volatile_ops (def) && may_read_astray_p (def);
}

/* Return true if the SSA name VALUE has a mark.  */

bool
marked_p (tree value)
{
  imm_use_iterator iterator;
  use_operand_p use;
  FOR_EACH_IMM_USE_FAST (use, iterator, value)
    if (value_mark_p (USE_STMT (use), KEPT_VALUE_MARK))
      return true;
  return false;
}

/* Mark the values from memory on which those in PENDING depend.  */

void
mark_sources (std::vector<tree> pending)
{
  hash_set<tree> seen;
  while (!pending.empty ())
    {
      tree value = pending.back ();
      pending.pop_back ();
      if (TREE_CODE (value) != SSA_NAME || SSA_NAME_IS_DEFAULT_DEF (value)
	  || SSA_NAME_OCCURS_IN_ABNORMAL_PHI (value) || seen.add (value))
	continue;

      gimple *def = SSA_NAME_DEF_STMT (value);
      if (!from_memory_p (value))
	{
	  ssa_op_iter iterator;
	  use_operand_p use;
	  FOR_EACH_PHI_OR_STMT_USE (use, def, iterator, SSA_OP_USE)
	    pending.push_back (USE_FROM_PTR (use));
	}
      else if (!marked_p (value))
	{
	  emitter out (gimple_location (def));
	  out.add (build_value_mark (gimple_location (def), value));
	  out.insert_after (def);
	}
    }
}

/* Remove the marks, once the loads are pinned.  A call cannot be pinned, so an
   empty `asm' goes on using the result of one that has no other effect.  */

class pass_end_kept_values : public gimple_opt_pass
{
public:
  explicit pass_end_kept_values (gcc::context *context)
    : gimple_opt_pass (gimple_pass_data ("*rezzan_kept"), context) {}

  opt_pass *clone () final override { return new pass_end_kept_values (m_ctxt); }
  unsigned int execute (function *) final override;
};

unsigned int
pass_end_kept_values::execute (function *fun)
{
  for (gimple *mark : value_marks (fun, KEPT_VALUE_MARK))
    {
      tree value = gimple_call_arg (mark, 0);
      if (from_memory_p (value) && is_gimple_call (SSA_NAME_DEF_STMT (value))
	  && !gimple_has_side_effects (SSA_NAME_DEF_STMT (value)))
	{
	  emitter out (gimple_location (mark));
	  out.add (build_volatile_asm ("", {}, { { "X", value } }));
	  out.insert_before (mark);
	}
      remove_statement (mark);
    }
  return 0;
}

} // anonymous namespace

void
keep_stored_values (function *fun, std::set<tree> &variables)
{
  std::multimap<tree, gimple *> stores;
  for (gimple *stmt : find_statements (fun, gimple_store_p))
    if (!gimple_clobber_p (stmt))
      stores.insert ({ get_base_address (gimple_get_lhs (stmt)), stmt });

  /* Visit the variables in an order that does not depend on addresses.  */
  std::vector<tree> order (variables.begin (), variables.end ()), values;
  std::sort (order.begin (), order.end (),
	     [] (tree a, tree b) { return DECL_UID (a) < DECL_UID (b); });
  for (tree variable : order)
    {
      /* ASan too lets a scalar live in a register.  */
      if (is_gimple_reg_type (TREE_TYPE (variable)))
	continue;

      /* What is copied from another local counts as stored here.  */
      std::vector<tree> pending = { variable };
      std::set<tree> seen = { variable };
      while (!pending.empty ())
	{
	  auto range = stores.equal_range (pending.back ());
	  pending.pop_back ();
	  for (auto store = range.first; store != range.second; ++store)
	    {
	      gimple *stmt = store->second;
	      if (!gimple_assign_single_p (stmt))
		continue;
	      tree source = gimple_assign_rhs1 (stmt);
	      if (TREE_CODE (source) == SSA_NAME)
		values.push_back (source);
	      else if (may_read_astray_p (stmt))
		variables.erase (variable);
	      else if (gimple_assign_load_p (stmt)
		       && auto_var_p (get_base_address (source))
		       && seen.insert (get_base_address (source)).second)
		pending.push_back (get_base_address (source));
	    }
	}
    }
  mark_sources (values);
}

bool
prune_kept_values (function *fun)
{
  std::vector<tree> values;
  for (gimple *mark : value_marks (fun, KEPT_VALUE_MARK))
    if (!from_memory_p (gimple_call_arg (mark, 0)))
      {
	values.push_back (gimple_call_arg (mark, 0));
	remove_statement (mark);
      }
  mark_sources (values);
  return !values.empty ();
}

opt_pass *
make_pass_end_kept_values (gcc::context *context)
{
  return new pass_end_kept_values (context);
}
