/* Check that pointers which are ordered or subtracted lie in one object.

   GCC's front ends would add these calls, but only beside -fsanitize=address.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "support/passes.h"
#include "support/walk.h"
#include "common/emit.h"
#include "common/settings.h"
#include "bounds/passes.h"

namespace {

/* Return true if FUN is to check the operands of CODE, when they are pointers.  */

bool
checked_p (function *fun, tree_code code)
{
  switch (code)
    {
    case POINTER_DIFF_EXPR:
      return (enabled_p (fun->decl, SETTING_POINTER_SUBTRACT)
	      && !opted_out_p (fun->decl, SANITIZE_POINTER_SUBTRACT));
    case LT_EXPR:
    case LE_EXPR:
    case GT_EXPR:
    case GE_EXPR:
    case MIN_EXPR:
    case MAX_EXPR:
      return (enabled_p (fun->decl, SETTING_POINTER_COMPARE)
	      && !opted_out_p (fun->decl, SANITIZE_POINTER_COMPARE));
    default:
      return false;
    }
}

/* Put the check of the operands A and B before STMT.  */

void
check_pair (gimple *stmt, tree a, tree b)
{
  if (!POINTER_TYPE_P (TREE_TYPE (a))
      || !ADDR_SPACE_GENERIC_P (TYPE_ADDR_SPACE (TREE_TYPE (TREE_TYPE (a)))))
    return;
  emitter out (gimple_location (stmt));
  out.call (RUNTIME_CHECK_PAIR, { a, b });
  out.insert_before (stmt);
}

class pass_pointer_pairs : public gimple_opt_pass
{
public:
  explicit pass_pointer_pairs (gcc::context *context)
    : gimple_opt_pass (gimple_pass_data ("rezzan_pairs"), context) {}

  bool gate (function *) final override
  {
    return unit_settings () & (SETTING_POINTER_COMPARE | SETTING_POINTER_SUBTRACT);
  }

  unsigned int execute (function *) final override;
};

unsigned int
pass_pointer_pairs::execute (function *fun)
{
  auto wanted_p = [fun] (gimple *stmt)
    {
      if (is_a<gcond *> (stmt))
	return checked_p (fun, gimple_cond_code (stmt));
      return is_gimple_assign (stmt) && checked_p (fun, gimple_assign_rhs_code (stmt));
    };
  for (gimple *stmt : find_statements (fun, wanted_p))
    if (is_a<gcond *> (stmt))
      check_pair (stmt, gimple_cond_lhs (stmt), gimple_cond_rhs (stmt));
    else
      check_pair (stmt, gimple_assign_rhs1 (stmt), gimple_assign_rhs2 (stmt));
  return finish_changes (fun);
}

} // anonymous namespace

opt_pass *
make_pass_pointer_pairs (gcc::context *context)
{
  return new pass_pointer_pairs (context);
}
