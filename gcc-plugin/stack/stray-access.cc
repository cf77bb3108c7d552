/* Keep the optimizers from deleting a bad access to a local variable.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "checks/within-object.h"
#include "stack/stray-access.h"

void
make_volatile (gimple *stmt, tree ref)
{
  if (!gimple_assign_single_p (stmt) || TREE_THIS_VOLATILE (ref))
    return;
  tree *operand = (ref == gimple_assign_lhs (stmt)
		   ? gimple_assign_lhs_ptr (stmt) : gimple_assign_rhs1_ptr (stmt));
  if (DECL_P (ref))
    *operand = build_simple_mem_ref (build_fold_addr_expr (ref));
  TREE_THIS_VOLATILE (*operand) = TREE_SIDE_EFFECTS (*operand) = 1;
  gimple_assign_set_rhs_code (stmt, TREE_CODE (gimple_assign_rhs1 (stmt)));
  update_stmt (stmt);
}

tree
stray_store (gimple *stmt)
{
  std::vector<memory_access> accesses;
  if (is_gimple_assign (stmt) && gimple_store_p (stmt))
    find_accesses (stmt, accesses);
  for (const memory_access &access : accesses)
    if (access.write && access.object () && auto_var_p (access.object ())
	&& !within_object_p (access))
      return access.object ();
  return NULL_TREE;
}
