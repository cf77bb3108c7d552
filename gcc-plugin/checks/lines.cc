/* Make a report name the line of the bad access.

   Without a location, a check would count as part of whatever instruction
   comes before it.  The passes that would merge accesses from different lines
   are held back elsewhere, by speculation.cc and by the pins.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "support/walk.h"
#include "checks/lines.h"

namespace {

bool
known_p (location_t location)
{
  return LOCATION_LOCUS (location) != UNKNOWN_LOCATION;
}

/* Return the location of a statement that uses VALUE, or uses what is
   computed from it in up to DEPTH steps.  The nearest use counts.  */

location_t
location_of_use (tree value, int depth)
{
  if (!value || TREE_CODE (value) != SSA_NAME || depth == 0)
    return UNKNOWN_LOCATION;

  location_t first = UNKNOWN_LOCATION;
  imm_use_iterator iterator;
  use_operand_p use;
  FOR_EACH_IMM_USE_FAST (use, iterator, value)
    {
      gimple *user = USE_STMT (use);
      if (is_gimple_debug (user))
	continue;
      location_t location = gimple_location (user);
      if (!known_p (location))
	location = location_of_use (is_a<gphi *> (user) ? gimple_phi_result (user)
				    : gimple_get_lhs (user), depth - 1);
      if (known_p (location)
	  && (!known_p (first) || LOCATION_LINE (location) < LOCATION_LINE (first)))
	first = location;
    }
  return first;
}

/* Return the best guess at the location of the assignment STMT.  */

location_t
guess_location (gimple *stmt)
{
  tree lhs = gimple_assign_lhs (stmt), rhs = gimple_assign_rhs1 (stmt);
  for (tree ref : { lhs, rhs })
    for (; REFERENCE_CLASS_P (ref); ref = TREE_OPERAND (ref, 0))
      if (EXPR_HAS_LOCATION (ref))
	return EXPR_LOCATION (ref);
  if (TREE_CODE (rhs) == SSA_NAME)
    return gimple_location (SSA_NAME_DEF_STMT (rhs));
  return location_of_use (lhs, 4);
}

} // anonymous namespace

void
restore_locations (function *fun)
{
  basic_block bb;
  FOR_EACH_BB_FN (bb, fun)
    for (gimple *stmt : statements (bb))
      if (gimple_assign_single_p (stmt) && gimple_vuse (stmt)
	  && !known_p (gimple_location (stmt)) && !gimple_clobber_p (stmt))
	{
	  location_t location = guess_location (stmt);
	  if (known_p (location))
	    gimple_set_location (stmt, location);
	}
}

void
keep_caller_frame (gcall *call)
{
  tree callee = gimple_call_fndecl (call);
  if (!callee || !DECL_EXTERNAL (callee) || gimple_call_must_tail_p (call)
      || !(fndecl_built_in_p (callee) || DECL_IN_SYSTEM_HEADER (callee)
	   || DECL_IS_OPERATOR_DELETE_P (callee)))
    return;
  for (unsigned i = 0; i < gimple_call_num_args (call); i++)
    if (POINTER_TYPE_P (TREE_TYPE (gimple_call_arg (call, i))))
      gimple_call_set_tail (call, false);
}
