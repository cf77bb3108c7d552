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
