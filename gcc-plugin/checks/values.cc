/* What the machine code guarantees about an integer.

   GCC's own ranges and known bits hold only in a run without undefined
   behaviour, and such a run is not what we look for.  To GCC a `bool' is 0 or
   1, a sum does not wrap, and nothing leads to `__builtin_unreachable'.  So
   this file works from the operations and branches that will be executed, and
   lets whatever comes from memory or from a call have any bits.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "checks/values.h"

namespace {

/* How many values, and how many branches for each, one question looks at.  */
const int max_values = 48;
const int max_branches = 24;
const size_t max_assumption_blocks = 64;

/* An operation, whether it is written as a tree or as a statement.  */

struct operation
{
  tree_code code = ERROR_MARK;
  tree operands[3] = {};

  /* Describe what computes EXPR.  */
  explicit operation (tree expr)
  {
    if (TREE_CODE (expr) != SSA_NAME)
      extract_ops_from_tree (expr, &code, operands, operands + 1, operands + 2);
    else if (gassign *stmt = dyn_cast<gassign *> (SSA_NAME_DEF_STMT (expr)))
      {
	code = gimple_assign_rhs_code (stmt);
	for (unsigned i = 1; i < gimple_num_ops (stmt); i++)
	  operands[i - 1] = gimple_op (stmt, i);
      }
  }
};

/* Return the PHI that defines EXPR, or null.  */

gphi *
defining_phi (tree expr)
{
  return (TREE_CODE (expr) == SSA_NAME
	  ? dyn_cast<gphi *> (SSA_NAME_DEF_STMT (expr)) : NULL);
}

/* Return the constant by which NEXT exceeds the SSA name NAME, or else 0.  */

widest_int
step_from (tree name, tree next)
{
  operation sum (next);
  return (sum.code == PLUS_EXPR && sum.operands[0] == name
	  && TREE_CODE (sum.operands[1]) == INTEGER_CST
	  ? widest_int::from (wi::to_wide (sum.operands[1]), SIGNED) : 0);
}

/* Return the bounds of an integer of BITS bits, with the sign of TYPE.  */

bounds
bounds_of_bits (unsigned bits, tree type)
{
  signop sign = TYPE_SIGN (type);
  return { widest_int::from (wi::min_value (bits, sign), sign),
	   widest_int::from (wi::max_value (bits, sign), sign) };
}

/* Return the bounds of the values of TYPE, and of what its storage holds.  */

bounds
valid_bounds (tree type)
{
  return bounds_of_bits (TYPE_PRECISION (type), type);
}

bounds
storage_bounds (tree type)
{
  return bounds_of_bits (tree_to_uhwi (TYPE_SIZE (type)), type);
}

bool
contains_p (const bounds &outer, const bounds &inner)
{
  return outer.low <= inner.low && inner.high <= outer.high;
}

bounds
unite (const bounds &a, const bounds &b)
{
  return { wi::smin (a.low, b.low), wi::smax (a.high, b.high) };
}

/* Return true if some path from BB does not end in `__builtin_unreachable'.
   If all do, GCC may yet drop the branch to BB.  */

bool
executable_p (basic_block bb)
{
  std::vector<basic_block> pending = { bb };
  std::set<basic_block> seen = { bb };
  while (!pending.empty ())
    {
      bb = pending.back ();
      pending.pop_back ();
      gimple *last = gsi_stmt (gsi_last_nondebug_bb (bb));
      if (last && gimple_call_builtin_p (last, BUILT_IN_UNREACHABLE))
	continue;
      if (EDGE_COUNT (bb->succs) == 0)
	return last || bb->index == EXIT_BLOCK;

      /* No assumption is that long.  */
      if (seen.size () > max_assumption_blocks)
	return true;
      for (edge e : bb->succs)
	if (seen.insert (e->dest).second)
	  pending.push_back (e->dest);
    }
  return false;
}

/* A comparison of a value with OTHER, which has turned out true.  */

struct condition
{
  tree_code code;
  tree other;
};

/* Append to KNOWN what taking the edge E shows about the SSA name NAME.  */

void
add_condition (tree name, edge e, std::vector<condition> &known)
{
  gcond *test = safe_dyn_cast<gcond *> (gsi_stmt (gsi_last_bb (e->src)));
  if (!test || (gimple_cond_lhs (test) != name && gimple_cond_rhs (test) != name)
      || !executable_p (EDGE_SUCC (e->src, EDGE_SUCC (e->src, 0) == e)->dest))
    return;

  tree_code code = gimple_cond_code (test);
  if (e->flags & EDGE_FALSE_VALUE)
    code = invert_tree_comparison (code, false);
  if (gimple_cond_lhs (test) == name)
    known.push_back ({ code, gimple_cond_rhs (test) });
  else
    known.push_back ({ swap_tree_comparison (code), gimple_cond_lhs (test) });
}

/* A point in the function: in the block BB, or on the edge VIA from it.  */

struct place
{
  basic_block bb;
  edge via;
};

/* Return what the branches on every path to WHERE show about the SSA name
   NAME.  */

std::vector<condition>
conditions_at (tree name, place where)
{
  /* The code for a `bool' may test `!= 0' where the source has `== 1'.  */
  std::vector<condition> known;
  if (!type_has_mode_precision_p (TREE_TYPE (name)))
    return known;

  if (where.via)
    add_condition (name, where.via, known);
  basic_block bb = where.bb, home = gimple_bb (SSA_NAME_DEF_STMT (name));
  for (int i = 0; i < max_branches && bb && bb != home; i++)
    if (single_pred_p (bb))
      {
	add_condition (name, single_pred_edge (bb), known);
	bb = single_pred (bb);
      }
    else if (dom_info_available_p (CDI_DOMINATORS))
      bb = get_immediate_dominator (CDI_DOMINATORS, bb);
    else
      break;
  return known;
}

/* Answers one question about bounds, with a limited effort.  */

class bounds_finder
{
public:
  bounds find (tree expr, place where);

private:
  bounds of_operation (tree expr, place where);
  bounds of_phi (gphi *phi);
  bounds of_counter (tree name, const bounds &first, tree next, place latch);
  bounds narrow (bounds range, const condition &known, place where);

  int m_budget = max_values;
  std::set<gphi *> m_open;	/* The PHIs whose arguments are being asked.  */
};

/* Return the bounds of EXPR at WHERE.  */

bounds
bounds_finder::find (tree expr, place where)
{
  if (TREE_CODE (expr) == INTEGER_CST)
    return { wi::to_widest (expr), wi::to_widest (expr) };
  tree type = TREE_TYPE (expr);
  if (m_budget-- <= 0 || !INTEGRAL_TYPE_P (type))
    return storage_bounds (type);

  gphi *phi = defining_phi (expr);
  bounds range = phi ? of_phi (phi) : of_operation (expr, where);

  /* If it may wrap, it may be anything.  */
  if (!contains_p (valid_bounds (type), range))
    range = storage_bounds (type);
  if (TREE_CODE (expr) == SSA_NAME)
    for (const condition &known : conditions_at (expr, where))
      range = narrow (range, known, where);
  return range;
}

/* Return the part of RANGE for which KNOWN holds at WHERE.  */

bounds
bounds_finder::narrow (bounds range, const condition &known, place where)
{
  bounds other = find (known.other, where), part = range;
  if (known.code == LT_EXPR || known.code == LE_EXPR || known.code == EQ_EXPR)
    part.high = wi::smin (range.high, other.high - (known.code == LT_EXPR ? 1 : 0));
  if (known.code == GT_EXPR || known.code == GE_EXPR || known.code == EQ_EXPR)
    part.low = wi::smax (range.low, other.low + (known.code == GT_EXPR ? 1 : 0));
  if (known.code == NE_EXPR && other.low == other.high)
    {
      part.low += other.low == range.low ? 1 : 0;
      part.high -= other.high == range.high ? 1 : 0;
    }
  return part.low <= part.high ? part : range;
}

/* Return the bounds of the operation that computes EXPR, as they would be at
   WHERE if it did not wrap.  */

bounds
bounds_finder::of_operation (tree expr, place where)
{
  operation op (expr);
  bounds any = storage_bounds (TREE_TYPE (expr));
  if (op.code == COMPONENT_REF && DECL_BIT_FIELD (TREE_OPERAND (op.operands[0], 1)))
    return valid_bounds (TREE_TYPE (expr));
  if (op.code == COND_EXPR)
    return unite (find (op.operands[1], where), find (op.operands[2], where));
  if (op.code == ERROR_MARK || !INTEGRAL_TYPE_P (TREE_TYPE (op.operands[0])))
    return any;
  if (CONVERT_EXPR_CODE_P (op.code) || op.code == SSA_NAME)
    return find (op.operands[0], where);

  /* A comparison of two `bool's may be done by exclusive or.  */
  if (TREE_CODE_CLASS (op.code) == tcc_comparison
      && type_has_mode_precision_p (TREE_TYPE (op.operands[0])))
    return valid_bounds (TREE_TYPE (expr));
  if (TREE_CODE_CLASS (op.code) != tcc_binary)
    return any;

  bounds a = find (op.operands[0], where), b = find (op.operands[1], where);
  bool natural = a.low >= 0 && b.low >= 0;
  bool shiftable = natural && b.high < TYPE_PRECISION (TREE_TYPE (expr));
  switch (op.code)
    {
    case PLUS_EXPR:
      return { a.low + b.low, a.high + b.high };
    case MINUS_EXPR:
      return { a.low - b.high, a.high - b.low };
    case MULT_EXPR:
      return natural ? bounds { a.low * b.low, a.high * b.high } : any;
    case TRUNC_DIV_EXPR:
      return (natural && b.low > 0
	      ? bounds { 0, wi::sdiv_trunc (a.high, b.low) } : any);
    case TRUNC_MOD_EXPR:
      return natural && b.low > 0 ? bounds { 0, b.high - 1 } : any;
    case LSHIFT_EXPR:
      return shiftable ? bounds { 0, wi::lshift (a.high, b.high) } : any;
    case RSHIFT_EXPR:
      return (shiftable ? bounds { 0, wi::arshift (a.high, b.low) }
	      : a.low >= 0 ? bounds { 0, a.high } : any);
    case BIT_AND_EXPR:
      return (natural ? bounds { 0, wi::smin (a.high, b.high) }
	      : a.low >= 0 ? bounds { 0, a.high }
	      : b.low >= 0 ? bounds { 0, b.high } : any);
    case BIT_IOR_EXPR:
    case BIT_XOR_EXPR:
      return (natural
	      ? bounds { 0, wi::mask<widest_int> (wi::floor_log2 (a.high | b.high)
						  + 1, false) }
	      : any);
    case MIN_EXPR:
      return { wi::smin (a.low, b.low), wi::smin (a.high, b.high) };
    case MAX_EXPR:
      return { wi::smax (a.low, b.low), wi::smax (a.high, b.high) };
    default:
      return any;
    }
}

/* Return the bounds of the counter NAME, which starts within FIRST, and takes
   the value NEXT on the edge LATCH.  */

bounds
bounds_finder::of_counter (tree name, const bounds &first, tree next,
			   place latch)
{
  widest_int step = step_from (name, next);
  bounds any = storage_bounds (TREE_TYPE (name)), later = any;
  for (tree tested : { name, next })
    for (condition known : conditions_at (tested, latch))
      {
	/* The loop ends at a value that the counter cannot step over.  */
	widest_int lead = tested == name ? step : 0;
	if (known.code == NE_EXPR && TREE_CODE (known.other) == INTEGER_CST
	    && (first.low == first.high || wi::abs (step) == 1))
	  {
	    widest_int last = wi::to_widest (known.other) + lead - step;
	    if (step > 0 && last >= first.high
		&& wi::multiple_of_p (last - first.high, step, SIGNED))
	      later.high = wi::smin (later.high, last);
	    if (step < 0 && last <= first.low
		&& wi::multiple_of_p (last - first.low, step, SIGNED))
	      later.low = wi::smax (later.low, last);
	  }
	else
	  {
	    bounds part = narrow (any, known, latch);
	    later.low = wi::smax (later.low, part.low + lead);
	    later.high = wi::smin (later.high, part.high + lead);
	  }
      }

  /* It moves one way only, unless it wraps.  */
  bounds range = first;
  if (step > 0)
    range.high = wi::smax (first.high, later.high);
  else
    range.low = wi::smin (first.low, later.low);
  return contains_p (any, { range.low + step, range.high + step }) ? range : any;
}

/* Return the bounds of the result of PHI.  */

bounds
bounds_finder::of_phi (gphi *phi)
{
  tree name = gimple_phi_result (phi);
  if (gimple_phi_num_args (phi) == 0 || !m_open.insert (phi).second)
    return storage_bounds (TREE_TYPE (name));

  auto argument = [phi] (unsigned i) { return gimple_phi_arg_def (phi, i); };
  auto source = [phi] (unsigned i)
    {
      edge e = gimple_phi_arg_edge (phi, i);
      return place { e->src, e };
    };

  unsigned count = gimple_phi_num_args (phi);
  unsigned first = count == 2 && step_from (name, argument (0)) != 0;
  bounds range = find (argument (first), source (first));
  if (count == 2 && step_from (name, argument (!first)) != 0)
    range = of_counter (name, range, argument (!first), source (!first));
  else
    for (unsigned i = 0; i < count; i++)
      if (i != first)
	range = unite (range, find (argument (i), source (i)));
  m_open.erase (phi);
  return range;
}

/* Like alignment_of, but look only DEPTH operations back.  */

unsigned
find_alignment (tree expr, unsigned limit, int depth)
{
  if (TREE_CODE (expr) == INTEGER_CST)
    return least_bit_hwi (TREE_INT_CST_LOW (expr) | limit);
  if (depth == 0 || !INTEGRAL_TYPE_P (TREE_TYPE (expr))
      || !type_has_mode_precision_p (TREE_TYPE (expr)))
    return 1;
  auto of = [=] (tree part) { return find_alignment (part, limit, depth - 1); };

  if (gphi *phi = defining_phi (expr))
    {
      if (gimple_phi_num_args (phi) != 2)
	return 1;
      unsigned result = limit;
      for (unsigned i = 0; i < 2; i++)
	{
	  tree argument = gimple_phi_arg_def (phi, i);
	  bool counts = step_from (expr, argument) != 0;
	  result = std::min (result, of (counts ? operation (argument).operands[1]
					 : argument));
	}
      return result;
    }

  operation op (expr);
  switch (op.code)
    {
    CASE_CONVERT:
    case NEGATE_EXPR:
      return of (op.operands[0]);
    case PLUS_EXPR:
    case MINUS_EXPR:
      return std::min (of (op.operands[0]), of (op.operands[1]));
    case BIT_AND_EXPR:
      return std::max (of (op.operands[0]), of (op.operands[1]));
    case MULT_EXPR:
      return std::min (limit, of (op.operands[0]) * of (op.operands[1]));
    case LSHIFT_EXPR:
      if (!tree_fits_uhwi_p (op.operands[1])
	  || tree_to_uhwi (op.operands[1]) >= TYPE_PRECISION (TREE_TYPE (expr)))
	return 1;
      return std::min (limit, (of (op.operands[0])
			       << MIN (tree_to_uhwi (op.operands[1]), 8)));
    default:
      return 1;
    }
}

} // anonymous namespace

bounds
bounds_of (tree expr, basic_block bb)
{
  return bounds_finder ().find (expr, { bb, NULL });
}

unsigned
alignment_of (tree expr, unsigned limit)
{
  return find_alignment (expr, limit, 6);
}
