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

/* What note_loads has seen of a load.  The pass after it may delete the
   statement, which then serves only to be compared.  */

struct noted_load
{
  gimple *stmt;
  location_t location;
  hashval_t operand_hash;
};

std::vector<noted_load> noted_loads;

hashval_t
operand_hash (gimple *load)
{
  return iterative_hash_expr (gimple_assign_rhs1 (load), 0);
}

/* Return the loads of FUN that are new since note_loads.  Keep the notes of
   only those that have gone.  */

std::vector<gimple *>
find_new_loads (function *fun)
{
  std::vector<gimple *> loads = find_statements (fun, gimple_assign_load_p);
  std::set<gimple *> unnoted (loads.begin (), loads.end ());
  std::vector<noted_load> gone;
  for (const noted_load &noted : noted_loads)
    if (!unnoted.erase (noted.stmt))
      gone.push_back (noted);
  noted_loads.swap (gone);

  std::vector<gimple *> added;
  for (gimple *load : loads)
    if (unnoted.count (load))
      added.push_back (load);
  return added;
}

} // anonymous namespace

void
note_loads (function *fun)
{
  noted_loads.clear ();
  for (gimple *load : find_statements (fun, gimple_assign_load_p))
    noted_loads.push_back ({ load, gimple_location (load), operand_hash (load) });
}

void
locate_merged_loads (function *fun)
{
  /* GCC puts each before the first of the loads that it stands for.  */
  for (gimple *load : find_new_loads (fun))
    for (gimple_stmt_iterator gsi = gsi_for_stmt (load);
	 !gsi_end_p (gsi) && !known_p (gimple_location (load)); gsi_next (&gsi))
      if (gimple_assign_load_p (gsi_stmt (gsi)))
	gimple_set_location (load, gimple_location (gsi_stmt (gsi)));
}

void
locate_moved_loads (function *fun)
{
  std::vector<gimple *> added = find_new_loads (fun);
  std::set<location_t> vacated;
  std::map<hashval_t, location_t> by_operand;
  for (const noted_load &gone : noted_loads)
    if (known_p (gone.location))
      {
	vacated.insert (gone.location);
	by_operand.insert ({ gone.operand_hash, gone.location });
      }

  /* GCC gives each the location of any equal load, even of one that stays.  */
  for (gimple *load : added)
    {
      auto replaced = by_operand.find (operand_hash (load));
      if (replaced != by_operand.end () && !vacated.count (gimple_location (load)))
	gimple_set_location (load, replaced->second);
    }
}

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
