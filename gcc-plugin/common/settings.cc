/* Which checks each function and variable gets.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "langhooks.h"
#include "support/declarations.h"
#include "common/settings.h"

namespace {

/* The space keeps users from writing it.  */
const char settings_attribute[] = "rezzan settings";
const char unit_attribute[] = "rezzan initializing unit";
const char ready_attribute[] = "rezzan ready unit";

bool (*gcc_can_inline_p) (tree, tree);

/* Attach its settings to each definition, so that they follow it into its
   clones and through link-time optimization.  */

void
record_settings (void *, void *)
{
  if (in_lto_p)
    return;
  symtab_node *node;
  FOR_EACH_DEFINED_SYMBOL (node)
    attach_number (node->decl, settings_attribute, settings_of (node->decl));
}

/* Keep CALLEE out of CALLER if that would change whether it is checked.  */

bool
can_inline_p (tree caller, tree callee)
{
  return ((enabled_p (caller, SETTING_CHECKS)
	   == enabled_p (callee, SETTING_CHECKS)
	   || lookup_attribute ("always_inline", DECL_ATTRIBUTES (callee)))
	  && gcc_can_inline_p (caller, callee));
}

/* Hook the inliner, now that the target is set up.  */

void
start_unit (void *, void *)
{
  gcc_can_inline_p = targetm.target_option.can_inline_p;
  targetm.target_option.can_inline_p = can_inline_p;
}

} // anonymous namespace

bool
ignored_p (tree decl, const ignore_list &ignored)
{
  if (ignored.empty ())
    return false;
  if (ignored.matches_file (ignore_line::SOURCE, DECL_SOURCE_FILE (decl))
      || ignored.matches_file (ignore_line::MAIN_FILE, main_input_filename))
    return true;
  if (VAR_P (decl)
      && ignored.matches (ignore_line::TYPE, class_names (TREE_TYPE (decl))))
    return true;
  if (!DECL_NAME (decl))
    return false;

  auto kind = VAR_P (decl) ? ignore_line::GLOBAL : ignore_line::FUNCTION;
  std::vector<std::string> names (1, original_symbol_name (decl));
  names.push_back (lang_hooks.decl_printable_name (decl, 1));
  return ignored.matches (kind, names);
}

bool
opted_out_p (tree decl, unsigned sanitizers)
{
  tree attribute = lookup_attribute ("no_sanitize", DECL_ATTRIBUTES (decl));
  return (attribute && TREE_VALUE (attribute)
	  && tree_fits_uhwi_p (TREE_VALUE (attribute))
	  && (tree_to_uhwi (TREE_VALUE (attribute)) & sanitizers));
}

unsigned
settings_of (tree decl)
{
  if (lookup_attribute (settings_attribute, DECL_ATTRIBUTES (decl)))
    return attached_number (decl, settings_attribute);
  if (in_lto_p || opted_out_p (decl) || ignored_p (decl, unit_ignore_list ())
      || lookup_attribute ("naked", DECL_ATTRIBUTES (decl)))
    return 0;
  return unit_settings ();
}

void
set_initializing_unit (tree decl, unsigned unit)
{
  if (!ignored_p (decl, unit_init_ignore_list ()))
    attach_number (decl, unit_attribute, unit);
}

unsigned
initializing_unit (tree decl)
{
  /* The optimizer makes a variable read-only if the initializer turns out to
     store nothing there.  */
  return (VAR_P (decl) && !TREE_READONLY (decl)
	  ? attached_number (decl, unit_attribute) : 0);
}

void
set_ready_unit (tree function, unsigned unit)
{
  attach_number (function, ready_attribute, unit);
}

bool
may_be_early_p (tree function, tree decl)
{
  unsigned unit = initializing_unit (decl);
  return unit && unit != attached_number (function, ready_attribute);
}

bool
guard_literals_p ()
{
  const ignore_list &ignored = unit_ignore_list ();
  return ((unit_settings () & SETTING_GLOBALS)
	  && !ignored.matches_file (ignore_line::SOURCE, main_input_filename)
	  && !ignored.matches_file (ignore_line::MAIN_FILE, main_input_filename));
}

void
register_settings (const char *plugin)
{
  register_callback (plugin, PLUGIN_START_UNIT, start_unit, NULL);
  register_callback (plugin, PLUGIN_ALL_IPA_PASSES_START, record_settings, NULL);
}
