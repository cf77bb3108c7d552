/* Remove the marks of bounds that are sure to pass, or that others vouch for.

   Each access has the usual check too, which sees any that lands in a redzone.  So
   an access that is a short step from a good one is good, or is reported by that
   check.  A loop that moves in such steps needs only its first checked.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "tree-data-ref.h"
#include "tree-scalar-evolution.h"
#include "tree-ssa-loop.h"
#include "tree-ssa-loop-ivopts.h"
#include "support/passes.h"
#include "x86_64/target.h"
#include "common/emit.h"
#include "checks/values.h"
#include "bounds/marks.h"
#include "bounds/members.h"
#include "bounds/passes.h"

namespace {

/* The most earlier marks on the same base that one is compared with.  */
const size_t max_compared = 32;

/* Return the bounds of VALUE in BB, as a signed size.  Unless THOROUGH, know only
   those of a constant.  */

bounds
signed_bounds (tree value, basic_block bb, bool thorough)
{
  if (TREE_CODE (value) == INTEGER_CST)
    return { signed_offset (value), signed_offset (value) };
  bounds any = { HOST_WIDE_INT_MIN, HOST_WIDE_INT_MAX };
  bounds found = thorough ? bounds_of (value, bb) : any;
  return found.low >= any.low && found.high <= any.high ? found : any;
}

/* Return true if MARK is sure to pass.  THOROUGH is for signed_bounds.  */

bool
proven_p (const bounds_mark &mark, bool thorough)
{
  if (integer_zerop (mark.base ())
      || (integer_zerop (mark.size ())
	  && !(tree_to_uhwi (mark.access ()) & REZZAN_ACCESS_REFERENCE)))
    return true;

  basic_block bb = gimple_bb (mark.stmt ());
  bounds offset = signed_bounds (mark.offset (), bb, thorough);
  if (mark.member_p ())
    {
      if (!tree_fits_shwi_p (mark.extent ()) || offset.low < 0)
	return false;
      if (tree_to_shwi (mark.extent ()) == open_extent)
	return true;
      bounds size = signed_bounds (mark.size (), bb, thorough);
      return size.low >= 0 && offset.high + size.high <= tree_to_shwi (mark.extent ());
    }

  HOST_WIDE_INT start, size;
  if (place_in_variable (mark.base (), &start, &size))
    return offset.low + start >= 0 && offset.high + start < size;
  return short_step_p (offset.low) && short_step_p (offset.high);
}

/* Return true if MARK is for an access that touches memory.  */

bool
touches_p (const bounds_mark &mark)
{
  return (integer_nonzerop (mark.size ())
	  && !(tree_to_uhwi (mark.access ()) & REZZAN_ACCESS_REFERENCE));
}

/* Return true if a call in BB before STMT may not return.  */

bool
may_stop_before_p (basic_block bb, gimple *stmt)
{
  for (gimple *earlier : statements (bb))
    if (earlier == stmt)
      break;
    else if (is_gimple_call (earlier) && !gimple_call_internal_p (earlier)
	     && gimple_has_side_effects (earlier))
      return true;
  return false;
}

/* MARK is for a jump.  If each turn of its loop has it a short step from the last,
   move it before the loop or remove it.  Return the mark if it was moved, or null.  */

gimple *
leave_loop (const bounds_mark &mark)
{
  gimple *stmt = mark.stmt ();
  basic_block bb = gimple_bb (stmt);
  class loop *loop = bb->loop_father;
  affine_iv offset;
  if (!loop_outer (loop) || (bb->flags & BB_IRREDUCIBLE_LOOP) || !touches_p (mark)
      || !dominated_by_p (CDI_DOMINATORS, loop->latch, bb)
      || !expr_invariant_in_loop_p (loop, mark.base ())
      || !simple_iv (loop, loop, mark.offset (), &offset, false)
      || !short_step_p (signed_offset (offset.step)))
    return NULL;

  if (TREE_CODE (offset.base) == INTEGER_CST
      && short_step_p (signed_offset (offset.base)))
    {
      remove_statement (stmt);
      return NULL;
    }
  if (bb != loop->header || may_stop_before_p (bb, stmt)
      || contains_abnormal_ssa_name_p (offset.base)
      || generic_expr_could_trap_p (offset.base))
    return NULL;

  emitter out (gimple_location (stmt));
  tree first = out.value (rewrite_to_non_trapping_overflow (offset.base));
  gimple *moved = build_value_mark (UNKNOWN_LOCATION, mark.base (), first, mark.size (),
				    mark.access (), mark.stride ());
  out.add (moved);
  out.insert_on (loop_preheader_edge (loop));
  remove_statement (stmt);
  return moved;
}

/* A mark, with its offset as the sum of VARIABLE and CONSTANT.  */

struct split_mark
{
  explicit split_mark (gimple *stmt) : mark (stmt)
  {
    split_constant_offset (mark.offset (), &variable, &constant);
  }

  bounds_mark mark;
  tree variable, constant;
};

/* Return true if LATER must pass once EARLIER, which has the same base, has.  */

bool
vouches_for_p (const split_mark &earlier, const split_mark &later)
{
  const bounds_mark &a = earlier.mark, &b = later.mark;
  if (a.member_p () != b.member_p () || !touches_p (a)
      || !dominated_by_p (CDI_DOMINATORS, gimple_bb (b.stmt ()), gimple_bb (a.stmt ()))
      || !operand_equal_p (earlier.variable, later.variable))
    return false;
  widest_int step = signed_offset (later.constant) - signed_offset (earlier.constant);
  if (!a.member_p ())
    return short_step_p (step);

  /* A mark at a constant offset that is still here is sure to fail.  */
  return (!integer_zerop (later.variable) && operand_equal_p (a.extent (), b.extent ())
	  && TREE_CODE (b.size ()) == INTEGER_CST && step >= 0
	  && step + wi::to_widest (b.size ()) <= wi::to_widest (a.size ()));
}

/* Remove the marks of FUN that an earlier one vouches for.  */

void
remove_repeated_marks (function *fun)
{
  std::map<hashval_t, std::vector<split_mark>> by_base;
  std::vector<gimple *> repeated;
  for (basic_block bb : reverse_postorder (fun))
    for (gimple *stmt : statements (bb))
      if (bounds_mark_p (stmt))
	{
	  split_mark later (stmt);
	  tree base = later.mark.base ();
	  std::vector<split_mark> &seen = by_base[iterative_hash_expr (base, 0)];
	  auto recent = seen.end () - std::min (seen.size (), max_compared);
	  if (std::any_of (recent, seen.end (),
			   [&] (const split_mark &earlier)
			     {
			       return (operand_equal_p (earlier.mark.base (), base)
				       && vouches_for_p (earlier, later));
			     }))
	    repeated.push_back (stmt);
	  seen.push_back (later);
	}
  for (gimple *stmt : repeated)
    remove_statement (stmt);
}

class pass_prune_bounds : public gimple_opt_pass
{
public:
  pass_prune_bounds (gcc::context *context, bool thorough)
    : gimple_opt_pass (gimple_pass_data (thorough ? "rezzan_prune_bounds"
					 : "*rezzan_fold_bounds"), context),
      m_thorough (thorough) {}

  opt_pass *clone () final override
  {
    return new pass_prune_bounds (m_ctxt, m_thorough);
  }

  bool gate (function *) final override { return optimize && unit_has_bounds_p (); }
  unsigned int execute (function *) final override;

private:
  bool m_thorough;
};

unsigned int
pass_prune_bounds::execute (function *fun)
{
  if (!m_thorough)
    return remove_proven_marks (fun, false) ? TODO_update_address_taken : 0;
  if (find_statements (fun, bounds_mark_p).empty ())
    return 0;

  loop_optimizer_init (LOOPS_NORMAL | LOOPS_HAVE_RECORDED_EXITS);
  calculate_dominance_info (CDI_DOMINATORS);
  scev_initialize ();
  remove_proven_marks (fun, true);
  remove_repeated_marks (fun);
  if (!fun->calls_setjmp && !fun->has_nonlocal_label)
    for (gimple *stmt : value_marks (fun, JUMP_MARK))
      while (stmt)
	stmt = leave_loop (bounds_mark (stmt));
  remove_repeated_marks (fun);
  scev_finalize ();
  loop_optimizer_finalize ();
  return TODO_cleanup_cfg;
}

} // anonymous namespace

bool
place_in_variable (tree pointer, HOST_WIDE_INT *offset, HOST_WIDE_INT *size)
{
  poly_int64 within;
  tree object = (TREE_CODE (pointer) == ADDR_EXPR
		 ? get_addr_base_and_unit_offset (TREE_OPERAND (pointer, 0), &within)
		 : NULL_TREE);
  if (!object || !(DECL_P (object) || TREE_CODE (object) == STRING_CST))
    return false;
  *offset = fixed_value (within);
  *size = known_size (TREE_TYPE (object));
  if (!DECL_P (object))
    return *size != 0;

  /* A flexible array member may have an initializer.  */
  if (DECL_SIZE_UNIT (object) && tree_fits_shwi_p (DECL_SIZE_UNIT (object)))
    *size = tree_to_shwi (DECL_SIZE_UNIT (object));

  /* A definition elsewhere may be larger, and a section is one array.  */
  return (*size != 0
	  && !(VAR_P (object) && is_global_var (object)
	       && (DECL_EXTERNAL (object) ? TREE_CODE (TREE_TYPE (object)) != ARRAY_TYPE
		   : lookup_attribute ("section", DECL_ATTRIBUTES (object)) != NULL)));
}

bool
remove_proven_marks (function *fun, bool thorough)
{
  bool changed = false;
  for (gimple *stmt : find_statements (fun, bounds_mark_p))
    if (proven_p (bounds_mark (stmt), thorough))
      {
	remove_statement (stmt);
	changed = true;
      }
  return changed;
}

opt_pass *
make_pass_prune_bounds (gcc::context *context, bool thorough)
{
  return new pass_prune_bounds (context, thorough);
}
