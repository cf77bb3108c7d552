/* Guard `alloca' blocks and variable-length arrays.

   The runtime is told to erase their tokens when their stack is given up,
   and likewise after a jump that it does not interpose.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "calls.h"
#include "support/passes.h"
#include "support/walk.h"
#include "common/emit.h"
#include "common/settings.h"
#include "stack/passes.h"

namespace {

/* Add to OUT a call of the built-in CODE with ARGUMENTS.  */

tree
call_builtin (emitter &out, built_in_function code,
	      std::initializer_list<tree> arguments)
{
  return out.call (builtin_decl_explicit (code), arguments);
}

/* Give redzones to the block that CALL allocates.  */

void
guard_block (gcall *call)
{
  /* The optimizers have relied on this, which grows with the vectors.  */
  unsigned HOST_WIDE_INT promised
    = (gimple_call_num_args (call) > 1 ? tree_to_uhwi (gimple_call_arg (call, 1))
       : BIGGEST_ALIGNMENT);
  unsigned HOST_WIDE_INT align = MAX (promised / BITS_PER_UNIT, REZZAN_FRAME_ALIGN);
  unsigned HOST_WIDE_INT left = ROUND_UP (REZZAN_FIRST_OBJECT, align);

  emitter out (gimple_location (call));
  tree size = fold_convert (sizetype, gimple_call_arg (call, 0));
  tree whole = call_builtin (out, BUILT_IN_ALLOCA_WITH_ALIGN,
			     { size_binop (PLUS_EXPR, size,
					   size_int (left + REZZAN_ALLOCA_RIGHT)),
			       size_int (align * BITS_PER_UNIT) });
  gcall *larger = as_a<gcall *> (SSA_NAME_DEF_STMT (whole));
  gimple_call_set_alloca_for_var (larger, gimple_call_alloca_for_var_p (call));
  tree block = out.value (fold_build_pointer_plus_hwi (whole, left));
  out.call (RUNTIME_GUARD_ALLOCA, { block, size, out.activation () });
  out.insert_before (call);

  basic_block bb = gimple_bb (call);
  gimple_stmt_iterator gsi = gsi_for_stmt (call);
  unlink_stmt_vdef (call);
  gsi_replace (&gsi, gimple_build_assign (gimple_call_lhs (call), block), true);
  gimple_purge_dead_eh_edges (bb);
}

/* Before STMT, clear the blocks allocated since the stack pointer was
   SAVED.  */

void
release_blocks (gimple *stmt, tree saved)
{
  /* Room for outgoing arguments may lie between it and the blocks.  */
  emitter out (gimple_location (stmt));
  tree low = call_builtin (out, BUILT_IN_ALLOCA, { size_zero_node });
  tree now = call_builtin (out, BUILT_IN_STACK_SAVE, {});
  tree used = size_binop (MINUS_EXPR, fold_convert (sizetype, saved),
			  fold_convert (sizetype, now));
  out.call (RUNTIME_RELEASE_STACK, { low, fold_build_pointer_plus (low, used) });
  out.insert_before (stmt);
}

/* Return true if control can come to just after STMT from frames that
   have left their tokens behind, without a call that we interpose.  */

bool
landing_p (gimple *stmt)
{
  if (glabel *label = dyn_cast<glabel *> (stmt))
    return DECL_NONLOCAL (gimple_label_label (label));
  tree callee = is_gimple_call (stmt) ? gimple_call_fndecl (stmt) : NULL_TREE;
  return (callee && DECL_NAME (callee)
	  && (fndecl_built_in_p (callee, BUILT_IN_SETJMP_RECEIVER)
	      || id_equal (DECL_NAME (callee), "vfork")));
}

class pass_alloca : public gimple_opt_pass
{
public:
  explicit pass_alloca (gcc::context *context)
    : gimple_opt_pass (gimple_pass_data ("rezzan_alloca"), context) {}

  bool gate (function *fun) final override
  {
    return enabled_p (fun->decl, SETTING_STACK);
  }

  unsigned int execute (function *) final override;
};

unsigned int
pass_alloca::execute (function *fun)
{
  std::vector<gimple *> blocks, restores, landings;
  basic_block bb;
  FOR_EACH_BB_FN (bb, fun)
    for (gimple *stmt : statements (bb))
      if (gimple_alloca_call_p (stmt) && gimple_call_lhs (stmt))
	blocks.push_back (stmt);
      else if (gimple_call_builtin_p (stmt, BUILT_IN_STACK_RESTORE))
	restores.push_back (stmt);
      else if (landing_p (stmt))
	landings.push_back (stmt);
  if (blocks.empty () && landings.empty ())
    return 0;

  free_dominance_info (CDI_DOMINATORS);
  for (gimple *stmt : landings)
    {
      emitter out (gimple_location (stmt));
      out.call (RUNTIME_LANDED, {});
      if (is_a<glabel *> (stmt))
	out.insert_at_start (gimple_bb (stmt));
      else
	out.insert_after (stmt);
    }

  if (!blocks.empty ())
    {
      emitter entry (DECL_SOURCE_LOCATION (fun->decl));
      tree first = call_builtin (entry, BUILT_IN_STACK_SAVE, {});
      entry.insert_on (single_succ_edge (ENTRY_BLOCK_PTR_FOR_FN (fun)));
      for (gimple *stmt : exit_statements (fun))
	release_blocks (stmt, first);
      for (gimple *stmt : restores)
	release_blocks (stmt, gimple_call_arg (stmt, 0));
      for (gimple *stmt : blocks)
	guard_block (as_a<gcall *> (stmt));
    }
  return finish_changes (fun) | TODO_cleanup_cfg;
}

} // anonymous namespace

opt_pass *
make_pass_alloca (gcc::context *context)
{
  return new pass_alloca (context);
}
