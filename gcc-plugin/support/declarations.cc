/* Make declarations, and find their names.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "support/declarations.h"

tree
declare_leaf_function (const char *name, tree type)
{
  tree decl = build_fn_decl (name, type);
  SET_DECL_ASSEMBLER_NAME (decl, DECL_NAME (decl));
  DECL_ATTRIBUTES (decl) = tree_cons (get_identifier ("leaf"), NULL_TREE,
				      NULL_TREE);
  return decl;
}

void
attach_number (tree decl, const char *name, unsigned number)
{
  tree value = build_int_cstu (unsigned_type_node, number);
  DECL_ATTRIBUTES (decl) = tree_cons (get_identifier (name),
				      build_tree_list (NULL_TREE, value),
				      DECL_ATTRIBUTES (decl));
}

unsigned
attached_number (tree decl, const char *name)
{
  tree found = lookup_attribute (name, DECL_ATTRIBUTES (decl));
  return found ? tree_to_uhwi (TREE_VALUE (TREE_VALUE (found))) : 0;
}

bool
resolver_p (tree decl)
{
  cgraph_node *node = cgraph_node::get (decl);
  ipa_ref *alias;
  if (node)
    FOR_EACH_ALIAS (node, alias)
      if (alias->referring->ifunc_resolver)
	return true;
  return false;
}

const char *
source_name (tree decl)
{
  return DECL_NAME (decl) ? IDENTIFIER_POINTER (DECL_NAME (decl)) : "<unknown>";
}

const char *
symbol_name (tree decl)
{
  const char *encoded = IDENTIFIER_POINTER (DECL_ASSEMBLER_NAME (decl));
  return targetm.strip_name_encoding (encoded);
}

std::string
original_symbol_name (tree decl)
{
  const char *symbol = symbol_name (decl);
  return std::string (symbol, strcspn (symbol, "."));
}

/* Only C++ has this.  */
extern const char *type_as_string (tree, int) __attribute__ ((weak));

std::vector<std::string>
class_names (tree type)
{
  while (TREE_CODE (type) == ARRAY_TYPE)
    type = TREE_TYPE (type);
  if (!RECORD_OR_UNION_TYPE_P (type))
    return {};

  std::vector<std::string> names;
  tree original = TYPE_MAIN_VARIANT (type);
  if (type_as_string)
    names.push_back (type_as_string (original, 0));
  else if (tree tag = TYPE_IDENTIFIER (original))
    {
      names.push_back (IDENTIFIER_POINTER (tag));
      names.push_back ((TREE_CODE (type) == UNION_TYPE ? "union " : "struct ")
		       + names[0]);
    }
  else if (tree alias = TYPE_IDENTIFIER (type))
    names.push_back (IDENTIFIER_POINTER (alias));
  return names;
}
