/* Calls that start in a member array, and are meant to go on over other members.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "bounds/spans.h"

namespace {

/* Return true if the innermost array on WAY is MEMBER, of whichever object.  */

bool
in_member_p (const trail &way, const member_array &member)
{
  return !way.members.empty () && same_field_p (way.members[0].member, member);
}

/* Return true if SIZE is the distance from a pointer into MEMBER to one that was
   not made from it.  */

bool
distance_from_p (tree size, const member_array &member)
{
  size = original_value (size);
  gimple *def = TREE_CODE (size) == SSA_NAME ? SSA_NAME_DEF_STMT (size) : NULL;
  if (!def || !is_gimple_assign (def)
      || gimple_assign_rhs_code (def) != POINTER_DIFF_EXPR)
    return false;
  trail end = trail::of_pointer (gimple_assign_rhs1 (def));
  trail start = trail::of_pointer (gimple_assign_rhs2 (def));
  return in_member_p (start, member) && !in_member_p (end, member) && !end.merge;
}

/* Return true if RANGE, which starts at STEP, is meant to go on over the members
   that follow.  That is so if its size was worked out from their places, which
   shows in that it is constant and takes in only whole members.  Yet bytes from
   another kind of object make no pointer, and a literal no number.  */

bool
spans_members_p (const call_range &range, const member_step &step)
{
  if (distance_from_p (range.limit, step.member))
    return true;

  call_range plain = range;
  plain.limit = original_value (range.limit);
  plain.unit = original_value (range.unit);
  tree end = size_binop (PLUS_EXPR, step.offset, plain.requested_size ());
  if (!tree_fits_shwi_p (step.offset) || !tree_fits_shwi_p (end)
      || tree_to_shwi (step.offset) >= step.member.extent
      || tree_to_shwi (end) <= step.member.extent)
    return false;

  member_span span = span_after (step.member, tree_to_shwi (end));
  if (!span.whole || !range.write || !range.other || range.rule == RANGE_FILLED)
    return span.whole;
  trail source = trail::of_pointer (range.other);
  if (in_member_p (source, step.member))
    return true;
  bool literal = (source.root && TREE_CODE (source.root) == ADDR_EXPR
		  && TREE_CODE (TREE_OPERAND (source.root, 0)) == STRING_CST);
  return !span.has_pointer && !(literal && span.has_scalar);
}

/* Return true if RANGE, which starts in MEMBER, treats each member that it covers
   as what that is: it clears them, or pairs them with those of another object.  */

bool
keeps_layout_p (const call_range &range, const member_array &member)
{
  if (range.rule == RANGE_FILLED)
    return !range.other || integer_zerop (original_value (range.other));
  return range.other && in_member_p (trail::of_pointer (range.other), member);
}

} // anonymous namespace

tree
size_in_member (const call_range &range, const member_step &step, tree size)
{
  if (!step.member.bounded_p ())
    return size;

  /* An end that was not made from the member says where the range is to stop.  */
  if (range.rule == RANGE_BETWEEN)
    return (in_member_p (trail::of_pointer (range.other), step.member) ? size
	    : size_zero_node);
  if (!range.requested_size ())
    return size;
  if (spans_members_p (range, step))
    return size_zero_node;

  /* Of the lengths that only the run shows, one is taken as meant: the rest of the
     structure.  If that has only one more member, an error would often fit.  */
  structure_rest rest = rest_from (step.member);
  if (!integer_zerop (step.offset) || rest.members < 2
      || !keeps_layout_p (range, step.member))
    return size;
  tree other_length = fold_build2 (rest.open ? LT_EXPR : NE_EXPR, boolean_type_node,
				   size, size_int (rest.size));
  return size_binop (MULT_EXPR, size, fold_convert (sizetype, other_length));
}
