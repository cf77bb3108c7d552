/* Turn off the optimizations that the checks cannot follow.

   The checks go in after the optimizers.  So the few optimizations that
   touch memory which the program does not, that drop a bad access, or that
   lose its line, are turned off here.  pass-pin.cc holds back others, for
   the accesses that may be bad.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "support/passes.h"
#include "support/walk.h"
#include "x86_64/target.h"
#include "checks/speculation.h"

namespace {

/* A gate for a pass that must not run.  */

bool
never ()
{
  return false;
}

/* The vectorizer's gate.  Keep it off the loops that may end early, where it
   would load a whole vector before it knew where the data ends.  */

bool
keep_early_exits_scalar ()
{
  if (current_loops)
    for (class loop *loop : loops_list (cfun, LI_ONLY_INNERMOST))
      if (!single_exit (loop))
	loop->dont_vectorize = true;
  return true;
}

/* Return true if the current function stores to no bit-field.  */

bool
no_bit_field_store_p ()
{
  basic_block bb;
  FOR_EACH_BB_FN (bb, cfun)
    for (gimple *stmt : statements (bb))
      if (is_gimple_assign (stmt)
	  && contains_bitfld_component_ref_p (gimple_assign_lhs (stmt)))
	return false;
  return true;
}

/* Called before each pass.  Options are set this late because a function's
   attributes may have reset them.  */

void
before_pass (void *, void *)
{
  /* It assumes that no index is out of bounds, and ends loops early.  */
  flag_aggressive_loop_optimizations = 0;

  /* It loads a field on the path that uses only its neighbour.  */
  flag_hoist_adjacent_loads = 0;

  /* A masked access would hide which of its elements are touched.  */
  param_vect_partial_vector_usage = 0;

  /* These share code between branches, so that a report would name the line
     of one that did not run.  */
  flag_code_hoisting = flag_crossjumping = flag_tree_tail_merge = 0;

  /* Likewise between functions.  */
  flag_ipa_icf_functions = 0;
}

/* A gather or a scatter has no one address to check.  */

void
start_unit (void *, void *)
{
  disable_gather_scatter ();
}

} // anonymous namespace

void
register_speculation_limits (const char *plugin)
{
  register_callback (plugin, PLUGIN_START_UNIT, start_unit, NULL);
  register_callback (plugin, PLUGIN_OVERRIDE_GATE, before_pass, NULL);

  /* It makes conditional loads unconditional, or masks them.  */
  gate_pass (plugin, "ifcvt", never);

  if (gcc_vectorizes_early_exits)
    gate_pass (plugin, "vect", keep_early_exits_scalar);

  /* It replaces loads of neighbouring bytes by one of their whole word.  */
  if (gcc_ifcombine_merges_loads)
    gate_pass (plugin, "ifcombine", never);

  /* It rewrites the bytes around the bit-fields that are stored.  */
  gate_pass (plugin, "store-merging", no_bit_field_store_p);
}
