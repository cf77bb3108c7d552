/* Find the accesses that step through memory in a loop.

   A scan must not fault where the program would not.  So an access counts only
   if it is made in every turn of a loop that is sure to make them all: one with
   a single exit, and no call that could fail to return.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "predict.h"
#include "tree-ssa-loop.h"
#include "tree-ssa-loop-ivopts.h"
#include "tree-ssa-loop-niter.h"
#include "tree-scalar-evolution.h"
#include "support/walk.h"
#include "checks/barriers.h"
#include "checks/streams.h"
#include "checks/within-object.h"

namespace {

/* A scan costs about as much as the checks of so many turns.  */
const unsigned min_turns = 32;

/* A longer step makes a scan read more than the probes would.  */
const HOST_WIDE_INT max_step = 16;

/* Accesses that are no further apart share a stream.  */
const HOST_WIDE_INT max_span = 64;

/* With fewer turns than this, no size overflows.  */
const unsigned max_turns = INT_MAX;

/* These bound the growth of the code.  */
const size_t max_statements = 120;
const size_t max_statements_per_access = 24;
const size_t max_streams = 8;

/* Set *IV to how EXPR changes in LOOP, and return true, if that is by the same
   step in each turn.  */

bool
affine_p (class loop *loop, tree expr, affine_iv *iv)
{
  return (simple_iv (loop, loop, expr, iv, true)
	  && !contains_abnormal_ssa_name_p (iv->base)
	  && !contains_abnormal_ssa_name_p (iv->step));
}

/* Return true if IV has a constant step of at most LIMIT either way.  */

bool
steps_within_p (const affine_iv &iv, HOST_WIDE_INT limit)
{
  return (TREE_CODE (iv.step) == INTEGER_CST
	  && IN_RANGE (int_cst_value (iv.step), -limit, limit));
}

/* Return the conjunction of the conditions A and B.  */

tree
both (tree a, tree b)
{
  return fold_build2 (TRUTH_AND_EXPR, boolean_type_node, a, b);
}

/* Return the condition that COUNT is from LOW to max_turns.  */

tree
at_least (tree count, unsigned low)
{
  return fold_build2 (LE_EXPR, boolean_type_node,
		      size_binop (MINUS_EXPR, count, size_int (low)),
		      size_int (max_turns - low));
}

/* Return the condition that A and B, which are compared as TYPE, meet without
   wrapping around.  */

tree
meeting_condition (tree type, const affine_iv &a, const affine_iv &b)
{
  type = unsigned_type_for (type);
  auto minus = [type] (tree x, tree y)
    {
      return fold_build2 (MINUS_EXPR, type, fold_convert (type, x), fold_convert (type, y));
    };
  tree step = minus (a.step, b.step);
  if (TREE_CODE (step) != INTEGER_CST || integer_zerop (step))
    return boolean_false_node;

  tree from = expand_simple_operations (a.base), to = expand_simple_operations (b.base);
  if (tree_int_cst_sign_bit (step))
    {
      std::swap (from, to);
      step = minus (b.step, a.step);
    }
  return fold_build2 (EQ_EXPR, boolean_type_node,
		      fold_build2 (TRUNC_MOD_EXPR, type, minus (to, from), step),
		      build_zero_cst (type));
}

/* Return the condition that a counter with STEP gets past BOUND without
   overflowing.  It goes on while `counter CODE BOUND' holds.  */

tree
passing_condition (tree_code code, tree step, tree bound)
{
  tree type = TREE_TYPE (bound);
  if (TREE_CODE (step) != INTEGER_CST)
    return boolean_false_node;
  unsigned precision = TYPE_PRECISION (type);
  bool up = code == LT_EXPR || code == LE_EXPR;
  int strict = code == LT_EXPR || code == GT_EXPR;
  wide_int end = (up ? wi::max_value (precision, TYPE_SIGN (type)) + strict
		  : wi::min_value (precision, TYPE_SIGN (type)) - strict);
  return fold_build2 (up ? LE_EXPR : GE_EXPR, boolean_type_node, bound,
		      wide_int_to_tree (type, end - wi::to_wide (fold_convert (type, step))));
}

/* Return the condition under which LOOP does not miss its EXIT.  GCC's count
   takes that for granted if a miss would be undefined, as when `p != end' steps
   over END.  But that is just the kind of error to be found.  */

tree
exit_condition (class loop *loop, edge exit)
{
  gcond *branch = as_a<gcond *> (gsi_stmt (gsi_last_bb (exit->src)));
  tree type = TREE_TYPE (gimple_cond_lhs (branch));
  affine_iv a, b;
  if (!affine_p (loop, gimple_cond_lhs (branch), &a)
      || !affine_p (loop, gimple_cond_rhs (branch), &b))
    return boolean_false_node;

  tree_code stay = gimple_cond_code (branch);
  if (exit->flags & EDGE_TRUE_VALUE)
    stay = invert_tree_comparison (stay, false);
  if (stay == NE_EXPR || stay == EQ_EXPR)
    return meeting_condition (type, a, b);

  /* No buffer lies near either end of a pointer's range.  */
  if (POINTER_TYPE_P (type))
    return boolean_true_node;
  auto passes = [type] (tree_code code, const affine_iv &counter, const affine_iv &bound)
    {
      return (integer_zerop (counter.step) ? boolean_true_node
	      : passing_condition (code, counter.step, fold_convert (type, bound.base)));
    };
  return both (passes (stay, a, b), passes (swap_tree_comparison (stay), b, a));
}

/* Return how often LOOP comes to its exit, or null if that is not known before it
   starts.  Add to *CONDITION what that rests on.  */

tree
count_turns (class loop *loop, tree *condition)
{
  edge exit = single_exit (loop);
  tree_niter_desc count;
  if (!exit || !number_of_iterations_exit_assumptions (loop, exit, &count, NULL)
      || TYPE_PRECISION (TREE_TYPE (count.niter)) > TYPE_PRECISION (sizetype))
    return NULL_TREE;
  *condition = both (both (*condition, exit_condition (loop, exit)),
		     both (fold_convert (boolean_type_node, count.assumptions),
			   invert_truthvalue (fold_convert (boolean_type_node,
							    count.may_be_zero))));
  return size_binop (PLUS_EXPR, fold_convert (sizetype, count.niter), size_one_node);
}

/* Return true if BB runs each time before its loop, which is counted, comes to its
   exit.  */

bool
in_every_turn_p (basic_block bb)
{
  return dominated_by_p (CDI_DOMINATORS, single_exit (bb->loop_father)->src, bb);
}

/* Return the condition under which INNER is entered in each turn of the loop
   around it, or null if a search up a chain of branches finds none.  */

tree
entry_condition (class loop *inner)
{
  tree condition = boolean_true_node;
  for (basic_block bb = loop_preheader_edge (inner)->src; !in_every_turn_p (bb);
       bb = single_pred (bb))
    {
      if (!single_pred_p (bb) || single_pred (bb)->loop_father != bb->loop_father)
	return NULL_TREE;
      edge e = single_pred_edge (bb);
      if (single_succ_p (e->src))
	continue;
      gcond *branch = safe_dyn_cast<gcond *> (gsi_stmt (gsi_last_bb (e->src)));
      if (!branch || e->src == single_exit (bb->loop_father)->src
	  || !INTEGRAL_TYPE_P (TREE_TYPE (gimple_cond_lhs (branch))))
	return NULL_TREE;
      tree test = fold_build2 (gimple_cond_code (branch), boolean_type_node,
			       gimple_cond_lhs (branch), gimple_cond_rhs (branch));
      condition = both (condition, (e->flags & EDGE_TRUE_VALUE
				    ? test : invert_truthvalue (test)));
    }
  return condition;
}

/* Return one access for each operand of STMT that is in memory, from the first to
   the last byte that needs a check.  */

std::vector<memory_access>
operand_accesses (gimple *stmt)
{
  std::vector<memory_access> parts, whole;
  find_accesses (stmt, parts);
  for (const memory_access &part : parts)
    if (!whole.empty () && whole.back ().ref == part.ref)
      whole.back ().size = part.end () - whole.back ().offset;
    else if (part.ref)
      whole.push_back (part);
  return whole;
}

/* The analysis of one loop, and of the one inside it if there is one.  */

class loop_survey
{
public:
  explicit loop_survey (class loop *loop)
    : m_result { loop, NULL_TREE, boolean_true_node, {}, {} } {}

  bool run ();
  const counted_loop &result () const { return m_result; }

private:
  /* The bytes from LOW to HIGH, counted from START.  They move by INNER_STEP in
     the inner loop, and by STEP in ours.  */
  struct span
  {
    tree start, step;
    HOST_WIDE_INT inner_step, low, high;
  };

  bool count ();
  bool join (const span &added);
  void consider (const memory_access &access);
  stream stream_for (const span &whole) const;

  counted_loop m_result;
  tree m_inner_turns = size_one_node;
  std::vector<span> m_spans;
};

/* Find the turns and the condition, and return true if they are known.  */

bool
loop_survey::count ()
{
  class loop *loop = m_result.loop, *inner = loop->inner;
  tree &condition = m_result.condition;
  tree total = m_result.turns = count_turns (loop, &condition);
  if (!total)
    return false;

  HOST_WIDE_INT most = max_loop_iterations_int (loop);
  if (inner)
    {
      m_inner_turns = count_turns (inner, &condition);
      tree entered = m_inner_turns ? entry_condition (inner) : NULL_TREE;
      if (!entered || !expr_invariant_in_loop_p (loop, m_inner_turns))
	return false;
      condition = both (both (condition, entered),
			both (at_least (total, 1), at_least (m_inner_turns, 1)));
      total = size_binop (MULT_EXPR, total, m_inner_turns);
    }
  else if (most >= 0 && most + 1 < min_turns)
    return false;

  condition = both (condition, at_least (total, min_turns));
  return (!integer_zerop (condition) && expr_invariant_in_loop_p (loop, condition)
	  && !contains_abnormal_ssa_name_p (condition));
}

/* Widen a span to hold ADDED, or keep that as a new one.  Return false if there
   is no room.  */

bool
loop_survey::join (const span &added)
{
  for (span &old : m_spans)
    {
      tree apart = size_binop (MINUS_EXPR, added.start, old.start);
      if (old.inner_step != added.inner_step || !operand_equal_p (old.step, added.step)
	  || TREE_CODE (apart) != INTEGER_CST
	  || !IN_RANGE (int_cst_value (apart), -max_span, max_span))
	continue;
      old.low = MIN (old.low, added.low + int_cst_value (apart));
      old.high = MAX (old.high, added.high + int_cst_value (apart));
      return true;
    }
  if (m_spans.size () == max_streams)
    return false;
  m_spans.push_back (added);
  return true;
}

/* Add ACCESS, which is made in every turn, if it belongs to a stream.  */

void
loop_survey::consider (const memory_access &access)
{
  class loop *loop = m_result.loop, *own = gimple_bb (access.stmt)->loop_father;
  if (access.large_p () || within_object_p (access))
    return;

  affine_iv iv;
  tree start = access.address (access.offset);
  HOST_WIDE_INT dense = MAX (max_step, access.size), inner_step = 0;
  if (own != loop)
    {
      if (!affine_p (own, start, &iv) || !steps_within_p (iv, dense))
	return;
      start = iv.base;
      inner_step = int_cst_value (iv.step);
    }
  if (!affine_p (loop, start, &iv))
    return;

  /* Rows may be any distance apart.  A fixed address is checked as cheaply
     before the loop, if it comes first.  */
  if (loop->inner ? integer_zerop (iv.step) && gimple_bb (access.stmt) == loop->header
      : integer_zerop (iv.step) || !steps_within_p (iv, dense))
    return;
  if (join ({ fold_convert (sizetype, iv.base), fold_convert (sizetype, iv.step),
	      inner_step, 0, access.size }))
    m_result.accesses.push_back (access);
}

/* Return the stream that holds WHOLE in each turn of the inner loop.  */

stream
loop_survey::stream_for (const span &whole) const
{
  tree way = size_binop (MULT_EXPR, size_int (abs_hwi (whole.inner_step)),
			 size_binop (MINUS_EXPR, m_inner_turns, size_one_node));
  tree start = size_binop (PLUS_EXPR, whole.start, size_int (whole.low));
  return { whole.inner_step < 0 ? size_binop (MINUS_EXPR, start, way) : start,
	   size_binop (PLUS_EXPR, way, size_int (whole.high - whole.low)),
	   whole.step };
}

/* Return true if the loop is counted, and its streams are worth a copy.  */

bool
loop_survey::run ()
{
  class loop *loop = m_result.loop;
  if (!optimize_loop_nest_for_speed_p (loop) || loop->num_nodes > max_statements)
    return false;

  std::vector<basic_block> body (loop->num_nodes);
  get_loop_body_with_size (loop, body.data (), body.size ());
  size_t size = 0;
  for (basic_block bb : body)
    {
      if (bb->flags & BB_IRREDUCIBLE_LOOP)
	return false;
      for (gimple *stmt : statements (bb))
	if (++size > max_statements || barrier_p (stmt) || visible_p (stmt)
	    || (is_gimple_call (stmt) && gimple_vdef (stmt)))
	  return false;
    }
  if (!can_copy_bbs_p (body.data (), body.size ()) || !count ())
    return false;

  for (basic_block bb : body)
    if (in_every_turn_p (bb))
      for (gimple *stmt : statements (bb))
	for (const memory_access &access : operand_accesses (stmt))
	  consider (access);
  for (const span &whole : m_spans)
    m_result.streams.push_back (stream_for (whole));
  return size <= max_statements_per_access * m_result.accesses.size ();
}

/* Return how many of the accesses of COUNTED are in the block of an innermost
   loop.  */

size_t
innermost_accesses (const counted_loop &counted)
{
  return std::count_if (counted.accesses.begin (), counted.accesses.end (),
			[] (const memory_access &access)
			{ return !gimple_bb (access.stmt)->loop_father->inner; });
}

} // anonymous namespace

/* An inner loop is often too short for a scan of its own.  So take the one
   around it instead, if that loses none of its accesses.  */

std::vector<counted_loop>
find_counted_loops (function *fun)
{
  std::vector<counted_loop> found;
  for (class loop *loop : loops_list (fun, LI_ONLY_INNERMOST))
    {
      class loop *outer = loop_outer (loop);
      loop_survey alone (loop), nest (outer);
      bool counted = alone.run ();
      if (loop_outer (outer) && outer->inner == loop && !loop->next && nest.run ()
	  && (innermost_accesses (nest.result ())
	      >= MAX (alone.result ().accesses.size (), 1)))
	found.push_back (nest.result ());
      else if (counted)
	found.push_back (alone.result ());
    }
  return found;
}

bool
sequential_p (const memory_access &access)
{
  class loop *loop = gimple_bb (access.stmt)->loop_father;
  affine_iv iv;
  return (affine_p (loop, access.address (access.offset), &iv)
	  && !integer_zerop (iv.step) && steps_within_p (iv, max_step));
}
