/* Tell the runtime when each C++ unit initializes its globals.

   The unit gets a number, which its initializer passes to the runtime, and
   which is in the record of each global that the initializer gives a value.
   Link-time optimization may merge units, but it keeps those numbers.

   Another unit's initializer may call a function of this one, so a function
   checks even its own unit's globals, unless we can see all its callers.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "file-prefix-map.h"
#include "support/declarations.h"
#include "support/passes.h"
#include "support/walk.h"
#include "common/emit.h"
#include "common/settings.h"
#include "globals/init-order.h"

/* The C++ front end's list of the globals to construct or destroy, the latest
   first, each with its initializer if it has one.  */
extern tree static_aggregates __attribute__ ((weak));

namespace {

/* The DECL_UIDs of the globals to watch, and a checksum of their names.  */
std::set<unsigned> watched;
unsigned checksum;

/* Return the unit's number, which is not 0.  Two units of a module that share
   one count as a single unit.  */

unsigned
unit_number ()
{
  return crc32_string (checksum, remap_debug_filename (main_input_filename)) | 1;
}

/* A walk_tree callback.  Return *EXPR if it stores to other than a
   temporary.  */

tree
find_store (tree *expr, int *, void *)
{
  if (TREE_CODE (*expr) != INIT_EXPR && TREE_CODE (*expr) != MODIFY_EXPR)
    return NULL_TREE;
  tree target = TREE_OPERAND (*expr, 0);
  return (REFERENCE_CLASS_P (target) || (VAR_P (target) && TREE_STATIC (target))
	  ? *expr : NULL_TREE);
}

/* Return true if CODE, the initializer of DECL, has a value to store.  For an
   array of a class with only a destructor, it is a loop that does nothing.  */

bool
gets_value_p (tree decl, tree code)
{
  tree type = TREE_TYPE (decl);
  return (!default_is_empty_record (type)
	  && (TREE_CODE (type) != ARRAY_TYPE
	      || TYPE_NEEDS_CONSTRUCTING (strip_array_types (type))
	      || walk_tree_without_duplicates (&code, find_store, NULL)));
}

/* The front end has finished the declaration DATA.  Watch it if it has just
   been put off until run time.  */

void
finish_decl (void *data, void *)
{
  tree decl = static_cast<tree> (data);
  if (!&static_aggregates || !static_aggregates
      || TREE_VALUE (static_aggregates) != decl
      || !TREE_PURPOSE (static_aggregates)
      || !gets_value_p (decl, TREE_PURPOSE (static_aggregates)))
    return;
  watched.insert (DECL_UID (decl));
  checksum = crc32_string (checksum, source_name (decl));
}

/* Return true if DECL is a constructor that the front end made for the
   unit.  */

bool
initializer_p (tree decl)
{
  return (DECL_STATIC_CONSTRUCTOR (decl)
	  && startswith (source_name (decl), "_GLOBAL__sub_I"));
}

/* Return true if the function of NODE may be entered by other means than its
   unit's direct calls, before the unit's globals are ready.  C++ forbids a
   call of `main'.  */

bool
exposed_p (cgraph_node *node)
{
  tree decl = node->decl;
  if (initializer_p (decl)
      || (DECL_NAME (decl) && MAIN_NAME_P (DECL_NAME (decl))
	  && DECL_FILE_SCOPE_P (decl)))
    return false;
  return (TREE_PUBLIC (decl) || node->has_aliases_p ()
	  || !node->only_called_directly_or_aliased_p ());
}

/* Attach UNIT to the functions that no exposed one leads to.  */

void
mark_functions (unsigned unit)
{
  hash_set<cgraph_node *> reached;
  auto_vec<cgraph_node *> pending;
  cgraph_node *node;
  FOR_EACH_DEFINED_FUNCTION (node)
    if (exposed_p (node) && !reached.add (node))
      pending.safe_push (node);
  while (!pending.is_empty ())
    for (cgraph_edge *call = pending.pop ()->callees; call;
	 call = call->next_callee)
      if (!reached.add (call->callee))
	pending.safe_push (call->callee);

  FOR_EACH_DEFINED_FUNCTION (node)
    if (!reached.contains (node))
      set_ready_unit (node->decl, unit);
}

/* Attach the unit's number to the watched globals.  Any unit may be the one
   that initializes a weak global, such as an inline variable.  */

void
mark_globals (void *, void *)
{
  if (watched.empty ())
    return;
  unsigned unit = unit_number ();
  mark_functions (unit);

  varpool_node *node;
  FOR_EACH_DEFINED_VARIABLE (node)
    if (watched.count (DECL_UID (node->decl)) && !DECL_WEAK (node->decl)
	&& !DECL_ONE_ONLY (node->decl) && !DECL_THREAD_LOCAL_P (node->decl)
	&& enabled_p (node->decl, SETTING_GLOBALS))
      set_initializing_unit (node->decl, unit);
}

/* Bracket each constructor that the front end makes for the unit.  */

class pass_initializers : public gimple_opt_pass
{
public:
  explicit pass_initializers (gcc::context *context)
    : gimple_opt_pass (gimple_pass_data ("*rezzan_initializers"), context) {}

  /* The globals would stay poisoned without the calls, so even a constructor
     that is not checked gets them.  */
  bool gate (function *fun) final override
  {
    return (&static_aggregates && (unit_settings () & SETTING_CHECKS)
	    && initializer_p (fun->decl));
  }

  unsigned int execute (function *) final override;
};

unsigned int
pass_initializers::execute (function *fun)
{
  emitter out (DECL_SOURCE_LOCATION (fun->decl));
  basic_block bb;
  FOR_EACH_BB_FN (bb, fun)
    for (gimple *stmt : statements (bb))
      if (is_a<greturn *> (stmt))
	{
	  out.call (RUNTIME_END_INITIALIZER, {});
	  out.insert_before (stmt);
	}
  out.call (RUNTIME_BEGIN_INITIALIZER,
	    { build_int_cstu (unsigned_type_node, unit_number ()) });
  out.insert_on (single_succ_edge (ENTRY_BLOCK_PTR_FOR_FN (fun)));
  return 0;
}

} // anonymous namespace

void
register_init_order (const char *plugin)
{
  register_callback (plugin, PLUGIN_FINISH_DECL, finish_decl, NULL);
  register_callback (plugin, PLUGIN_ALL_IPA_PASSES_START, mark_globals, NULL);
  add_pass (plugin, new pass_initializers (g), PASS_POS_INSERT_AFTER, FIRST,
	    "cfg");
}
