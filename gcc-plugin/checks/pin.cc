/* Keep the optimizers off the accesses that may be bad.

   A pinned operand is volatile, so GCC will not delete it, merge it with
   another, or move it.  A flag that references otherwise lack tells it from
   those that the program made volatile.  Should GCC rebuild an operand without
   the flag, it stays volatile, which costs only speed.

   A pinned call goes to a declaration of its function that is not built in,
   and may touch any memory.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "support/walk.h"
#include "common/runtime.h"
#include "checks/within-object.h"
#include "checks/pin.h"

namespace {

/* The calls that dead store elimination would delete or shorten.  */

const built_in_function range_writers[] = {
  BUILT_IN_MEMCPY, BUILT_IN_MEMCPY_CHK, BUILT_IN_MEMMOVE, BUILT_IN_MEMMOVE_CHK,
  BUILT_IN_MEMSET, BUILT_IN_MEMSET_CHK, BUILT_IN_STRNCPY, BUILT_IN_STRNCPY_CHK
};

/* The function that each pinned call had.  The symbol table keeps those from
   the garbage collector.  */

std::map<gimple *, tree> true_callees;

/* Return the part of the operand REF in which GCC looks for volatility, or
   null if REF is not a reference.  */

tree
flagged_part (tree ref)
{
  while (ref && TREE_CODE (ref) == VIEW_CONVERT_EXPR)
    ref = TREE_OPERAND (ref, 0);
  return ref && REFERENCE_CLASS_P (ref) ? ref : NULL_TREE;
}

/* Make the operand REF PINNED or not.  Return true if that changes it.  */

bool
set_pinned (tree ref, bool pinned)
{
  ref = flagged_part (ref);
  if (!ref || (pinned ? TREE_THIS_VOLATILE (ref) : !pinned_p (ref)))
    return false;
  TREE_THIS_VOLATILE (ref) = TREE_DEPRECATED (ref) = pinned;

  /* Without this, equal stores at the ends of two branches become one.  */
  TREE_SIDE_EFFECTS (ref) = pinned;
  return true;
}

/* Return true if STMT stores a vector that is not a constant.  */

bool
stores_vector_p (gimple *stmt)
{
  return (gimple_assign_single_p (stmt) && gimple_store_p (stmt)
	  && TREE_CODE (gimple_assign_rhs1 (stmt)) == SSA_NAME
	  && VECTOR_TYPE_P (TREE_TYPE (gimple_assign_lhs (stmt))));
}

/* Return true if ACCESS is among WHICH.  */

bool
chosen_p (const memory_access &access, pin_choice which)
{
  if (which == PIN_LOCAL_LOADS)
    return !access.write && access.object () && auto_var_p (access.object ());
  return access.write || which == PIN_ALL;
}

} // anonymous namespace

bool
pinned_p (tree ref)
{
  ref = flagged_part (ref);
  return ref && TREE_THIS_VOLATILE (ref) && TREE_DEPRECATED (ref);
}

void
unpin_accesses (gimple *stmt)
{
  if (!gimple_has_volatile_ops (stmt) || is_a<gasm *> (stmt))
    return;
  bool changed = false;
  for (unsigned i = 0; i < gimple_num_ops (stmt); i++)
    changed |= set_pinned (gimple_op (stmt, i), false);
  if (changed)
    update_stmt (stmt);
}

void
pin_accesses (gimple *stmt, pin_choice which)
{
  unpin_accesses (stmt);
  if (which == PIN_STORES ? !gimple_vdef (stmt) : !gimple_vuse (stmt))
    return;

  /* Of a load that the vectorizer made, only the used bytes are checked.  So
     they must stay in use, even if they go to a safe place.  */
  bool changed = (which == PIN_ALL && stores_vector_p (stmt)
		  && set_pinned (gimple_assign_lhs (stmt), true));

  std::vector<memory_access> accesses;
  find_accesses (stmt, accesses);
  for (const memory_access &access : accesses)
    if (chosen_p (access, which) && !within_object_p (access))
      changed |= set_pinned (access.ref, true);
  if (changed)
    update_stmt (stmt);
}

void
pin_call (gimple *stmt)
{
  for (built_in_function code : range_writers)
    if (gimple_call_builtin_p (stmt, code) && builtin_decl_explicit (code))
      {
	gcall *call = as_a<gcall *> (stmt);
	true_callees[call] = gimple_call_fndecl (call);
	gimple_call_set_fndecl (call, library_decl (code));

	/* These sets were made for a function whose effects GCC knew, and so
	   leave out what its arguments point to.  */
	pt_solution_reset (gimple_call_use_set (call));
	pt_solution_reset (gimple_call_clobber_set (call));
	update_stmt (call);
      }
}

void
unpin_calls (function *fun)
{
  if (true_callees.empty ())
    return;

  /* A call that was unreachable may have gone.  */
  for (gimple *call : find_statements (fun, is_gimple_call))
    if (true_callees.count (call))
      {
	gimple_call_set_fndecl (call, true_callees[call]);
	update_stmt (call);
      }
  true_callees.clear ();
}
