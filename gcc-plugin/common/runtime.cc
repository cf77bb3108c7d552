/* The functions that the plugin makes compiled code call.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "support/declarations.h"
#include "common/runtime.h"

namespace {

/* Return GCC's node for the type that the argument points to.  */

tree node_for (void *) { return void_type_node; }
tree node_for (int *) { return integer_type_node; }
tree node_for (unsigned *) { return unsigned_type_node; }
tree node_for (size_t *) { return size_type_node; }
template<typename T> tree node_for (T **) { return ptr_type_node; }

/* The member `build' returns GCC's node for the type FUNCTION.  */

template<typename Function> struct function_type;

template<typename Result, typename... Parameters>
struct function_type<Result (Parameters...)>
{
  static tree
  build ()
  {
    return build_function_type_list
      (node_for (static_cast<Result *> (nullptr)),
       node_for (static_cast<Parameters *> (nullptr))..., NULL_TREE);
  }
};

template<typename Result, typename... Parameters>
struct function_type<Result (Parameters..., ...)>
{
  static tree
  build ()
  {
    return build_varargs_function_type_list
      (node_for (static_cast<Result *> (nullptr)),
       node_for (static_cast<Parameters *> (nullptr))..., NULL_TREE);
  }
};

/* Return the type of a scope's mark.  The attribute tells GCC that a call
   touches only its variable, and keeps no pointer to it.  */

tree
mark_type ()
{
  tree spec = build_tree_list (NULL_TREE, build_string (4, ".cW "));
  return build_type_attribute_variant (function_type<void (void *)>::build (),
				       tree_cons (get_identifier ("fn spec"),
						  spec, NULL_TREE));
}

/* The entry NAME, as rezzan-abi.h declares it.  */
#define ENTRY(name) \
  { REZZAN_ABI_STRING (name), \
    function_type<decltype (REZZAN_ABI_NAME (name))>::build }

const struct
{
  const char *name;
  tree (*build_type) ();
} functions[RUNTIME_COUNT] = {
  ENTRY (check),
  ENTRY (check_call),
  ENTRY (scan_loop),
  ENTRY (overlap),
  ENTRY (leave_scope),
  ENTRY (enter_scope),
  ENTRY (guard_alloca),
  ENTRY (release_stack),
  ENTRY (landed),
  ENTRY (enter_frame),
  ENTRY (leave_frame),
  ENTRY (annotate_vector),
  ENTRY (begin_initializer),
  ENTRY (end_initializer),
  ENTRY (use),
  ENTRY (fill),
  ENTRY (unset),
  ENTRY (settle),
  ENTRY (settle_bytes),
  ENTRY (infect),
  ENTRY (excuse_calls),
  ENTRY (check_member),
  ENTRY (check_jump),
  ENTRY (find_extent),
  ENTRY (reach),
  ENTRY (check_pair),
  { REZZAN_ABI_STRING (scope_begins), mark_type },
  { REZZAN_ABI_STRING (scope_ends), mark_type }
};

tree runtime_decls[RUNTIME_COUNT];
tree library_decls[END_BUILTINS];

const ggc_root_tab roots[] = {
  { runtime_decls, RUNTIME_COUNT, sizeof (tree),
    gt_ggc_mx_tree_node, gt_pch_nx_tree_node },
  { library_decls, END_BUILTINS, sizeof (tree),
    gt_ggc_mx_tree_node, gt_pch_nx_tree_node },
  LAST_GGC_ROOT_TAB
};

} // anonymous namespace

void
register_runtime (const char *plugin)
{
  register_callback (plugin, PLUGIN_REGISTER_GGC_ROOTS, NULL,
		     const_cast<ggc_root_tab *> (roots));
}

tree
runtime_decl (runtime_function function)
{
  tree &decl = runtime_decls[function];
  if (decl)
    return decl;
  decl = declare_leaf_function (functions[function].name,
				functions[function].build_type ());

  if (function == RUNTIME_REACH || function == RUNTIME_SCAN_LOOP)
    DECL_PURE_P (decl) = 1;

  /* The resolver of an `ifunc' may have a loop, and runs before the PLT works.  */
  if (function == RUNTIME_SCAN_LOOP)
    DECL_ATTRIBUTES (decl) = tree_cons (get_identifier ("noplt"), NULL_TREE,
					DECL_ATTRIBUTES (decl));

  /* These change static variables, as a leaf function cannot.  */
  if (function == RUNTIME_BEGIN_INITIALIZER || function == RUNTIME_END_INITIALIZER)
    DECL_ATTRIBUTES (decl) = remove_attribute ("leaf", DECL_ATTRIBUTES (decl));

  /* These touch none of the program's memory.  GCC neither deletes nor
     speculates a call that may not return, and moves no access before it.  */
  if (function == RUNTIME_USE || function == RUNTIME_SETTLE || function == RUNTIME_INFECT)
    TREE_READONLY (decl) = DECL_LOOPING_CONST_OR_PURE_P (decl) = 1;
  if (function == RUNTIME_UNSET)
    TREE_READONLY (decl) = 1;
  return decl;
}

/* Go by the name, as link-time optimization has its own declarations.  */

bool
runtime_call_p (const gimple *stmt, runtime_function function)
{
  tree callee = is_gimple_call (stmt) ? gimple_call_fndecl (stmt) : NULL_TREE;
  return (callee && DECL_ARTIFICIAL (callee) && DECL_NAME (callee)
	  && id_equal (DECL_NAME (callee), functions[function].name));
}

tree
library_decl (built_in_function code)
{
  tree &decl = library_decls[code];
  tree builtin = builtin_decl_explicit (code);
  if (!decl)
    decl = declare_leaf_function (IDENTIFIER_POINTER
				    (DECL_ASSEMBLER_NAME (builtin)),
				  TREE_TYPE (builtin));
  return decl;
}
