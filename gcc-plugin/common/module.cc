/* What ties each unit to the runtime.

   Each unit has a constructor and a destructor in a COMDAT group, so that
   a module has one of each.  They pass its tables to the runtime, so a
   link without the runtime fails.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "rezzan-abi.h"
#include "x86_64/output.h"
#include "common/module.h"
#include "common/options.h"

/* The linker must not collect the tables, to which only their bounds
   refer.  */
#if HAVE_GAS_SHF_GNU_RETAIN
# define TABLE_FLAGS "aR"
#else
# define TABLE_FLAGS "a"
#endif

#define GROUP REZZAN_ABI_STRING (module)
#define IN_GROUP(name, flags, type) IN_NAMED_GROUP (GROUP, name, flags, type)
#define IN_NAMED_GROUP(group, name, flags, type) \
  "\t.section " name ", \"" flags "G\", @" type ", " group ", comdat\n"

/* The linker may take the first group from a unit that knows nothing of the
   table of linkage, so that has its own.  */
#define LINKAGE_GROUP REZZAN_ABI_STRING (linkage)

namespace {

/* An LTO object's code is generated at link time, and would have no checks
   if the plugin were not loaded then.  This `asm' fails in that case.  */

const char lto_guard[] =
  ".ifndef .Lrezzan_plugin\n"
  ".error \"code compiled with ReZZan and -flto must be linked with the"
  " plugin too; link with rezzan-gcc or add -fplugin=rezzan.so\"\n"
  ".endif";

unsigned unit_flags;
bool has_linkage;

/* Put the guard into the unit's IR, if that is written.  */

void
start_ipa (void *, void *)
{
  if (flag_generate_lto && !in_lto_p)
    symtab->finalize_toplevel_asm (build_string (sizeof lto_guard, lto_guard));
}

/* Satisfy the guard, before any code is written.  */

void
finish_ipa (void *, void *)
{
  if (asm_out_file)
    fputs ("\t.set .Lrezzan_plugin, 1\n", asm_out_file);
}

/* Write the module's constructor and destructor.  Priority 1 puts the former
   before AFL++'s, and so before its fork server.  */

void
output_constructors ()
{
  fputs (IN_GROUP (".text." GROUP, "ax", "progbits"), asm_out_file);
  output_forwarder (".Lrezzan_load", REZZAN_ABI_STRING (load),
		    { "__start_" REZZAN_GLOBALS_SECTION,
		      "__stop_" REZZAN_GLOBALS_SECTION,
		      "__start_" REZZAN_UNITS_SECTION,
		      "__stop_" REZZAN_UNITS_SECTION });
  output_forwarder (".Lrezzan_unload", REZZAN_ABI_STRING (unload),
		    { "__start_" REZZAN_UNITS_SECTION });
  fputs (IN_GROUP (".init_array.00001", "aw", "init_array")
	 "\t.balign 8\n\t.quad .Lrezzan_load\n"
	 IN_GROUP (".fini_array.00001", "aw", "fini_array")
	 "\t.balign 8\n\t.quad .Lrezzan_unload\n", asm_out_file);
}

/* Write the constructor that passes on the module's table of linkage, and a
   blank record in case the linker discards all others.  */

void
output_linkage_constructor ()
{
  fputs (IN_NAMED_GROUP (LINKAGE_GROUP, ".text." LINKAGE_GROUP, "ax", "progbits"),
	 asm_out_file);
  output_forwarder (".Lrezzan_load_linkage", REZZAN_ABI_STRING (load_linkage),
		    { "__start_" REZZAN_LINKAGE_SECTION,
		      "__stop_" REZZAN_LINKAGE_SECTION });
  fprintf (asm_out_file,
	   IN_NAMED_GROUP (LINKAGE_GROUP, ".init_array.00002", "aw", "init_array")
	   "\t.balign 8\n\t.quad .Lrezzan_load_linkage\n"
	   IN_NAMED_GROUP (LINKAGE_GROUP, REZZAN_LINKAGE_SECTION, TABLE_FLAGS,
			   "progbits")
	   "\t.balign %zu\n\t.zero %zu\n",
	   alignof (rezzan_linkage), sizeof (rezzan_linkage));
}

/* Write the unit's flags and the module's code.  */

void
finish_unit (void *, void *)
{
  if (!asm_out_file || seen_error ()
      || (flag_generate_lto && !flag_fat_lto_objects))
    return;
  if (!in_lto_p)
    note_settings_in_use (unit_settings ());
  /* A unit with checks=0 needs no runtime.  */
  if (!unit_flags && !unit_settings ())
    return;

  output_constructors ();
  if (has_linkage)
    output_linkage_constructor ();

  /* The linker defines a table's bounds only if the table exists, so give
     that of the globals a blank record.  */
  fprintf (asm_out_file,
	   IN_GROUP (REZZAN_GLOBALS_SECTION, TABLE_FLAGS, "progbits")
	   "\t.balign %zu\n\t.zero %zu\n",
	   alignof (rezzan_global), sizeof (rezzan_global));
  fprintf (asm_out_file, "\t.section " REZZAN_UNITS_SECTION ", \"" TABLE_FLAGS
	   "\"\n\t.byte %u\n", unit_flags);
  in_section = NULL;
}

} // anonymous namespace

void
note_settings_in_use (unsigned settings)
{
  if (settings & SETTING_CHECKS)
    unit_flags |= settings & SETTING_WORD ? REZZAN_UNIT_WORD : REZZAN_UNIT_BYTE;
  if (settings & SETTING_LEAKS)
    unit_flags |= REZZAN_UNIT_LEAKS;
  if (settings & SETTING_WIDE)
    unit_flags |= REZZAN_UNIT_WIDE;
  if (settings & SETTING_UNINIT)
    unit_flags |= REZZAN_UNIT_UNINIT;
  if (settings & SETTING_BOUNDS)
    unit_flags |= REZZAN_UNIT_BOUNDS;
}

void
note_linkage_in_use ()
{
  has_linkage = true;
}

void
push_table_section (const char *name)
{
  fprintf (asm_out_file, "\t.pushsection %s, \"" TABLE_FLAGS "?\"\n", name);
}

void
register_module (const char *plugin)
{
  register_callback (plugin, PLUGIN_ALL_IPA_PASSES_START, start_ipa, NULL);
  register_callback (plugin, PLUGIN_ALL_IPA_PASSES_END, finish_ipa, NULL);
  register_callback (plugin, PLUGIN_FINISH_UNIT, finish_unit, NULL);
}
