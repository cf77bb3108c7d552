/* Build, insert and remove GIMPLE statements.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "x86_64/instructions.h"
#include "common/emit.h"

tree
memory_at (tree type, tree base, HOST_WIDE_INT offset)
{
  tree any = build_pointer_type_for_mode (char_type_node, ptr_mode, true);
  return fold_build2 (MEM_REF, type, unshare_expr (base),
		      build_int_cst (any, offset));
}

/* Like memory_at, but volatile.  */

static tree
volatile_at (tree type, tree base, HOST_WIDE_INT offset)
{
  tree ref = memory_at (type, base, offset);
  TREE_THIS_VOLATILE (ref) = TREE_SIDE_EFFECTS (ref) = 1;
  return ref;
}

void
emitter::add (gimple *stmt)
{
  gimple_seq_add_stmt_without_update (&m_seq, stmt);
}

/* A walk_tree callback.  The gimplifier refuses a local that it has not seen
   declared, and it never sees those of a function that is written in GIMPLE.  */

static tree
note_declared (tree *operand, int *, void *)
{
  if (VAR_P (*operand) && auto_var_in_fn_p (*operand, current_function_decl))
    DECL_SEEN_IN_BIND_EXPR_P (*operand) = 1;
  return NULL_TREE;
}

tree
emitter::value (tree expr)
{
  walk_tree (&expr, note_declared, NULL, NULL);
  gimple_seq seq = NULL;
  tree result = force_gimple_operand (unshare_expr (expr), &seq, true,
				      NULL_TREE);
  gimple_seq_add_seq_without_update (&m_seq, seq);
  return result;
}

tree
emitter::call (tree callee, std::initializer_list<tree> arguments)
{
  auto_vec<tree> values;
  tree parameter = TYPE_ARG_TYPES (TREE_TYPE (callee));
  for (tree argument : arguments)
    {
      values.safe_push (value (fold_convert (TREE_VALUE (parameter), argument)));
      parameter = TREE_CHAIN (parameter);
    }

  gcall *stmt = gimple_build_call_vec (callee, values);
  tree type = TREE_TYPE (TREE_TYPE (callee));
  if (!VOID_TYPE_P (type))
    gimple_call_set_lhs (stmt, make_ssa_name (type));
  gimple_call_set_nothrow (stmt, true);
  add (stmt);
  return gimple_call_lhs (stmt);
}

tree
emitter::pointer_from (gasm *(*build) (tree))
{
  tree result = make_ssa_name (ptr_type_node);
  add (build (result));
  return result;
}

tree
emitter::activation ()
{
  tree caller = call (builtin_decl_explicit (BUILT_IN_RETURN_ADDRESS),
		      { integer_zero_node });
  tree here = pointer_from (build_code_address);
  tree cfa = call (builtin_decl_explicit (BUILT_IN_DWARF_CFA), {});
  return size_binop (BIT_XOR_EXPR,
		     size_binop (BIT_XOR_EXPR, fold_convert (sizetype, caller),
				 fold_convert (sizetype, cfa)),
		     size_binop (LSHIFT_EXPR, fold_convert (sizetype, here),
				 size_int (32)));
}

tree
emitter::load (tree type, tree base, HOST_WIDE_INT offset)
{
  tree result = make_ssa_name (type);
  add (gimple_build_assign (result, volatile_at (type, base, offset)));
  return result;
}

void
emitter::store (tree base, HOST_WIDE_INT offset, tree stored)
{
  stored = value (stored);
  add (gimple_build_assign (volatile_at (TREE_TYPE (stored), base, offset),
			    stored));
}

gimple_seq
emitter::release ()
{
  gimple_seq seq = m_seq;
  m_seq = NULL;
  for (gimple_stmt_iterator i = gsi_start (seq); !gsi_end_p (i); gsi_next (&i))
    gimple_set_location (gsi_stmt (i), m_location);
  return seq;
}

void
emitter::insert_before (gimple *stmt)
{
  gimple_stmt_iterator gsi = gsi_for_stmt (stmt);
  gsi_insert_seq_before (&gsi, release (), GSI_SAME_STMT);
}

void
emitter::insert_after (gimple *stmt)
{
  gimple_stmt_iterator gsi = gsi_for_stmt (stmt);
  if (!stmt_ends_bb_p (stmt))
    gsi_insert_seq_after (&gsi, release (), GSI_SAME_STMT);
  else if (edge e = find_fallthru_edge (gimple_bb (stmt)->succs))
    insert_on (e);
}

void
emitter::insert_at_start (basic_block bb)
{
  gimple_stmt_iterator gsi = gsi_after_labels (bb);
  gsi_insert_seq_before (&gsi, release (), GSI_SAME_STMT);
}

void
emitter::insert_on (edge e)
{
  if (m_seq)
    gsi_insert_seq_on_edge_immediate (e, release ());
}

void
remove_statement (gimple *stmt)
{
  gimple_stmt_iterator gsi = gsi_for_stmt (stmt);
  bool ssa = gimple_in_ssa_p (cfun);
  if (ssa)
    unlink_stmt_vdef (stmt);
  gsi_remove (&gsi, true);
  if (ssa)
    release_defs (stmt);
}

unsigned
finish_changes (function *fun)
{
  free_dominance_info (CDI_DOMINATORS);
  mark_virtual_operands_for_renaming (fun);
  return TODO_update_ssa;
}
