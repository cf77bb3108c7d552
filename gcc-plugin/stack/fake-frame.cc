/* Decide which frames may go on the fake stack, in the wide layout.

   The runtime reuses a fake frame once a jump has left its function.  But a
   coroutine on the thread's own stack yields by a jump, and is resumed by
   another.  So the frames that may be suspended like that are not fake.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "support/declarations.h"
#include "support/walk.h"
#include "common/settings.h"
#include "stack/fake-frame.h"

namespace {

typedef std::set<cgraph_node *> node_set;

/* The space keeps users from writing it.  */
const char suspendable_attribute[] = "rezzan suspendable";

/* Return true if a jump can come back into FUN.  */

bool
resumable_p (const function *fun)
{
  return fun && (fun->calls_setjmp || fun->has_nonlocal_label);
}

/* Return true if NODE is a function that jumps to a saved context.  */

bool
jump_p (const cgraph_node *node)
{
  for (const char *name : { "longjmp", "_longjmp", "siglongjmp",
			    "__longjmp_chk", "setcontext" })
    if (strcmp (symbol_name (node->decl), name) == 0)
      return true;
  return fndecl_built_in_p (node->decl, BUILT_IN_LONGJMP);
}

/* Add to NODES the function NODE, and all that call it directly or by way of
   others.  */

void
add_with_callers (node_set &nodes, cgraph_node *node)
{
  for (std::vector<cgraph_node *> pending { node }; !pending.empty ();)
    {
      node = pending.back ();
      pending.pop_back ();
      if (!nodes.insert (node).second)
	continue;
      for (cgraph_edge *call = node->callers; call; call = call->next_caller)
	pending.push_back (call->caller);
      ipa_ref *alias;
      FOR_EACH_ALIAS (node, alias)
	pending.push_back (dyn_cast<cgraph_node *> (alias->referring));
    }
}

/* Mark the unit's functions that yield, by saving their context and jumping,
   and those that call them.  The call graph is not whole any later.  */

void
mark_suspendable (void *, void *)
{
  if (in_lto_p || !(unit_settings () & SETTING_WIDE))
    return;

  node_set jumping, suspendable;
  cgraph_node *node;
  FOR_EACH_FUNCTION (node)
    if (DECL_EXTERNAL (node->decl) && jump_p (node))
      add_with_callers (jumping, node);
  for (cgraph_node *jumper : jumping)
    if (resumable_p (DECL_STRUCT_FUNCTION (jumper->decl)))
      add_with_callers (suspendable, jumper);
  for (cgraph_node *marked : suspendable)
    DECL_ATTRIBUTES (marked->decl)
      = tree_cons (get_identifier (suspendable_attribute), NULL_TREE,
		   DECL_ATTRIBUTES (marked->decl));
}

/* Return true if FUN builds a trampoline for a nested function.  That is code,
   which only the real stack can execute.  */

bool
has_trampoline_p (function *fun)
{
  basic_block bb;
  FOR_EACH_BB_FN (bb, fun)
    for (gimple *stmt : statements (bb))
      if (gimple_call_builtin_p (stmt, BUILT_IN_INIT_TRAMPOLINE))
	return true;
  return false;
}

} // anonymous namespace

void
register_fake_frames (const char *plugin)
{
  register_callback (plugin, PLUGIN_ALL_IPA_PASSES_START, mark_suspendable,
		     NULL);
}

bool
fake_frame_p (function *fun, const frame_layout &layout)
{
  return (enabled_p (fun->decl, SETTING_WIDE)
	  && layout.align () <= REZZAN_FAKE_FRAME_ALIGN
	  && !resumable_p (fun)
	  && !lookup_attribute (suspendable_attribute,
				DECL_ATTRIBUTES (fun->decl))
	  && !has_trampoline_p (fun));
}
