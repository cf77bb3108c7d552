/* The plugin's entry, and the order of its passes.

   ReZZan keeps the poison in the memory itself: redzones and freed blocks
   hold tokens, whose format is in rezzan-abi.h.  So a check reads only
   the word that the program is about to touch, and a forked child has no
   shadow memory to fault in.  The plugin checks each load and store,
   makes room for tokens around variables, and writes those on the stack.
   The runtime does the rest.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "support/passes.h"
#include "support/version.h"
#include "x86_64/target.h"
#include "common/module.h"
#include "common/runtime.h"
#include "common/settings.h"
#include "checks/containers.h"
#include "checks/passes.h"
#include "checks/speculation.h"
#include "bounds/accessors.h"
#include "bounds/passes.h"
#include "stack/asan-marks.h"
#include "stack/passes.h"
#include "globals/globals.h"
#include "globals/init-order.h"
#include "uninit/passes.h"
#include "macros.h"

int plugin_is_GPL_compatible;

namespace {

/* Refuse the options that we cannot work with.  */

void
start_unit (void *, void *)
{
  check_target_abi ();

  /* GCC's passes for transactions crash on our marks.  */
  if (flag_tm && unit_settings () & (SETTING_UNINIT | SETTING_BOUNDS))
    fatal_error (UNKNOWN_LOCATION, "%<uninit=1%> and %<bounds=1%> cannot be"
		 " combined with %<-fgnu-tm%>");

  if (flag_sanitize & (SANITIZE_ADDRESS | SANITIZE_HWADDRESS | SANITIZE_THREAD
		       | SANITIZE_LEAK))
    error ("ReZZan cannot be combined with %<-fsanitize=%s%>, which has its"
	   " own allocator; remove that option%s",
	   (flag_sanitize & SANITIZE_THREAD ? "thread"
	    : flag_sanitize & SANITIZE_LEAK ? "leak" : "address"),
	   (flag_sanitize & (SANITIZE_USER_ADDRESS | SANITIZE_LEAK)
	    ? ", or compile with rezzan-gcc, which takes it for ReZZan"
	    : " or the plugin"));
}

/* The runtime reports a stack error only if unwinding shows that the frame is
   alive, and that may start at any instruction.  */

void
require_unwind_tables ()
{
  flag_unwind_tables = flag_asynchronous_unwind_tables = 1;
}

/* Set the options that checked code needs.  This is done before each pass,
   because a function's attributes may have reset them.  */

void
before_pass (void *, void *)
{
  require_unwind_tables ();
  set_target_options ();

  /* The simple algorithm of -O1 does not see which way an `asm' mostly goes, and
     would have most filters jump over their cold blocks.  */
  if (!optimize_size)
    flag_reorder_blocks_algorithm = REORDER_BLOCKS_ALGORITHM_STC;
}

} // anonymous namespace

/* Called by GCC, of VERSION, when it has loaded the plugin with INFO.  */

int
plugin_init (plugin_name_args *info, plugin_gcc_version *version)
{
  const char *name = info->base_name;
  if (!gcc_matches_p (info->full_name, version) || !parse_options (info))
    return 1;
  warn_if_gcc_untested (name);

  /* GCC chooses the tables' section before any pass runs.  */
  require_unwind_tables ();

  /* Otherwise GCC compares the pointers in `p && p < end' even if P is null.  */
  if (unit_settings () & SETTING_POINTER_COMPARE)
    make_branches_cheap ();

  /* GCC's summaries of functions ignore a mark.  By them it would delete a call that
     writes past a member array, if the caller does not read that array.  */
  if (unit_settings () & SETTING_BOUNDS)
    flag_ipa_modref = 0;

  static plugin_info about
    = { REZZAN_VERSION, "Detects memory errors; see 'info rezzan'." };
  register_callback (name, PLUGIN_INFO, NULL, &about);
  register_callback (name, PLUGIN_START_UNIT, start_unit, NULL);
  register_callback (name, PLUGIN_OVERRIDE_GATE, before_pass, NULL);
  register_macros (name);
  register_runtime (name);
  register_settings (name);
  register_speculation_limits (name);
  register_containers (name);
  register_asan_marks (name);
  register_accessors (name);
  register_globals (name);
  register_init_order (name);
  register_module (name);

  /* This is where GCC first folds calls of built-in functions.  */
  add_pass (name, make_pass_mark_copies (g), PASS_POS_INSERT_BEFORE, FIRST, "lower");
  add_pass (name, make_pass_bounds_notes (g), PASS_POS_INSERT_BEFORE, FIRST, "lower");

  /* Until the optimizers start, addresses are made as the source says.  */
  add_pass (name, make_pass_bounds_marks (g), PASS_POS_INSERT_AFTER, FIRST, "ssa");
  add_pass (name, make_pass_pointer_pairs (g), PASS_POS_INSERT_AFTER, FIRST, "ssa");

  /* Before any optimization, each mention of a variable is in its scope.  */
  add_pass (name, make_pass_mark_scopes (g), PASS_POS_INSERT_AFTER, FIRST, "cfg");

  /* These turn accesses through pointers into direct ones, after which a
     variable may need its marks no more, and can live in registers.  */
  for (const char *pass : { "forwprop", "fre" })
    add_pass (name, make_pass_prune_scopes (g), PASS_POS_INSERT_AFTER, EACH,
	      pass);
  add_pass (name, make_pass_last_scopes (g), PASS_POS_INSERT_BEFORE, FIRST,
	    "tailc");
  for (const char *pass : { "esra", "sra" })
    {
      add_pass (name, make_pass_keep_whole (g, true), PASS_POS_INSERT_BEFORE, EACH, pass);
      add_pass (name, make_pass_keep_whole (g, false), PASS_POS_INSERT_AFTER, EACH, pass);
    }

  /* Likewise a mark of bounds may be all that takes a variable's address.  The
     last of these is before the loop optimizers, which a mark would hinder.  */
  for (const char *pass : { "ccp", "fre" })
    add_pass (name, make_pass_prune_bounds (g, false), PASS_POS_INSERT_AFTER, EACH,
	      pass);
  add_pass (name, make_pass_prune_bounds (g, true), PASS_POS_INSERT_BEFORE, EACH,
	    "asan");

  register_pins (name);

  /* Every function passes the place of the second, even at -O0.  */
  for (const char *pass : { "asan", "asan0" })
    add_pass (name, make_pass_end_kept_values (g), PASS_POS_INSERT_BEFORE, EACH,
	      pass);

  /* `sanopt' runs at every level of optimization, and no later GIMPLE pass
     would move or remove an access.  The checks come first: a variable needs
     redzones only if they or the program take its address.  */
  add_pass (name, make_pass_checks (g), PASS_POS_INSERT_BEFORE, FIRST, "sanopt");
  add_pass (name, make_pass_expand_bounds (g), PASS_POS_INSERT_BEFORE, FIRST, "sanopt");
  add_pass (name, make_pass_frame (g), PASS_POS_INSERT_BEFORE, FIRST, "sanopt");
  add_pass (name, make_pass_alloca (g), PASS_POS_INSERT_BEFORE, FIRST, "sanopt");

  /* By now the blocks have their last order, and the instructions their lengths.  */
  add_pass (name, make_pass_stubs (g), PASS_POS_INSERT_BEFORE, FIRST, "alignments");
  register_uninit (name);
  return 0;
}
