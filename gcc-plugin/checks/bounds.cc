/* Prove that an access stays within its variable.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "value-query.h"
#include "checks/bounds.h"

namespace {

/* The least and the greatest value of an expression.  */

struct bounds
{
  widest_int low, high;
};

/* Return the bounds of the values of TYPE.  */

bounds
bounds_of_type (tree type)
{
  return { widest_int::from (wi::min_value (type), TYPE_SIGN (type)),
	   widest_int::from (wi::max_value (type), TYPE_SIGN (type)) };
}

/* Return the bounds of the integer expression EXPR.  */

bounds
bounds_of (tree expr)
{
  tree type = TREE_TYPE (expr);
  bounds whole = bounds_of_type (type), result = whole;
  if (TREE_CODE (expr) == INTEGER_CST)
    result = { wi::to_widest (expr), wi::to_widest (expr) };
  else if (TREE_CODE (expr) == SSA_NAME && INTEGRAL_TYPE_P (type))
    {
      int_range_max range;
      if (get_global_range_query ()->range_of_expr (range, expr)
	  && !range.undefined_p ())
	result = { widest_int::from (range.lower_bound (), TYPE_SIGN (type)),
		   widest_int::from (range.upper_bound (), TYPE_SIGN (type)) };
    }
  else if (CONVERT_EXPR_P (expr))
    result = bounds_of (TREE_OPERAND (expr, 0));
  else if (TREE_CODE (expr) == PLUS_EXPR || TREE_CODE (expr) == MULT_EXPR)
    {
      bounds a = bounds_of (TREE_OPERAND (expr, 0));
      bounds b = bounds_of (TREE_OPERAND (expr, 1));
      if (TREE_CODE (expr) == PLUS_EXPR)
	result = { a.low + b.low, a.high + b.high };
      else if (a.low >= 0 && b.low >= 0)
	result = { a.low * b.low, a.high * b.high };
    }

  /* If it may wrap, it may be anything.  */
  return result.low >= whole.low && result.high <= whole.high ? result : whole;
}

/* Return the size of OBJECT, or -1 if this unit cannot vouch for it.  */

HOST_WIDE_INT
size_of_object (tree object)
{
  if (TREE_CODE (object) == STRING_CST)
    return int_size_in_bytes (TREE_TYPE (object));
  if (!DECL_P (object) || !DECL_SIZE_UNIT (object)
      || !tree_fits_shwi_p (DECL_SIZE_UNIT (object)))
    return -1;

  /* The definition may be smaller than this declaration claims.  */
  if (DECL_EXTERNAL (object) && !DECL_ARTIFICIAL (object))
    return -1;
  return tree_to_shwi (DECL_SIZE_UNIT (object));
}

} // anonymous namespace

bool
within_object_p (const memory_access &access)
{
  if (!access.object () || access.variable_size)
    return false;
  bounds index = access.index ? bounds_of (access.index) : bounds { 0, 0 };
  return (index.low + access.offset >= 0
	  && index.high + access.end () <= size_of_object (access.object ()));
}
