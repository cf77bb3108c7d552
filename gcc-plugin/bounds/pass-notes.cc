/* Keep what the checks of bounds need until a function is in SSA form.

   By then GCC has folded a call such as `strcpy (s->name, "text")' to a move, and
   with -flto has dropped the names of types.  So this pass notes the names, and
   hides each constant argument of such a call in a variable.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "support/passes.h"
#include "common/settings.h"
#include "bounds/library.h"
#include "bounds/members.h"
#include "bounds/passes.h"

namespace {

/* A callback of walk_gimple_seq, for the statement at GSI.  */

tree
visit_statement (gimple_stmt_iterator *gsi, bool *, walk_stmt_info *)
{
  gcall *call = dyn_cast<gcall *> (gsi_stmt (*gsi));
  if (!call || !gimple_call_fndecl (call))
    return NULL_TREE;
  note_function (gimple_call_fndecl (call));
  if (!library_call_p (call))
    return NULL_TREE;

  for (unsigned i = 0; i < gimple_call_num_args (call); i++)
    {
      tree argument = gimple_call_arg (call, i);
      if (!is_gimple_min_invariant (argument)
	  || !is_gimple_reg_type (TREE_TYPE (argument)))
	continue;

      gassign *copy = gimple_build_assign (create_tmp_reg (TREE_TYPE (argument)),
					   argument);
      gimple_set_location (copy, gimple_location (call));
      gsi_insert_before (gsi, copy, GSI_SAME_STMT);
      gimple_call_set_arg (call, i, gimple_assign_lhs (copy));
    }
  return NULL_TREE;
}

/* Likewise for the part of an operand at NODE.  */

tree
visit_operand (tree *node, int *descend, void *)
{
  if (TREE_CODE (*node) == COMPONENT_REF)
    note_member (*node);
  *descend = !IS_TYPE_OR_DECL_P (*node);
  return NULL_TREE;
}

class pass_bounds_notes : public gimple_opt_pass
{
public:
  explicit pass_bounds_notes (gcc::context *context)
    : gimple_opt_pass (gimple_pass_data ("*rezzan_bounds_notes", 0), context) {}

  bool gate (function *fun) final override
  {
    if (unit_has_bounds_p ())
      note_function (fun->decl);
    return checks_bounds_p (fun);
  }

  unsigned int execute (function *) final override;
};

unsigned int
pass_bounds_notes::execute (function *fun)
{
  walk_stmt_info info = {};
  gimple_seq body = gimple_body (fun->decl);
  walk_gimple_seq (body, NULL, visit_operand, &info);
  walk_gimple_seq_mod (&body, visit_statement, NULL, &info);
  gimple_set_body (fun->decl, body);
  return 0;
}

} // anonymous namespace

/* The callers of std::array's functions, and of the inline ones of
   _FORTIFY_SOURCE, have the checks for those.  */

bool
checks_bounds_p (function *fun)
{
  return (unit_has_bounds_p () && enabled_p (fun->decl, SETTING_BOUNDS)
	  && !opted_out_p (fun->decl, SANITIZE_BOUNDS)
	  && !ignored_p (fun->decl, unit_bounds_ignore_list ())
	  && !fndecl_built_in_p (fun->decl) && !std_array_function_p (fun->decl));
}

bool
unit_has_bounds_p ()
{
  return in_lto_p || (unit_settings () & SETTING_BOUNDS);
}

opt_pass *
make_pass_bounds_notes (gcc::context *context)
{
  return new pass_bounds_notes (context);
}
