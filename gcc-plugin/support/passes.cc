/* Add passes to GCC, and act before its own.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "pass_manager.h"
#include "support/passes.h"

namespace {

/* Return true if the list from PASS on has, at any depth, a pass called
   NAME.  */

bool
has_pass_p (const opt_pass *pass, const char *name)
{
  for (; pass; pass = pass->next)
    if ((pass->name && strcmp (pass->name, name) == 0)
	|| has_pass_p (pass->sub, name))
      return true;
  return false;
}

/* Stop unless GCC has the pass called NAME, which PLUGIN needs.  */

void
require_pass (const char *plugin, const char *name)
{
  for (opt_pass **list : g->get_passes ()->pass_lists)
    if (has_pass_p (*list, name))
      return;
  fatal_error (UNKNOWN_LOCATION,
	       "plugin %qs relies on the pass %qs, which this GCC does not"
	       " have; ReZZan supports GCC 12 to %d",
	       plugin, name, REZZAN_NEWEST_GCC);
}

struct pass_gate
{
  const char *name;
  bool (*may_run_p) ();
};

/* Called before each pass, which runs if the flag at RUNS stays set.  Apply
   the pass_gate at DATA.  */

void
apply_gate (void *runs, void *data)
{
  bool &flag = *static_cast<bool *> (runs);
  const pass_gate &gate = *static_cast<pass_gate *> (data);
  if (flag && strcmp (current_pass->name, gate.name) == 0)
    flag = gate.may_run_p ();
}

} // anonymous namespace

void
add_pass (const char *plugin, opt_pass *pass, pass_positioning_ops position,
	  pass_instance which, const char *reference)
{
  require_pass (plugin, reference);
  register_pass_info info = { pass, reference, which, position };
  register_callback (plugin, PLUGIN_PASS_MANAGER_SETUP, NULL, &info);
}

void
gate_pass (const char *plugin, const char *name, bool (*may_run_p) ())
{
  require_pass (plugin, name);
  register_callback (plugin, PLUGIN_OVERRIDE_GATE, apply_gate,
		     new pass_gate { name, may_run_p });
}
