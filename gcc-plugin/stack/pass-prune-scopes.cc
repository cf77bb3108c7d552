/* Drop the marks of scopes that cannot matter, so that their variables can
   live in registers.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "support/passes.h"
#include "common/emit.h"
#include "common/scope.h"
#include "checks/overlap.h"
#include "stack/kept-values.h"
#include "stack/passes.h"
#include "stack/stray-access.h"

namespace {

/* Return true if STMT computes a value that nothing uses.  */

bool
unused_value_p (gimple *stmt)
{
  return (is_gimple_assign (stmt)
	  && TREE_CODE (gimple_assign_lhs (stmt)) == SSA_NAME
	  && has_zero_uses (gimple_assign_lhs (stmt)));
}

class pass_prune_scopes : public gimple_opt_pass
{
public:
  explicit pass_prune_scopes (gcc::context *context)
    : gimple_opt_pass (gimple_pass_data ("rezzan_scope"), context) {}

  opt_pass *clone () final override { return new pass_prune_scopes (m_ctxt); }
  unsigned int execute (function *) final override;
};

/* A variable needs no marks if its address is not taken and it is accessed
   only while in scope.  The marks also stay if a store may overflow it: GCC
   would delete that store as dead if nothing read the variable.  */

unsigned int
pass_prune_scopes::execute (function *fun)
{
  /* The other kinds of mark may be all that takes a variable's address.  */
  bool changed = prune_copy_marks (fun, false);
  changed |= prune_kept_values (fun);
  unsigned todo = changed ? TODO_update_address_taken : 0;
  scope_map scopes (fun);
  if (scopes.marks ().empty ())
    return todo;

  std::set<tree> needed;
  auto need = [&] (tree decl) { needed.insert (decl); };
  for_each_late_mention (fun, scopes, MENTION_ACCESS,
			 [&] (gimple *stmt, tree decl)
    {
      need (decl);
      if (gimple_assign_single_p (stmt))
	for (tree ref : { gimple_assign_lhs (stmt), gimple_assign_rhs1 (stmt) })
	  if (get_base_address (ref) == decl)
	    make_volatile (stmt, ref);
    });

  basic_block bb;
  FOR_EACH_BB_FN (bb, fun)
    {
      for (gphi_iterator i = gsi_start_phis (bb); !gsi_end_p (i); gsi_next (&i))
	for_each_mention (i.phi (), MENTION_ADDRESS, need);
      for (gimple *stmt : statements (bb))
	if (!scope_mark_p (stmt) && !unused_value_p (stmt))
	  {
	    for_each_mention (stmt, MENTION_ADDRESS, need);
	    need (stray_store (stmt));
	  }
    }

  std::set<tree> unneeded;
  for (gimple *mark : scopes.marks ())
    if (marked_variable (mark) && !needed.count (marked_variable (mark)))
      unneeded.insert (marked_variable (mark));
  if (!unneeded.empty ())
    keep_stored_values (fun, unneeded);

  for (gimple *mark : scopes.marks ())
    if (unneeded.count (marked_variable (mark)))
      {
	remove_statement (mark);
	todo = TODO_update_address_taken;
      }
  return todo;
}

} // anonymous namespace

opt_pass *
make_pass_prune_scopes (gcc::context *context)
{
  return new pass_prune_scopes (context);
}
