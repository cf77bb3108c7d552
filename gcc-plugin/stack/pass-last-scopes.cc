/* Drop the marks with which a function ends, now that it will not be inlined,
   as they would rule out its tail calls.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "support/passes.h"
#include "common/emit.h"
#include "common/scope.h"
#include "stack/passes.h"
#include "stack/stray-access.h"

namespace {

/* Return true if STMT may touch a variable.  */

bool
touches_memory_p (gimple *stmt)
{
  return (gimple_vuse (stmt) && !scope_mark_p (stmt) && !gimple_clobber_p (stmt)
	  && !is_a<greturn *> (stmt));
}

class pass_last_scopes : public gimple_opt_pass
{
public:
  explicit pass_last_scopes (gcc::context *context)
    : gimple_opt_pass (gimple_pass_data ("rezzan_last"), context) {}

  unsigned int execute (function *) final override;
};

unsigned int
pass_last_scopes::execute (function *fun)
{
  std::set<tree> unmarked;
  for (gimple *mark : unobserved_ends (fun, touches_memory_p))
    {
      unmarked.insert (marked_variable (mark));
      remove_statement (mark);
    }
  if (unmarked.empty ())
    return 0;

  /* The marks no longer keep these stores from being deleted.  */
  basic_block bb;
  FOR_EACH_BB_FN (bb, fun)
    for (gimple *stmt : statements (bb))
      if (tree decl = stray_store (stmt))
	if (unmarked.count (decl))
	  make_volatile (stmt, gimple_assign_lhs (stmt));
  return 0;
}

} // anonymous namespace

opt_pass *
make_pass_last_scopes (gcc::context *context)
{
  return new pass_last_scopes (context);
}
