/* The plugin that afl-gcc-fast loads in place of AFL++'s own.

   It is installed under each of the three names that afl-gcc-fast asks
   for.  As afl-gcc-pass it does all the work.  The early passes
   see each function as it was written.  The late one runs where
   GCC's own coverage would: after inlining and most scalar optimization,
   so that abstraction costs no counters, but before any sanitizer adds
   branches and before loops are copied, so that every build of a program
   has much the same map.

   With -flto the late pass runs at link time, when the user's variables
   may be gone, so the early ones leave their choices on the functions.
   That is all that the plugin does as afl-gcc-cmplog-pass.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "afl-pass.h"
#include "langhooks.h"
#include "support/declarations.h"
#include "support/passes.h"
#include "support/version.h"
#include "x86_64/assembly.h"

int plugin_is_GPL_compatible;

namespace {

/* Return the description of the pass called NAME, which needs SSA form.  */

pass_data
describe (const char *name)
{
  return gimple_pass_data (name, PROP_cfg | PROP_ssa);
}

/* Return true if DECL is a constructor or destructor that GCC made for the
   unit, as it does for AddressSanitizer.  */

bool
housekeeping_p (tree decl)
{
  return (DECL_ARTIFICIAL (decl)
	  && (DECL_STATIC_CONSTRUCTOR (decl) || DECL_STATIC_DESTRUCTOR (decl))
	  && startswith (IDENTIFIER_POINTER (DECL_NAME (decl)), "_sub_"));
}

/* Tell the user if DECL is a harness's mutator, since afl-fuzz would pass it
   over in silence.  */

void
note_custom_mutator (tree decl)
{
  const char *folder = getenv ("AFL_PATH");
  if (folder && TREE_PUBLIC (decl) && DECL_NAME (decl)
      && id_equal (DECL_NAME (decl), "LLVMFuzzerCustomMutator"))
    inform (DECL_SOURCE_LOCATION (decl),
	    "%<afl-fuzz%> calls %<LLVMFuzzerCustomMutator%> only if the harness"
	    " starts it, or with"
	    " %<AFL_CUSTOM_MUTATOR_LIBRARY=%s/rezzan-mutator.so%>", folder);
}

/* Find the cleanups' selectors, while their branches are still switches.  */

class pass_selectors : public gimple_opt_pass
{
public:
  pass_selectors ()
    : gimple_opt_pass (gimple_pass_data ("afl-selectors", PROP_gimple_leh), g)
  {}

  unsigned int
  execute (function *fun) final override
  {
    name_cleanup_selectors (fun);
    return 0;
  }
};

/* Apply the allow and deny lists, and collect words that optimization
   would hide.  */

class pass_select : public gimple_opt_pass
{
public:
  pass_select () : gimple_opt_pass (describe ("afl-select"), g) {}

  unsigned int
  execute (function *fun) final override
  {
    if (listed_out_p (fun->decl))
      mark_function (fun->decl, MARK_UNCOVERED);
    collect_words (fun);
    note_custom_mutator (fun->decl);
    return 0;
  }
};

/* Ask for each function's comparisons to be logged.  */

class pass_request_log : public gimple_opt_pass
{
public:
  pass_request_log () : gimple_opt_pass (describe ("afl-request-log"), g) {}

  unsigned int
  execute (function *fun) final override
  {
    mark_function (fun->decl, MARK_LOGGED);
    return 0;
  }
};

/* Insert the counters, and then the logging, whose branches must not be
   counted.  */

class pass_instrument : public gimple_opt_pass
{
public:
  /* GCC has other lists of passes for functions that are OPTIMIZED.  */
  explicit pass_instrument (bool optimized)
    : gimple_opt_pass (describe (optimized ? "afl" : "afl0"), g),
      m_optimized (optimized)
  {}

  opt_pass *
  clone () final override
  {
    return new pass_instrument (m_optimized);
  }

  bool
  gate (function *fun) final override
  {
    return (m_optimized == (optimize > 0)
	    && !marked_p (fun->decl, "naked")
	    && !housekeeping_p (fun->decl)
	    && !resolver_p (fun->decl));
  }

  unsigned int
  execute (function *fun) final override
  {
    collect_words (fun);
    count_edges (fun);
    return log_comparisons (fun) ? TODO_update_ssa_only_virtuals : 0;
  }

private:
  bool m_optimized;
};

/* Keep the dead variables of __AFL_LOOP from hiding a leak.  */

class pass_clear : public rtl_opt_pass
{
public:
  pass_clear ()
    : rtl_opt_pass ({ RTL_PASS, "afl-clear", OPTGROUP_NONE, TV_NONE, PROP_cfg,
		      0, 0, 0, 0 }, g)
  {}

  bool
  gate (function *) final override
  {
    return optimize > 0;
  }

  unsigned int
  execute (function *) final override
  {
    clear_loop_registers ();
    return 0;
  }
};

/* Declare the function that __AFL_FUZZ_TESTCASE_LEN calls.  The macro cannot:
   in a template, GCC would ignore the label that gives it C's linkage.  */

void
declare_input_size ()
{
  const char *name = REZZAN_AFL_STRING (input_size);
  tree buffer = build_pointer_type (unsigned_char_type_node);
  tree type = build_function_type_list (unsigned_type_node, buffer, NULL_TREE);
  add_builtin_function (name, type, 0, NOT_BUILT_IN, name, NULL_TREE);
}

/* Prepare for the unit, now that the options are known.  */

void
start_unit (void *, void *)
{
  check_target_abi ();

  /* Leave `a && b' as two branches, which a fuzzer can pass in turn.  */
  param_logical_op_non_short_circuit = 0;
  if (in_lto_p)
    return;
  read_lists ();
  declare_input_size ();
}

/* Write out what the unit's functions left to the end.  */

void
finish_unit (void *, void *)
{
  emit_module_support ();
  write_dictionary ();
}

} // anon namespace

/* Set up the plugin that INFO describes, for the GCC of VERSION.  */

int
plugin_init (plugin_name_args *info, plugin_gcc_version *version)
{
  const char *name = info->base_name;
  if (!gcc_matches_p (name, version))
    return 1;
  if (info->argc)
    {
      error ("plugin %qs has no argument %qs", name, info->argv[0].key);
      return 1;
    }

  if (strcmp (name, "afl-gcc-cmplog-pass") == 0)
    add_pass (name, new pass_request_log, PASS_POS_INSERT_AFTER, FIRST, "ssa");
  else if (strcmp (name, "afl-gcc-cmptrs-pass") != 0)
    {
      warn_if_gcc_untested (name);
      add_pass (name, new pass_selectors, PASS_POS_INSERT_BEFORE, FIRST, "cfg");
      add_pass (name, new pass_select, PASS_POS_INSERT_AFTER, FIRST, "ssa");
      add_pass (name, new pass_instrument (true), PASS_POS_INSERT_BEFORE, EACH,
		"sancov");
      add_pass (name, new pass_instrument (false), PASS_POS_INSERT_BEFORE, FIRST,
		"sancov_O0");
      add_pass (name, new pass_clear, PASS_POS_INSERT_BEFORE, FIRST,
		"alignments");
      register_callback (name, PLUGIN_START_UNIT, start_unit, NULL);
      register_callback (name, PLUGIN_FINISH_UNIT, finish_unit, NULL);
      register_callback (name, PLUGIN_REGISTER_GGC_ROOTS, NULL,
			 const_cast<ggc_root_tab *> (cmplog_roots));
    }
  return 0;
}
