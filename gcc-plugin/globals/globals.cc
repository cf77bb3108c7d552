/* Leave room for redzones around static variables and string literals.

   The room is added as the assembly is written, so that sizes, types and
   symbols stay as they were.  Guarded objects go into sections of their
   own, which start with a redzone.  Each object is followed by another,
   which is also the left redzone of the next.  Four of the target's hooks
   for output are wrapped to that end.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "rezzan-abi.h"
#include "support/declarations.h"
#include "common/module.h"
#include "common/settings.h"
#include "globals/globals.h"
#include "globals/table.h"

namespace {

/* Each object starts on a multiple of this.  */
const unsigned slot_align = 32;

/* The redzones in the wide layout.  All their pages become resident, and
   literals are many.  */
const unsigned wide_redzone = 2048;
const unsigned wide_literal_redzone = 256;

struct guarded_section
{
  unsigned redzone;
  bool started;
};

std::map<std::string, guarded_section> sections;

/* The size of the literal that is being written, or -1.  */
HOST_WIDE_INT literal_size = -1;

/* The hooks that we wrap.  */
decltype (targetm.asm_out) gcc_hooks;

/* Return true if the variable of NODE can and should have redzones.  */

bool
guard_p (varpool_node *node)
{
  tree decl = node->decl;
  if (node->alias || node->in_other_partition || DECL_EXTERNAL (decl)
      || DECL_HARD_REGISTER (decl) || DECL_HAS_VALUE_EXPR_P (decl)
      || DECL_IN_CONSTANT_POOL (decl) || !enabled_p (decl, SETTING_GLOBALS)
      || !ADDR_SPACE_GENERIC_P (TYPE_ADDR_SPACE (TREE_TYPE (decl)))
      || !DECL_SIZE_UNIT (decl) || !tree_fits_uhwi_p (DECL_SIZE_UNIT (decl)))
    return false;

  /* The linker chooses the size of a common variable.  */
  if (DECL_COMMON (decl) && TREE_PUBLIC (decl))
    return false;

  /* Programs walk the variables in their own sections as one array.  */
  if ((node->get_section () && !node->implicit_section)
      || lookup_attribute ("noinit", DECL_ATTRIBUTES (decl))
      || lookup_attribute ("persistent", DECL_ATTRIBUTES (decl)))
    return false;

  /* Only the compiler's own code indexes virtual tables and the like.  */
  if (DECL_VIRTUAL_P (decl) || (DECL_ARTIFICIAL (decl) && DECL_ONE_ONLY (decl)))
    return false;

  /* No access can stray from a scalar whose address is never taken, but one
     can come too early.  */
  return (TREE_PUBLIC (decl) || TREE_ADDRESSABLE (decl) || initializing_unit (decl)
	  || !is_gimple_reg_type (TREE_TYPE (decl)));
}

/* Move the variable of NODE to a guarded section.  */

void
move_to_guarded_section (varpool_node *node)
{
  tree decl = node->decl;
  bool wide = enabled_p (decl, SETTING_WIDE);
  node->get_constructor ();
  DECL_COMMON (decl) = 0;

  /* Whether the variable counts as large data, for -mcmodel=medium, depends
     on its section's name.  Let GCC decide before that changes.  */
  make_decl_rtl (decl);

  /* Let GCC name a section for this variable alone, such as `.bss.VAR'.
     Unless it needs its own, it shares one such as `.bss.rezzan.compact'.  */
  int reloc = compute_reloc_for_var (decl);
  resolve_unique_section (decl, reloc, flag_data_sections);
  bool alone = node->get_section ();
  resolve_unique_section (decl, reloc, true);
  std::string name = node->get_section ();
  if (!alone)
    {
      name.resize (name.size () - strlen (symbol_name (decl)));
      name += wide ? "rezzan.wide" : "rezzan.compact";
      node->set_section (name.c_str ());
    }
  sections.insert ({ name, { wide ? wide_redzone : REZZAN_LEFT_REDZONE, false } });
  note_settings_in_use (settings_of (decl));
}

/* Implement TARGET_ASM_SELECT_SECTION.  */

section *
select_section (tree exp, int reloc, unsigned HOST_WIDE_INT align)
{
  if (TREE_CODE (exp) != STRING_CST || !guard_literals_p ())
    return gcc_hooks.select_section (exp, reloc, align);

  const char *name = ".rodata.rezzan.literals";
  bool wide = unit_settings () & SETTING_WIDE;
  sections.insert ({ name, { wide ? wide_literal_redzone : REZZAN_LEFT_REDZONE,
			     false } });
  return get_section (name, 0, NULL_TREE);
}

/* Implement TARGET_ASM_NAMED_SECTION.  */

void
named_section (const char *name, unsigned int flags, tree decl)
{
  gcc_hooks.named_section (name, flags, decl);
  auto found = sections.find (name);
  if (found == sections.end () || found->second.started)
    return;
  found->second.started = true;
  fprintf (asm_out_file, "\t.balign %u\n\t.zero %u\n", slot_align,
	   found->second.redzone);
}

/* Implement TARGET_ASM_DECLARE_CONSTANT_NAME.  */

void
declare_constant_name (FILE *file, const char *name, const_tree exp,
		       HOST_WIDE_INT size)
{
  gcc_hooks.declare_constant_name (file, name, exp, size);
  literal_size = size;
}

/* Implement TARGET_ASM_DECL_END, which follows the bytes of each object.  */

void
decl_end ()
{
  gcc_hooks.decl_end ();
  tree decl = literal_size < 0 ? last_assemble_variable_decl : NULL_TREE;
  HOST_WIDE_INT size = literal_size;
  literal_size = -1;
  if (!in_section || SECTION_STYLE (in_section) != SECTION_NAMED)
    return;
  auto found = sections.find (in_section->named.name);
  if (found == sections.end ())
    return;

  if (decl)
    size = tree_to_shwi (DECL_SIZE_UNIT (decl));
  unsigned left = found->second.redzone;
  unsigned right = left + -size % uint64_t (slot_align);
  output_redzone_and_record (decl, size, left, right);
}

/* Choose the variables, now that none will change, and hook the output.  */

void
start_output (void *, void *)
{
  if (flag_generate_lto && !flag_fat_lto_objects)
    return;
  varpool_node *node;
  FOR_EACH_DEFINED_VARIABLE (node)
    if (guard_p (node))
      move_to_guarded_section (node);

  gcc_hooks = targetm.asm_out;
  targetm.asm_out.select_section = select_section;
  targetm.asm_out.named_section = named_section;
  targetm.asm_out.declare_constant_name = declare_constant_name;
  targetm.asm_out.decl_end = decl_end;
}

} // anonymous namespace

void
register_globals (const char *plugin)
{
  register_callback (plugin, PLUGIN_ALL_IPA_PASSES_END, start_output, NULL);
}
