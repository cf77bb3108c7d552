/* Decide which functions are checked for uses of unset values.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "plugin.h"
#include "support/declarations.h"
#include "support/text.h"
#include "common/settings.h"
#include "uninit/treatment.h"

namespace {

const char exempting_attribute[] = "no_sanitize_memory";

void (*gcc_insert_attributes) (tree, tree *);

/* Return a copy of NAMES, the arguments of `no_sanitize', without "memory".
   Set FOUND if that is among them.  */

tree
without_memory (tree names, bool &found)
{
  tree kept = NULL_TREE;
  for (; names; names = TREE_CHAIN (names))
    {
      tree argument = TREE_VALUE (names);
      if (TREE_CODE (argument) != STRING_CST)
	kept = tree_cons (NULL_TREE, argument, kept);
      else
	for (const std::string &name : split (TREE_STRING_POINTER (argument), ','))
	  if (name == "memory")
	    found = true;
	  else
	    kept = tree_cons (NULL_TREE,
			      build_string (name.size () + 1, name.c_str ()), kept);
    }
  return nreverse (kept);
}

/* Called before NODE gets the ATTRIBUTES.  GCC's handler of `no_sanitize' would
   warn of "memory", so put our own attribute in the place of that.  The list
   may be shared with other declarations.  */

void
insert_attributes (tree node, tree *attributes)
{
  bool found = false;
  tree kept = NULL_TREE;
  if (TREE_CODE (node) == FUNCTION_DECL)
    for (tree each = *attributes; each; each = TREE_CHAIN (each))
      {
	tree arguments = TREE_VALUE (each);
	if (arguments && is_attribute_p ("no_sanitize", get_attribute_name (each))
	    && !(arguments = without_memory (arguments, found)))
	  continue;
	kept = tree_cons (TREE_PURPOSE (each), arguments, kept);
      }
  if (found)
    *attributes = tree_cons (get_identifier (exempting_attribute), NULL_TREE,
			     nreverse (kept));
  gcc_insert_attributes (node, attributes);
}

void
add_attribute (void *, void *)
{
  static const attribute_spec spec
    = { exempting_attribute, 0, 0, true, false, false, false, NULL, NULL };
  register_attribute (&spec);
}

} // anonymous namespace

/* Code that asks for no checks of addresses reads memory that is not its own,
   and its author will have chosen that attribute as we pose as ASan.  */

treatment
treatment_of (tree decl)
{
  if (!(unit_settings () & SETTING_UNINIT) || resolver_p (decl)
      || lookup_attribute ("naked", DECL_ATTRIBUTES (decl)))
    return UNTOUCHED;
  if (lookup_attribute (exempting_attribute, DECL_ATTRIBUTES (decl))
      || opted_out_p (decl) || ignored_p (decl, unit_memory_ignore_list ()))
    return EXEMPT;
  return CHECKED;
}

void
register_exemptions (const char *plugin)
{
  register_callback (plugin, PLUGIN_ATTRIBUTES, add_attribute, NULL);
  gcc_insert_attributes = targetm.insert_attributes;
  targetm.insert_attributes = insert_attributes;
}
