/* What the runtime needs in order to check containers.

   The spare capacity of a std::vector has no contents worth keeping, so its
   annotations go to an entry that saves none.

   A write past a container's size is no error if it makes a new element for
   code that does not announce growth.  So each checked function is marked in
   its unwind information, where the runtime meets it as it walks the stack.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "debug.h"
#include "support/declarations.h"
#include "support/passes.h"
#include "support/walk.h"
#include "common/runtime.h"
#include "common/settings.h"
#include "checks/containers.h"

namespace {

/* The rezzan_code_flags that a function has from its unit.  */
const char flags_attribute[] = "rezzan code flags";

/* The hooks that we wrap.  */
decltype (targetm.asm_out) gcc_hooks;

/* Redirect the annotations of libstdc++'s vector.  */

class pass_vectors : public gimple_opt_pass
{
public:
  explicit pass_vectors (gcc::context *context)
    : gimple_opt_pass (gimple_pass_data ("*rezzan_vectors"), context) {}

  bool gate (function *fun) final override
  {
    return strcmp (source_name (fun->decl), "_S_adjust") == 0;
  }

  unsigned int execute (function *) final override;
};

unsigned int
pass_vectors::execute (function *fun)
{
  basic_block bb;
  FOR_EACH_BB_FN (bb, fun)
    for (gimple *stmt : statements (bb))
      if (is_gimple_call (stmt) && gimple_call_fndecl (stmt)
	  && strcmp (source_name (gimple_call_fndecl (stmt)),
		     "__sanitizer_annotate_contiguous_container") == 0)
	{
	  gimple_call_set_fndecl (stmt, runtime_decl (RUNTIME_ANNOTATE_VECTOR));
	  if (maybe_clean_eh_stmt (stmt))
	    gimple_purge_dead_eh_edges (bb);
	}
  return TODO_cleanup_cfg;
}

/* Return true if the unit uses a function called NAME, of a class called
   SCOPE.  */

bool
uses_member_p (const char *scope, const char *name)
{
  cgraph_node *node;
  FOR_EACH_FUNCTION (node)
    {
      tree type = DECL_CONTEXT (node->decl);
      if (strcmp (source_name (node->decl), name) == 0 && type && TYPE_P (type)
	  && TYPE_IDENTIFIER (type) && id_equal (TYPE_IDENTIFIER (type), scope))
	return true;
    }
  return false;
}

/* If the unit may grow a std::vector and has no annotations, note that in each
   function, so that it survives link-time optimization.  */

void
note_silent_vectors (void *, void *)
{
  if (in_lto_p || !uses_member_p ("_Vector_base", "_M_allocate")
      || uses_member_p ("_Asan", "_S_on_dealloc"))
    return;
  cgraph_node *node;
  FOR_EACH_DEFINED_FUNCTION (node)
    attach_number (node->decl, flags_attribute, REZZAN_CODE_SILENT_VECTORS);
}

/* Write to FILE the mark for a part of FUNCTION, if it is checked.  */

void
output_mark (FILE *file, tree function)
{
  if (!enabled_p (function, SETTING_CHECKS) || !dwarf2out_do_cfi_asm ())
    return;
  unsigned flags = attached_number (function, flags_attribute);
  std::string name = original_symbol_name (function);
  if (name == "main" || name == "LLVMFuzzerTestOneInput")
    flags |= REZZAN_CODE_ENTRY;

  fprintf (file, "\t.cfi_escape %#x", REZZAN_CODE_MARK);
  for (unsigned i = 0; i <= flags; i++)
    fputs (", 0x80", file);
  fputs (", 0\n", file);
}

/* Implement TARGET_ASM_FUNCTION_PROLOGUE.  */

void
function_prologue (FILE *file)
{
  output_mark (file, current_function_decl);
  gcc_hooks.function_prologue (file);
}

/* Implement TARGET_ASM_FUNCTION_SWITCHED_TEXT_SECTIONS.  */

void
switched_text_sections (FILE *file, tree function, bool cold)
{
  output_mark (file, function);
  gcc_hooks.function_switched_text_sections (file, function, cold);
}

/* Hook the output, now that the target is set up.  */

void
start_unit (void *, void *)
{
  gcc_hooks = targetm.asm_out;
  targetm.asm_out.function_prologue = function_prologue;
  targetm.asm_out.function_switched_text_sections = switched_text_sections;
}

} // anonymous namespace

void
register_containers (const char *plugin)
{
  register_callback (plugin, PLUGIN_START_UNIT, start_unit, NULL);
  register_callback (plugin, PLUGIN_ALL_IPA_PASSES_START, note_silent_vectors,
		     NULL);

  /* This is before inlining would hide whose annotation it is.  */
  add_pass (plugin, new pass_vectors (g), PASS_POS_INSERT_AFTER, FIRST, "cfg");
}
