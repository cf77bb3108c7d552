/* Functions that return a reference into a member array, as an operator[] does.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "bounds/accessors.h"
#include "bounds/members.h"

namespace {

/* By a function's DECL_UID, a TREE_LIST of the fields that lead to its array,
   outermost first.  */
std::map<unsigned, tree> paths;

/* A callback for PLUGIN_GGC_MARKING.  */

void
mark_paths (void *, void *)
{
  for (const auto &entry : paths)
    gt_ggc_m_9tree_node (entry.second);
}

/* Return the type of the object that PATH starts in.  */

tree
object_type (tree path)
{
  return TYPE_MAIN_VARIANT (DECL_CONTEXT (TREE_VALUE (path)));
}

} // anonymous namespace

void
register_accessors (const char *plugin)
{
  register_callback (plugin, PLUGIN_GGC_MARKING, mark_paths, NULL);
}

void
note_accessor (tree function, tree ref)
{
  tree path = NULL_TREE;
  for (; TREE_CODE (ref) == COMPONENT_REF; ref = TREE_OPERAND (ref, 0))
    path = tree_cons (NULL_TREE, TREE_OPERAND (ref, 1), path);
  if (TREE_CODE (ref) != MEM_REF || !integer_zerop (TREE_OPERAND (ref, 1))
      || TYPE_MAIN_VARIANT (TREE_TYPE (ref)) != object_type (path))
    return;

  /* Another definition may take the place of a weak one.  */
  tree pointer = TREE_OPERAND (ref, 0);
  if (TREE_CODE (pointer) == SSA_NAME && SSA_NAME_IS_DEFAULT_DEF (pointer)
      && SSA_NAME_VAR (pointer) == DECL_ARGUMENTS (function)
      && (DECL_COMDAT (function) || !DECL_WEAK (function)))
    paths[DECL_UID (function)] = path;
}

tree
accessed_array (gimple *stmt)
{
  tree callee = is_gimple_call (stmt) ? gimple_call_fndecl (stmt) : NULL_TREE;
  auto found = callee ? paths.find (DECL_UID (callee)) : paths.end ();
  if (found == paths.end () || !gimple_call_num_args (stmt))
    return NULL_TREE;

  tree pointer = gimple_call_arg (stmt, 0), type = object_type (found->second), ref;
  if (TREE_CODE (pointer) == SSA_NAME && POINTER_TYPE_P (TREE_TYPE (pointer)))
    ref = build2 (MEM_REF, type, pointer, build_int_cst (build_pointer_type (type), 0));
  else if (TREE_CODE (pointer) == ADDR_EXPR
	   && TYPE_MAIN_VARIANT (TREE_TYPE (TREE_OPERAND (pointer, 0))) == type)
    ref = unshare_expr (TREE_OPERAND (pointer, 0));
  else
    return NULL_TREE;
  for (tree step = found->second; step; step = TREE_CHAIN (step))
    ref = build3 (COMPONENT_REF, TREE_TYPE (TREE_VALUE (step)), ref, TREE_VALUE (step),
		  NULL_TREE);

  member_array member;
  return (find_member_array (ref, &member) && member.bounded_p ()
	  ? build_fold_addr_expr (ref) : NULL_TREE);
}
