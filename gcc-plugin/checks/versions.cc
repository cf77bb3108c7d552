/* Give counted loops a version that needs fewer checks.

	if (the loop is long && scan_loop (turns, streams...))
	  the loop, with no check of the accesses in those streams;
	else
	  the loop, with all its checks;

   So an error is still found by its own check, in its own turn.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "cfg.h"
#include "cfgloopmanip.h"
#include "tree-ssa-loop.h"
#include "tree-scalar-evolution.h"
#include "common/emit.h"
#include "checks/streams.h"
#include "checks/versions.h"

namespace {

/* Add to OUT the value of EXPR, which GCC's analysis of loops has made, and return
   it.  The program may never compute it, so it must not trap.  */

tree
compute (emitter &out, tree expr)
{
  return out.value (rewrite_to_non_trapping_overflow (unshare_expr (expr)));
}

/* Add to OUT the scan for COUNTED, and return its result.  */

tree
emit_scan (emitter &out, const counted_loop &counted)
{
  auto_vec<tree> arguments;
  arguments.safe_push (compute (out, counted.turns));
  arguments.safe_push (build_int_cst (unsigned_type_node, counted.streams.size ()));
  for (const stream &s : counted.streams)
    for (tree expr : { fold_convert (ptr_type_node, s.start), s.size, s.step })
      arguments.safe_push (compute (out, expr));

  tree result = make_ssa_name (integer_type_node);
  gcall *call = gimple_build_call_vec (runtime_decl (RUNTIME_SCAN_LOOP), arguments);
  gimple_call_set_lhs (call, result);
  out.add (call);
  return result;
}

/* Append what OUT holds to a new block on E, and return that.  */

basic_block
insert_block (emitter &out, edge e)
{
  basic_block bb = split_edge (e);
  out.insert_at_start (bb);
  return bb;
}

/* Copy the loop of COUNTED, and run the original only after a clean scan.  Return
   the copy, or null if GCC cannot make one.  */

class loop *
add_version (const counted_loop &counted)
{
  emitter out (gimple_location (counted.accesses.front ().stmt));
  tree suits = compute (out, counted.condition);
  insert_block (out, loop_preheader_edge (counted.loop));

  /* Nothing tells how long the loop is, so both are to be fast.  */
  profile_probability even = profile_probability::even ();
  basic_block choice;
  initialize_original_copy_tables ();
  class loop *copy
    = loop_version (counted.loop,
		    build2 (NE_EXPR, boolean_type_node, suits, boolean_false_node),
		    &choice, even, even, even, even, true);
  free_original_copy_tables ();
  if (!copy)
    return NULL;

  edge to_scan, to_copy;
  extract_true_false_edges_from_block (choice, &to_scan, &to_copy);
  out.add (gimple_build_cond (NE_EXPR, emit_scan (out, counted), integer_zero_node,
			      NULL_TREE, NULL_TREE));
  basic_block scan = insert_block (out, to_scan);
  edge clean = single_succ_edge (scan);
  edge doubt = make_edge (scan, to_copy->dest, EDGE_FALSE_VALUE);
  clean->flags = (clean->flags & ~EDGE_FALLTHRU) | EDGE_TRUE_VALUE;
  doubt->flags |= clean->flags & EDGE_IRREDUCIBLE_LOOP;
  clean->probability = profile_probability::very_likely ();
  doubt->probability = clean->probability.invert ();
  return copy;
}

} // anonymous namespace

loop_versions
version_loops (function *fun)
{
  loop_versions versions;
  std::vector<counted_loop> found = find_counted_loops (fun);
  for (const counted_loop &counted : found)
    {
      for (const memory_access &access : counted.accesses)
	if (access.object ())
	  mark_addressable (access.object ());
      class loop *copy = add_version (counted);
      if (!copy)
	continue;
      versions.fallbacks.insert (copy->inner ? copy->inner : copy);
      for (const memory_access &access : counted.accesses)
	versions.scanned.insert ({ access.stmt, access.ref });
    }

  if (!found.empty ())
    {
      mark_virtual_operands_for_renaming (fun);
      update_ssa (TODO_update_ssa);
      scev_reset ();
    }
  return versions;
}
