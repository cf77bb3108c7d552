/* Find uses of unset values: the compiler's half.

   The runtime runs the program beside a twin in which each unset bit is
   inverted.  So code need not track which bits are unset.  It only fills fresh
   variables, and shows the runtime each value that it uses.  The calls for that
   go in before any optimizer, while a use is still what the source says, and
   those that turn out needless are deleted as the optimizers go.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "support/passes.h"
#include "common/emit.h"
#include "common/options.h"
#include "uninit/comparisons.h"
#include "uninit/fills.h"
#include "uninit/library.h"
#include "uninit/passes.h"
#include "uninit/prune.h"
#include "uninit/settle.h"
#include "uninit/short-circuit.h"
#include "uninit/treatment.h"
#include "uninit/uses.h"

namespace {

/* Return true if the current function may have code from a unit with uninit=1.
   At link time only a unit's calls of the runtime tell.  */

bool
active_p ()
{
  return ((unit_settings () & SETTING_UNINIT)
	  || symtab_node::get_for_asmname (get_identifier (REZZAN_ABI_STRING (use)))
	  || symtab_node::get_for_asmname (get_identifier (REZZAN_ABI_STRING (infect))));
}

/* The gate of a pass of GCC's that is turned off for such code.  */

bool
inactive_p ()
{
  return !active_p ();
}

/* The actions of the passes.  Each returns true if it may have changed which
   statements of FUN touch memory.  */

bool
instrument (function *fun)
{
  treatment how = treatment_of (fun->decl);
  if (how == UNTOUCHED)
    return false;
  if (how == CHECKED)
    add_uses (fun);
  else
    settle_inputs (fun);
  settle_varying_results (fun);
  prune_unset_marks (fun);
  expand_unset_marks (fun, false);
  fill_allocas (fun, how == EXEMPT);
  return true;
}

bool
prune (function *fun)
{
  if (active_p ())
    prune_uses (fun);
  return false;
}

bool
expand_scalars (function *fun)
{
  return expand_unset_marks (fun, false);
}

bool
keep_comparisons (function *fun)
{
  return active_p () && hide_comparing_calls (fun);
}

bool
finish (function *fun)
{
  if (active_p ())
    merge_uses (fun);
  return expand_unset_marks (fun, true);
}

/* A pass that calls a function.  */

class pass_uninit : public gimple_opt_pass
{
public:
  pass_uninit (const char *dump, bool (*action) (function *))
    : gimple_opt_pass (gimple_pass_data (dump), g), m_dump (dump),
      m_action (action) {}

  opt_pass *clone () final override { return new pass_uninit (m_dump, m_action); }

  bool gate (function *) final override
  {
    return in_lto_p || (unit_settings () & SETTING_UNINIT);
  }

  unsigned int execute (function *fun) final override
  {
    return m_action (fun) ? finish_changes (fun) : 0;
  }

private:
  const char *m_dump;
  bool (*m_action) (function *);
};

} // anonymous namespace

void
register_uninit (const char *plugin)
{
  register_exemptions (plugin);
  auto add = [plugin] (const char *dump, bool (*action) (function *),
		       pass_positioning_ops position, const char *reference)
    { add_pass (plugin, new pass_uninit (dump, action), position, EACH, reference); };

  if (unit_settings () & SETTING_UNINIT)
    {
      register_short_circuits (plugin);
      register_declarations (plugin);
      register_comparisons (plugin);

      /* By now GCC has warned of the variables that are never set.  */
      add ("rezzan_uses", instrument, PASS_POS_INSERT_BEFORE, "ubsan");
      add ("*rezzan_prune", prune, PASS_POS_INSERT_BEFORE, "ubsan");
    }

  for (const char *pass : { "esra", "sra" })
    add ("*rezzan_scalars", expand_scalars, PASS_POS_INSERT_AFTER, pass);
  for (const char *pass : { "einline", "fre", "lim" })
    add ("*rezzan_prune", prune, PASS_POS_INSERT_AFTER, pass);

  /* A fill is no reason to give a variable redzones, so this comes last.  */
  add ("rezzan_fills", finish, PASS_POS_INSERT_BEFORE, "sanopt");

  /* These choose between copies of a loop by a value that it may never use.
     The twins would part ways, and the copies need not keep the same calls.  */
  gate_pass (plugin, "unswitch", inactive_p);
  gate_pass (plugin, "lsplit", inactive_p);

  /* It compares short strings inline, unseen by the runtime's wrappers.  */
  add ("*rezzan_compare", keep_comparisons, PASS_POS_INSERT_BEFORE, "strlen");
}
