/* The table in which the runtime finds a module's globals.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "file-prefix-map.h"
#include "rezzan-abi.h"
#include "support/declarations.h"
#include "x86_64/output.h"
#include "common/module.h"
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

/* A field of a rezzan_global, and the assembler's expression for it.  */

struct field
{
  size_t offset, size;
  std::string value;
};

#define FIELD(name, value) \
  { offsetof (rezzan_global, name), sizeof (rezzan_global::name), value }

/* Write a record that has FIELDS, which must be all of them, in order.  */

void
output_record (std::initializer_list<field> fields)
{
  push_table_section (REZZAN_GLOBALS_SECTION);
  fprintf (asm_out_file, "\t.balign %zu\n", alignof (rezzan_global));
  size_t offset = 0;
  for (const field &next : fields)
    {
      gcc_assert (next.offset == offset);
      fprintf (asm_out_file, "%s%s\n", integer_asm_op (next.size, true),
	       next.value.c_str ());
      offset += next.size;
    }
  gcc_assert (offset == sizeof (rezzan_global));
  fputs ("\t.popsection\n", asm_out_file);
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
  output_record ({ FIELD (start, end + " - " + std::to_string (size)),
		   FIELD (size, std::to_string (size)),
		   FIELD (text, text + " - ."),
		   FIELD (left, std::to_string (left)),
		   FIELD (right, std::to_string (right)) });
}
