/* Turn the marks of bounds into code.

   Each becomes a comparison, and a call of the runtime if that fails.  A member's
   bounds are known, and so are a variable's.  For any other root, the function
   keeps a rezzan_extent with the object that the root was in last time:

        place = root + extent.minus_start;
        if (place >= extent.span)
          place = find_extent (root, &extent);
        size = extent.size;
        ...
        if (place + offset >= size)
          check_jump (root, offset, ...);

   The first part is shared by the marks on one root, outside loops if it can be.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "tree-hash-traits.h"
#include "support/passes.h"
#include "common/emit.h"
#include "common/settings.h"
#include "bounds/marks.h"
#include "bounds/passes.h"

namespace {

/* The marks that share the search for their root's object.  */

struct lookup
{
  tree root;
  std::vector<gimple *> marks;
  gimple *position;		/* A GIMPLE_NOP where the search goes.  */
};

/* Where a root lies in its object, and the size of that.  */

struct placement
{
  tree place, size;
};

/* Return true if ROOT has its value at the end of BB, before any statement that
   ends that.  */

bool
available_p (tree root, basic_block bb)
{
  if (bb->index < NUM_FIXED_BLOCKS)
    return false;
  gimple *def = TREE_CODE (root) == SSA_NAME ? SSA_NAME_DEF_STMT (root) : NULL;
  if (!def || !gimple_bb (def))
    return true;
  return (gimple_bb (def) == bb ? !stmt_ends_bb_p (def)
	  : dominated_by_p (CDI_DOMINATORS, bb, gimple_bb (def)));
}

/* Return the block that runs least often among BB and those before its loops, of
   those where ROOT has its value.  */

basic_block
cheapest_block (tree root, basic_block bb)
{
  basic_block best = bb;
  while (loop_outer (bb->loop_father))
    {
      bb = get_immediate_dominator (CDI_DOMINATORS, bb->loop_father->header);
      if (!available_p (root, bb))
	break;
      if (!(bb->count > best->count))
	best = bb;
    }
  return best;
}

/* Return the lookup for MARKS, which have one root, with its position in BB.  */

lookup
plan_lookup (const std::vector<gimple *> &marks, basic_block bb)
{
  lookup plan = { bounds_mark (marks[0]).base (), marks, gimple_build_nop () };
  gimple_set_location (plan.position, gimple_location (marks[0]));
  auto first = std::find_if (marks.begin (), marks.end (),
			     [bb] (gimple *mark) { return gimple_bb (mark) == bb; });
  gimple_stmt_iterator gsi
    = first == marks.end () ? gsi_last_bb (bb) : gsi_for_stmt (*first);
  if (first != marks.end () || (!gsi_end_p (gsi) && stmt_ends_bb_p (gsi_stmt (gsi))))
    gsi_insert_before (&gsi, plan.position, GSI_SAME_STMT);
  else
    gsi_insert_after (&gsi, plan.position, GSI_NEW_STMT);
  return plan;
}

/* Append to PLANS the lookups for MARKS, which have one root.  They share one,
   unless that would run more often than their own.  */

void
plan_lookups (const std::vector<gimple *> &marks, std::vector<lookup> &plans)
{
  tree root = bounds_mark (marks[0]).base ();
  basic_block common = NULL;
  profile_count apart = profile_count::zero ();
  std::vector<basic_block> blocks;
  std::map<basic_block, std::vector<gimple *>> by_block;
  for (gimple *mark : marks)
    {
      basic_block bb = cheapest_block (root, gimple_bb (mark));
      common = nearest_common_dominator (CDI_DOMINATORS, common, bb);
      if (!by_block.count (bb))
	{
	  blocks.push_back (bb);
	  apart += bb->count;
	}
      by_block[bb].push_back (mark);
    }

  common = cheapest_block (root, common);
  if (available_p (root, common) && !(common->count > apart))
    plans.push_back (plan_lookup (marks, common));
  else
    for (basic_block bb : blocks)
      plans.push_back (plan_lookup (by_block[bb], bb));
}

/* Return the lookups for the marks of FUN that need one.  */

std::vector<lookup>
plan_lookups (function *fun)
{
  /* Code cannot move freely where there are abnormal edges.  */
  bool shares = !fun->calls_setjmp && !fun->has_nonlocal_label;
  std::vector<std::vector<gimple *>> groups;
  hash_map<tree_operand_hash, size_t> numbers;
  HOST_WIDE_INT offset, size;
  std::vector<lookup> plans;
  for (gimple *stmt : value_marks (fun, JUMP_MARK))
    {
      tree root = bounds_mark (stmt).base ();
      if (place_in_variable (root, &offset, &size))
	continue;
      if (!shares)
	{
	  plans.push_back (plan_lookup ({ stmt }, gimple_bb (stmt)));
	  continue;
	}
      if (!numbers.get (root))
	{
	  numbers.put (root, groups.size ());
	  groups.emplace_back ();
	}
      groups[*numbers.get (root)].push_back (stmt);
    }
  for (const std::vector<gimple *> &group : groups)
    plan_lookups (group, plans);
  return plans;
}

/* Return the address of a new static rezzan_extent.  */

tree
make_extent ()
{
  static unsigned count;
  char label[32];
  ASM_GENERATE_INTERNAL_LABEL (label, "Lrezzan_extent", count++);
  tree decl = build_decl (UNKNOWN_LOCATION, VAR_DECL, get_identifier (label),
			  build_array_type_nelts (sizetype, (sizeof (rezzan_extent)
							     / sizeof (size_t))));
  SET_DECL_ASSEMBLER_NAME (decl, DECL_NAME (decl));
  TREE_STATIC (decl) = TREE_ADDRESSABLE (decl) = 1;
  DECL_ARTIFICIAL (decl) = DECL_IGNORED_P (decl) = DECL_USER_ALIGN (decl) = 1;
  varpool_node::add (decl);
  return build_fold_addr_expr (decl);
}

/* Put the statements of OUT before STMT, and after STMT a branch to a new, rarely
   run block, which is taken if CODE holds between A and B.  Return that block.  */

basic_block
branch_after (gimple *stmt, emitter &out, tree_code code, tree a, tree b)
{
  a = out.value (a);
  gcond *test = gimple_build_cond (code, a, out.value (b), NULL_TREE, NULL_TREE);
  gimple_set_location (test, gimple_location (stmt));
  out.insert_before (stmt);
  return insert_cond_bb (gimple_bb (stmt), stmt, test,
			 profile_probability::very_unlikely ());
}

/* Return the word at OFFSET in EXTENT, and add its load to OUT.  */

tree
load_field (emitter &out, tree extent, size_t offset)
{
  return out.value (memory_at (sizetype, extent, offset));
}

/* Emit the lookup PLAN, and return what it finds.  */

placement
expand_lookup (const lookup &plan)
{
  tree extent = make_extent ();
  emitter out (gimple_location (plan.position));
  tree start = load_field (out, extent, offsetof (rezzan_extent, minus_start));
  tree span = load_field (out, extent, offsetof (rezzan_extent, span));
  tree guess
    = out.value (size_binop (PLUS_EXPR, fold_convert (sizetype, plan.root), start));
  basic_block cold = branch_after (plan.position, out, GE_EXPR, guess, span);
  tree found = out.call (RUNTIME_FIND_EXTENT, { plan.root, extent });
  found = out.value (fold_convert (sizetype, found));
  out.insert_at_start (cold);

  basic_block join = single_succ (cold);
  gphi *phi = create_phi_node (make_ssa_name (sizetype), join);
  for (edge e : join->preds)
    add_phi_arg (phi, e->src == cold ? found : guess, e, UNKNOWN_LOCATION);
  tree size = load_field (out, extent, offsetof (rezzan_extent, size));
  out.insert_at_start (join);
  remove_statement (plan.position);
  return { gimple_phi_result (phi), size };
}

/* Replace MARK, which is for a jump from a root that lies at WHERE.  */

void
expand_jump (const bounds_mark &mark, const placement &where)
{
  emitter out (gimple_location (mark.stmt ()));
  tree place
    = size_binop (PLUS_EXPR, where.place, fold_convert (sizetype, mark.offset ()));
  basic_block cold = branch_after (mark.stmt (), out, GE_EXPR, place, where.size);
  out.call (RUNTIME_CHECK_JUMP, { mark.base (), mark.offset (), mark.size (),
				  mark.access (), mark.stride () });
  out.insert_at_start (cold);
  remove_statement (mark.stmt ());
}

/* Replace MARK, which is for a member.  */

void
expand_member (const bounds_mark &mark)
{
  emitter out (gimple_location (mark.stmt ()));
  tree offset = fold_convert (sizetype, mark.offset ());
  tree size = fold_convert (sizetype, mark.size ());
  tree extent = fold_convert (sizetype, mark.extent ());
  tree tested = offset, most = size_binop (MINUS_EXPR, extent, size);
  if (!fits_p (size_zero_node, size, extent))
    {
      /* If the sum wraps, one of its terms is too large.  */
      tested = size_binop (MAX_EXPR, size_binop (MAX_EXPR, offset, size),
			   size_binop (PLUS_EXPR, offset, size));
      most = extent;
    }
  basic_block cold = branch_after (mark.stmt (), out, GT_EXPR, tested, most);
  out.call (RUNTIME_CHECK_MEMBER,
	    { mark.base (), offset, size, mark.access (), extent, mark.name () });
  out.insert_at_start (cold);
  remove_statement (mark.stmt ());
}

class pass_expand_bounds : public gimple_opt_pass
{
public:
  explicit pass_expand_bounds (gcc::context *context)
    : gimple_opt_pass (gimple_pass_data ("rezzan_expand_bounds"), context) {}

  bool gate (function *) final override { return unit_has_bounds_p (); }
  unsigned int execute (function *) final override;
};

unsigned int
pass_expand_bounds::execute (function *fun)
{
  std::vector<gimple *> marks = find_statements (fun, bounds_mark_p);
  if (marks.empty ())
    return 0;

  /* A function that opted out has marks too, if it inlined a checked one.  */
  if (!enabled_p (fun->decl, SETTING_CHECKS))
    {
      for (gimple *mark : marks)
	remove_statement (mark);
      return 0;
    }

  loop_optimizer_init (AVOID_CFG_MODIFICATIONS);
  calculate_dominance_info (CDI_DOMINATORS);
  remove_proven_marks (fun, optimize);
  marks = find_statements (fun, bounds_mark_p);
  std::vector<lookup> plans = plan_lookups (fun);
  free_dominance_info (CDI_DOMINATORS);

  /* Splitting a block moves all that follows, so start at the end.  */
  std::map<gimple *, placement> placements;
  for (size_t i = plans.size (); i-- > 0;)
    {
      placement where = expand_lookup (plans[i]);
      for (gimple *mark : plans[i].marks)
	placements[mark] = where;
    }
  for (size_t i = marks.size (); i-- > 0;)
    {
      bounds_mark mark (marks[i]);
      HOST_WIDE_INT offset, size;
      if (mark.member_p ())
	expand_member (mark);
      else if (place_in_variable (mark.base (), &offset, &size))
	expand_jump (mark, { size_int (offset), size_int (size) });
      else
	expand_jump (mark, placements[marks[i]]);
    }
  loop_optimizer_finalize ();
  return finish_changes (fun);
}

} // anonymous namespace

opt_pass *
make_pass_expand_bounds (gcc::context *context)
{
  return new pass_expand_bounds (context);
}
