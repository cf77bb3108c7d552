/* Keep SRA from splitting a variable that has marks of its scope.

   To SRA a mark is a call that is passed the variable.  It would store the parts
   before the scope begins and load them after it ends, and those accesses would be
   reported.  It leaves alone a variable whose address is taken in any other way.  So
   for the length of that pass, each mark follows an idle copy of the address.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "support/passes.h"
#include "common/emit.h"
#include "common/scope.h"
#include "stack/passes.h"

namespace {

/* Put such a copy before MARK.  */

void
add_copy (gimple *mark)
{
  tree address = unshare_expr (gimple_call_arg (mark, 0));
  emitter out (gimple_location (mark));
  out.add (gimple_build_assign (make_ssa_name (TREE_TYPE (address)), address));
  out.insert_before (mark);
}

/* Delete the copy before MARK, if it is there.  */

void
remove_copy (gimple *mark)
{
  gimple_stmt_iterator gsi = gsi_for_stmt (mark);
  gsi_prev_nondebug (&gsi);
  gimple *copy = gsi_end_p (gsi) ? NULL : gsi_stmt (gsi);
  if (copy && is_gimple_assign (copy) && gimple_assign_rhs_code (copy) == ADDR_EXPR
      && TREE_CODE (gimple_assign_lhs (copy)) == SSA_NAME
      && has_zero_uses (gimple_assign_lhs (copy)))
    remove_statement (copy);
}

class pass_keep_whole : public gimple_opt_pass
{
public:
  pass_keep_whole (gcc::context *context, bool start)
    : gimple_opt_pass (gimple_pass_data ("*rezzan_whole"), context), m_start (start) {}

  opt_pass *clone () final override { return new pass_keep_whole (m_ctxt, m_start); }
  bool gate (function *) final override { return gcc_splits_passed_variables; }

  unsigned int
  execute (function *fun) final override
  {
    for (gimple *mark : find_statements (fun, scope_mark_p))
      if (marked_variable (mark))
	(m_start ? add_copy : remove_copy) (mark);
    return 0;
  }

private:
  bool m_start;
};

} // anonymous namespace

opt_pass *
make_pass_keep_whole (gcc::context *context, bool start)
{
  return new pass_keep_whole (context, start);
}
