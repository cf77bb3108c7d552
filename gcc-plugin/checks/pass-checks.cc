/* Check each load and store.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "tree-ssa-loop.h"
#include "tree-ssa-loop-niter.h"
#include "tree-scalar-evolution.h"
#include "support/passes.h"
#include "support/walk.h"
#include "common/emit.h"
#include "common/module.h"
#include "common/settings.h"
#include "checks/builtin-access.h"
#include "checks/expand.h"
#include "checks/lines.h"
#include "checks/merged-fields.h"
#include "checks/overlap.h"
#include "checks/library-call.h"
#include "checks/passes.h"

namespace {

/* CALL may not return, and then stores no result.  So if its result goes
   to memory that needs a check, store it in a statement of its own.  */

void
separate_result (gcall *call)
{
  tree lhs = gimple_call_lhs (call), type = TREE_TYPE (lhs);
  if (!REFERENCE_CLASS_P (lhs) || gimple_call_return_slot_opt_p (call)
      || gimple_call_tail_p (call) || gimple_call_internal_p (call)
      || TREE_ADDRESSABLE (type) || int_size_in_bytes (type) <= 0)
    return;

  tree result = create_tmp_var (TYPE_MAIN_VARIANT (type));
  gimple_call_set_lhs (call, result);
  update_stmt (call);
  emitter out (gimple_location (call));
  out.add (gimple_build_assign (lhs, result));
  out.insert_after (call);
}

/* CALL has no result operand.  If it is to build a result in place, give it a
   variable for that, which can have redzones as GCC's own room cannot.  */

void
restore_result (gcall *call)
{
  if (gimple_call_internal_p (call) || !gimple_call_return_slot_opt_p (call)
      || gimple_call_noreturn_p (call) || gimple_call_tail_p (call))
    return;
  tree type = gimple_call_return_type (call);
  if (AGGREGATE_TYPE_P (type) && !TREE_ADDRESSABLE (type)
      && int_size_in_bytes (type) > 0)
    {
      gimple_call_set_lhs (call, create_tmp_var (TYPE_MAIN_VARIANT (type)));
      update_stmt (call);
    }
}

/* Give FUN's counted loops their versions, and return the checks that remain.  */

std::vector<check_group>
plan_with_versions (function *fun)
{
  loop_versions versions;
  bool study_loops = may_reorder_p (fun);
  if (study_loops)
    {
      scev_initialize ();
      if (optimize >= 2)
	versions = version_loops (fun);
    }

  calculate_dominance_info (CDI_POST_DOMINATORS);
  std::vector<check_group> groups = plan_checks (fun, versions);
  free_dominance_info (CDI_POST_DOMINATORS);
  if (study_loops)
    {
      free_numbers_of_iterations_estimates (fun);
      scev_finalize ();
    }
  return groups;
}

class pass_checks : public gimple_opt_pass
{
public:
  explicit pass_checks (gcc::context *context)
    : gimple_opt_pass (gimple_pass_data ("rezzan_checks"), context) {}

  unsigned int execute (function *) final override;
};

unsigned int
pass_checks::execute (function *fun)
{
  /* A function that opted out has marks too, if it inlined a checked one.  */
  prune_copy_marks (fun, true);
  if (!enabled_p (fun->decl, SETTING_CHECKS))
    return 0;

  note_settings_in_use (settings_of (fun->decl));
  restore_locations (fun);
  load_deciding_bytes (fun);
  std::vector<gcall *> calls;
  basic_block bb;
  FOR_EACH_BB_FN (bb, fun)
    for (gimple *stmt : statements (bb))
      if (gcall *call = dyn_cast<gcall *> (stmt))
	calls.push_back (call);
  for (gcall *call : calls)
    if (gimple_call_lhs (call))
      separate_result (call);
    else
      restore_result (call);
  for (gcall *call : calls)
    check_library_call (call);

  loop_optimizer_init (optimize ? LOOPS_NORMAL | LOOPS_HAVE_RECORDED_EXITS
		       : AVOID_CFG_MODIFICATIONS);
  std::vector<check_group> groups = plan_with_versions (fun);
  for (gcall *call : calls)
    {
      keep_caller_frame (call);
      keep_library_call (call);
    }

  /* Splitting a block moves all that follows, so start at the end.  */
  free_dominance_info (CDI_DOMINATORS);
  for (size_t i = groups.size (); i-- > 0;)
    if (!groups[i].hoisted_from)
      expand_check (groups[i]);
  for (const check_group &group : groups)
    if (group.hoisted_from)
      expand_check (group);

  loop_optimizer_finalize ();
  expand_copy_marks (fun);
  return finish_changes (fun);
}

} // anonymous namespace

opt_pass *
make_pass_checks (gcc::context *context)
{
  return new pass_checks (context);
}
