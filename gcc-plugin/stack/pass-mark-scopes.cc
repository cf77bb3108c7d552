/* Mark the scopes of variables.

   GCC's own marks, which asan-marks.cc asks for, would each clobber all
   memory, keep their variable out of registers for good, and be lost in
   link-time optimization.  So they are exchanged for ours at once.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "asan.h"
#include "support/passes.h"
#include "common/emit.h"
#include "common/scope.h"
#include "common/settings.h"
#include "stack/passes.h"

namespace {

/* Return the clobber that directly precedes GSI and ends the life of
   VARIABLE, or null.  */

gimple *
clobber_before (gimple_stmt_iterator gsi, tree variable)
{
  gsi_prev_nondebug (&gsi);
  if (gsi_end_p (gsi) || !gimple_clobber_p (gsi_stmt (gsi)))
    return NULL;
  return gimple_assign_lhs (gsi_stmt (gsi)) == variable ? gsi_stmt (gsi) : NULL;
}

/* Replace GCC's mark MARK by ours, if WANTED, or else delete it.  */

void
exchange_mark (gimple *mark, bool wanted)
{
  bool ends = asan_mark_p (mark, ASAN_MARK_POISON);
  gcall *ours = gimple_build_call (runtime_decl (ends ? RUNTIME_SCOPE_ENDS
						 : RUNTIME_SCOPE_BEGINS),
				   1, gimple_call_arg (mark, 1));
  gimple_set_location (ours, gimple_location (mark));
  if (tree variable = wanted ? marked_variable (ours) : NULL_TREE)
    {
      /* A mark after the clobber would make the variable live again, and
	 so rule out a tail call.  */
      gimple_stmt_iterator gsi = gsi_for_stmt (mark);
      if (gimple *clobber = clobber_before (gsi, variable))
	gsi = gsi_for_stmt (clobber);
      gsi_insert_before (&gsi, ours, GSI_SAME_STMT);
    }
  remove_statement (mark);
}

class pass_mark_scopes : public gimple_opt_pass
{
public:
  explicit pass_mark_scopes (gcc::context *context)
    : gimple_opt_pass (gimple_pass_data ("rezzan_mark"), context) {}

  unsigned int execute (function *) final override;
};

unsigned int
pass_mark_scopes::execute (function *fun)
{
  std::vector<gimple *> marks;
  basic_block bb;
  FOR_EACH_BB_FN (bb, fun)
    for (gimple *stmt : statements (bb))
      if (gimple_call_internal_p (stmt, IFN_ASAN_MARK))
	marks.push_back (stmt);
  if (marks.empty ())
    return 0;

  /* A jump from another function may land in a scope without a mark.  */
  bool wanted = (enabled_p (fun->decl, SETTING_SCOPE)
		 && !fun->calls_setjmp && !fun->has_nonlocal_label);
  for (gimple *mark : marks)
    exchange_mark (mark, wanted);

  /* So may a `goto'.  The source can name a variable only in its scope,
     so where the marks say otherwise they are wrong.  */
  scope_map scopes (fun);
  std::set<tree> wrong;
  for_each_late_mention (fun, scopes, MENTION_ACCESS | MENTION_ADDRESS,
			 [&] (gimple *, tree decl) { wrong.insert (decl); });
  for (gimple *mark : scopes.marks ())
    if (wrong.count (marked_variable (mark)))
      remove_statement (mark);
  return 0;
}

} // anonymous namespace

opt_pass *
make_pass_mark_scopes (gcc::context *context)
{
  return new pass_mark_scopes (context);
}
