/* Make variables unset.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "calls.h"
#include "support/declarations.h"
#include "support/walk.h"
#include "common/scope.h"
#include "uninit/fills.h"
#include "uninit/words.h"

namespace {

/* The kind of our marks, which is none of GCC's `auto_init_type'.  */
const int unset_kind = 'z';

/* How many statements are searched for a variable's next mention.  */
const int search_limit = 500;

bool
unset_mark_p (gimple *stmt)
{
  return (gimple_call_internal_p (stmt, IFN_DEFERRED_INIT)
	  && tree_to_shwi (gimple_call_arg (stmt, 1)) == unset_kind);
}

/* Return the address of a literal with TEXT.  */

tree
literal (const char *text)
{
  return build_string_literal (strlen (text) + 1, text);
}

enum effect { NO_EFFECT, MAY_READ, OVERWRITES };

/* Return what STMT does to VARIABLE.  A function marks its own return slot.  */

effect
effect_on (tree variable, gimple *stmt)
{
  if (scope_mark_p (stmt))
    return NO_EFFECT;
  unsigned mentions = 0;
  for_each_mention (stmt, MENTION_ACCESS | MENTION_ADDRESS,
		    [&] (tree decl) { mentions += decl == variable; });
  if (mentions == 0)
    return NO_EFFECT;
  unsigned as_result = 1 + (is_gimple_call (stmt)
			    && gimple_call_return_slot_opt_p (as_a<gcall *> (stmt))
			    && TREE_ADDRESSABLE (TREE_TYPE (variable)));
  return (gimple_get_lhs (stmt) == variable && mentions == as_result
	  ? OVERWRITES : MAY_READ);
}

/* Return true if anything may read what MARK puts in VARIABLE.  Its life starts
   there, so no pointer can reach it before its address is taken again.  */

bool
may_be_read_p (tree variable, gimple *mark)
{
  std::vector<gimple_stmt_iterator> pending = { gsi_for_stmt (mark) };
  gsi_next (&pending[0]);
  auto_bitmap seen;
  for (int budget = search_limit; !pending.empty ();)
    {
      gimple_stmt_iterator gsi = pending.back ();
      pending.pop_back ();
      effect found = NO_EFFECT;
      for (; !gsi_end_p (gsi) && found == NO_EFFECT; gsi_next (&gsi))
	if (!is_gimple_debug (gsi_stmt (gsi)))
	  found = --budget < 0 ? MAY_READ : effect_on (variable, gsi_stmt (gsi));
      if (found == MAY_READ)
	return true;
      if (found == NO_EFFECT)
	for (edge e : gsi_bb (gsi)->succs)
	  if (e->dest->index != EXIT_BLOCK && bitmap_set_bit (seen, e->dest->index))
	    pending.push_back (gsi_start_bb (e->dest));
    }
  return false;
}

/* Return true if STMT is the clobber with which a C++ constructor or destructor
   lets GCC delete what was stored in its object.  */

bool
object_clobber_p (gimple *stmt)
{
  return gimple_clobber_p (stmt) && !DECL_P (gimple_assign_lhs (stmt));
}

/* Replace MARK, which is for a scalar.  */

void
expand_scalar_mark (gimple *mark)
{
  tree scalar = gimple_call_lhs (mark);
  emitter out (gimple_location (mark));
  tree word = out.call (RUNTIME_UNSET, { gimple_call_arg (mark, 2) });
  tree value = join_words (out, TREE_TYPE (scalar), { word });
  out.insert_before (mark);

  gassign *store = gimple_build_assign (scalar, value);
  gimple_move_vops (store, mark);
  gimple_stmt_iterator gsi = gsi_for_stmt (mark);
  gsi_replace (&gsi, store, false);
}

/* Replace MARK, which is for an aggregate.  */

void
expand_aggregate_mark (gimple *mark)
{
  tree object = gimple_call_lhs (mark);
  mark_addressable (object);
  emitter out (gimple_location (mark));
  out.call (RUNTIME_FILL, { build_fold_addr_expr (object), gimple_call_arg (mark, 0),
			    gimple_call_arg (mark, 2) });
  out.insert_before (mark);
  remove_statement (mark);
}

/* Return the name of the variable-length array in SCOPE, or within it, that is
   at POINTER; or null.  */

const char *
array_name (tree scope, tree pointer)
{
  for (tree decl = BLOCK_VARS (scope); decl; decl = DECL_CHAIN (decl))
    if (VAR_P (decl) && DECL_HAS_VALUE_EXPR_P (decl)
	&& INDIRECT_REF_P (DECL_VALUE_EXPR (decl))
	&& TREE_OPERAND (DECL_VALUE_EXPR (decl), 0) == SSA_NAME_VAR (pointer))
      return source_name (decl);
  for (tree inner = BLOCK_SUBBLOCKS (scope); inner; inner = BLOCK_CHAIN (inner))
    if (const char *name = array_name (inner, pointer))
      return name;
  return NULL;
}

} // anonymous namespace

gcall *
build_unset_mark (tree object, const char *name, location_t location, bool clear)
{
  tree kind = build_int_cst (integer_type_node,
			     clear ? int (AUTO_INIT_ZERO) : unset_kind);
  gcall *mark = gimple_build_call_internal (IFN_DEFERRED_INIT, 3,
					    TYPE_SIZE_UNIT (TREE_TYPE (object)),
					    kind, literal (name));
  gimple_call_set_lhs (mark, object);
  gimple_call_set_nothrow (mark, true);
  gimple_set_location (mark, location);
  return mark;
}

void
prune_unset_marks (function *fun)
{
  for (gimple *clobber : find_statements (fun, object_clobber_p))
    remove_statement (clobber);
  for (gimple *mark : find_statements (fun, unset_mark_p))
    {
      tree object = gimple_call_lhs (mark);
      if (TREE_CODE (object) == SSA_NAME ? has_zero_uses (object)
	  : DECL_P (object) && !may_be_read_p (object, mark))
	remove_statement (mark);
    }
}

bool
expand_unset_marks (function *fun, bool all)
{
  bool changed = false;
  for (gimple *mark : find_statements (fun, unset_mark_p))
    {
      tree object = gimple_call_lhs (mark);
      if (!object)
	remove_statement (mark);
      else if (is_gimple_reg_type (TREE_TYPE (object)))
	expand_scalar_mark (mark);
      else if (all)
	expand_aggregate_mark (mark);
      else
	continue;
      changed = true;
    }
  return changed;
}

void
fill_allocas (function *fun, bool clear)
{
  for (gimple *call : find_statements (fun, gimple_alloca_call_p))
    {
      tree block = gimple_call_lhs (call), size = gimple_call_arg (call, 0);
      emitter out (gimple_location (call));
      if (clear)
	out.call (builtin_decl_explicit (BUILT_IN_MEMSET),
		  { block, integer_zero_node, size });
      else
	{
	  const char *name = (TREE_CODE (block) == SSA_NAME
			      ? array_name (DECL_INITIAL (fun->decl), block) : NULL);
	  out.call (RUNTIME_FILL,
		    { block, size, name ? literal (name) : null_pointer_node });
	}
      out.insert_after (call);
    }
}
