/* The table in which the runtime finds a module's globals.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "file-prefix-map.h"
#include "rezzan-abi.h"
#include "support/declarations.h"
#include "x86_64/output.h"
#include "common/module.h"
#include "common/settings.h"
#include "globals/table.h"

namespace {

/* Return a label for the strings NAME and LOCATION, which is written now
   unless the last call had the same.  */

std::string
text_label (const std::string &name, const std::string &location)
{
  static std::string last_text, label;
  static unsigned count;
  std::string text = name + '\0' + location + '\0';
  if (text != last_text)
    {
      last_text = text;
      label = ".Lrezzan_text" + std::to_string (count++);
      fprintf (asm_out_file, "\t.pushsection rezzan_names, \"a\"\n%s:\n",
	       label.c_str ());
      assemble_string (text.data (), text.size ());
      fputs ("\t.popsection\n", asm_out_file);
    }
  return label;
}

/* Return a label for the name and location of the variable DECL.  */

std::string
describe_variable (tree decl)
{
  /* A mangled name says more, where there is one.  */
  const char *symbol = IDENTIFIER_POINTER (DECL_ASSEMBLER_NAME (decl));
  expanded_location where = expand_location (DECL_SOURCE_LOCATION (decl));
  std::string location = remap_debug_filename (where.file ? where.file
					       : main_input_filename);
  if (where.line)
    location += (":" + std::to_string (where.line)
		 + ":" + std::to_string (where.column));
  return text_label (startswith (symbol, "_Z") ? symbol : source_name (decl),
		     location);
}

/* A field of a record, and the assembler's expression for it.  */

struct field
{
  size_t offset, size;
  std::string value;
};

/* The field NAME of the type `record'.  */
#define FIELD(name, value) \
  { offsetof (record, name), sizeof (record::name), value }

/* Add to TABLE a RECORD that has FIELDS, which must be all of them, in order.
   Return its label.  */

template<typename Record>
std::string
output_record (const char *table, std::initializer_list<field> fields)
{
  static unsigned count;
  std::string label = std::string (".L") + table + std::to_string (count++);
  push_table_section (table);
  fprintf (asm_out_file, "\t.balign %zu\n%s:\n", alignof (Record),
	   label.c_str ());
  size_t offset = 0;
  for (const field &next : fields)
    {
      gcc_assert (next.offset == offset);
      fprintf (asm_out_file, "%s%s\n", integer_asm_op (next.size, true),
	       next.value.c_str ());
      offset += next.size;
    }
  gcc_assert (offset == sizeof (Record));
  fputs ("\t.popsection\n", asm_out_file);
  return label;
}

/* Return true if another module's definition may take the place of the variable
   DECL, which did not ask for that by being weak.  */

bool
preemptible_p (tree decl)
{
  return (flag_shlib && TREE_PUBLIC (decl) && !DECL_THREAD_LOCAL_P (decl)
	  && DECL_VISIBILITY (decl) == VISIBILITY_DEFAULT
	  && (!DECL_WEAK (decl) || DECL_ONE_ONLY (decl)));
}

/* If the variable DECL, whose rezzan_global has the label GLOBAL, needs a
   rezzan_linkage, write that.  */

void
output_linkage (tree decl, const std::string &global)
{
  bool preemptible = preemptible_p (decl);
  unsigned unit = initializing_unit (decl);
  if (!preemptible && !unit)
    return;

  typedef rezzan_linkage record;
  output_record<record>
    (REZZAN_LINKAGE_SECTION,
     { FIELD (global, global + " - ."),
       FIELD (binding, (preemptible ? got_entry_expression (symbol_name (decl))
			: "0")),
       FIELD (unit, std::to_string (unit)),
       FIELD (flags, std::to_string (DECL_ONE_ONLY (decl)
				     ? REZZAN_LINKAGE_MERGEABLE : 0)) });
  note_linkage_in_use ();
}

} // anonymous namespace

void
output_redzone_and_record (tree decl, HOST_WIDE_INT size, unsigned left,
			   unsigned right)
{
  std::string text
    = (decl ? describe_variable (decl)
       : text_label ("<string literal>",
		     remap_debug_filename (main_input_filename)));
  bool tls = decl && DECL_THREAD_LOCAL_P (decl);

  /* A local label cannot be preempted by another module's definition.  */
  static unsigned count;
  std::string end = ".Lrezzan_end" + std::to_string (count++);
  fprintf (asm_out_file, "%s:\n\t.zero %u\n", end.c_str (), right);

  end = tls ? tls_offset_expression (end) : end + " - .";
  if (tls)
    left |= REZZAN_GLOBAL_TLS;
  typedef rezzan_global record;
  std::string label = output_record<record>
    (REZZAN_GLOBALS_SECTION,
     { FIELD (start, end + " - " + std::to_string (size)),
       FIELD (size, std::to_string (size)),
       FIELD (text, text + " - ."),
       FIELD (left, std::to_string (left)),
       FIELD (right, std::to_string (right)) });
  if (decl)
    output_linkage (decl, label);
}
