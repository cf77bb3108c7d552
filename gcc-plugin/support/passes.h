/* Add passes to GCC, and act before its own.

   GCC's passes are known only by name, and a release may rename one.  So
   each function here stops the compilation if there is no such pass.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_SUPPORT_PASSES_H
#define REZZAN_SUPPORT_PASSES_H

/* Return the description of a GIMPLE pass called NAME, which needs a
   function to have PROPERTIES.  */

constexpr pass_data
gimple_pass_data (const char *name, unsigned properties = PROP_cfg)
{
  return { GIMPLE_PASS, name, OPTGROUP_NONE, TV_NONE, properties, 0, 0, 0, 0 };
}

/* Which instances of one of GCC's passes are meant.  */
enum pass_instance { EACH, FIRST };

/* Make PLUGIN run PASS at POSITION relative to the instances WHICH of the
   pass called REFERENCE.  */
void add_pass (const char *plugin, opt_pass *pass,
	       pass_positioning_ops position, pass_instance which,
	       const char *reference);

/* Make PLUGIN call MAY_RUN_P when GCC is about to run its pass called NAME
   on the current function, and skip the pass if that returns false.  */
void gate_pass (const char *plugin, const char *name, bool (*may_run_p) ());

#endif /* REZZAN_SUPPORT_PASSES_H */
