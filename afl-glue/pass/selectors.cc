/* Recognize the branches that only leave a shared cleanup.

   Where several ways out of a scope run one copy of its cleanup, GCC sets a
   temporary to a different constant on each, and switches on that selector
   afterwards.  The ways in are counted, so the switch needs no counters.  A
   sanitizer's marks for the ends of scopes add such cleanups, and should not
   change the map.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "afl-pass.h"

/* The name that we give to each selector, and that no program can spell.  It
   is all that SSA form keeps of a temporary.  */
static const char selector_name[] = "cleanup selector";

/* Name the selectors in FUN, whose body is still one sequence.  They are the
   temporaries that it switches on, and only ever sets to constants.  */

void
name_cleanup_selectors (function *fun)
{
  std::set<tree> indices, computed;
  gimple_seq body = gimple_body (fun->decl);
  for (auto gsi = gsi_start (body); !gsi_end_p (gsi); gsi_next (&gsi))
    {
      gimple *stmt = gsi_stmt (gsi);
      if (gswitch *choice = dyn_cast<gswitch *> (stmt))
	indices.insert (gimple_switch_index (choice));
      else if (!gimple_assign_single_p (stmt)
	       || TREE_CODE (gimple_assign_rhs1 (stmt)) != INTEGER_CST)
	computed.insert (gimple_get_lhs (stmt));
    }

  for (tree index : indices)
    if (VAR_P (index) && DECL_ARTIFICIAL (index) && DECL_IGNORED_P (index)
	&& is_gimple_reg (index) && !computed.count (index))
      DECL_NAME (index) = get_identifier (selector_name);
}

/* Return true if VALUE is a selector.  */

bool
cleanup_selector_p (tree value)
{
  tree name = TREE_CODE (value) == SSA_NAME ? SSA_NAME_IDENTIFIER (value) : 0;
  return name && id_equal (name, selector_name);
}
