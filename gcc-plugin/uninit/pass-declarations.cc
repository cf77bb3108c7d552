/* Mark the places where local variables become unset.

   Only the gimplifier sees where a declaration is, so a hook there leaves a
   note.  That is a debug marker, which no warning takes for a statement.  It has a
   number in place of the variable, which may yet become static or move into a
   nested function's frame.  The first pass exchanges the notes for marks.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "langhooks.h"
#include "support/declarations.h"
#include "support/passes.h"
#include "common/options.h"
#include "uninit/fills.h"
#include "uninit/passes.h"
#include "uninit/treatment.h"

namespace {

int (*gcc_gimplify_expr) (tree *, gimple_seq *, gimple_seq *);

/* Return true if an object of TYPE has bits that a mark can make unset.  */

bool
markable_type_p (tree type)
{
  return (type != error_mark_node && int_size_in_bytes (type) > 0
	  && !is_empty_type (type));
}

/* Return the local variable whose life EXPR starts, or null.  A compound
   literal may be initialized from its own last value.  */

tree
declared_variable (tree expr)
{
  tree decl = NULL_TREE;
  if (TREE_CODE (expr) == DECL_EXPR)
    decl = DECL_EXPR_DECL (expr);
  else if (TREE_CODE (expr) == TARGET_EXPR && TARGET_EXPR_INITIAL (expr)
	   && AGGREGATE_TYPE_P (TREE_TYPE (expr)))
    decl = TARGET_EXPR_SLOT (expr);
  if (!decl || !VAR_P (decl) || is_global_var (decl) || DECL_HARD_REGISTER (decl)
      || DECL_HAS_VALUE_EXPR_P (decl) || (!DECL_NAME (decl) && DECL_INITIAL (decl)))
    return NULL_TREE;
  return decl;
}

/* The DECL_UID of each counter that a `taskloop' of OpenMP declares.  With a note
   before the loop, GCC would compute its bounds in the wrong context.  */
std::set<unsigned> task_counters;

/* Add to those any variable that *EXPR declares.  For `walk_tree'.  */

tree
add_task_counter (tree *expr, int *, void *)
{
  if (TREE_CODE (*expr) == DECL_EXPR)
    task_counters.insert (DECL_UID (DECL_EXPR_DECL (*expr)));
  return NULL_TREE;
}

/* Called to gimplify *EXPR, with statements BEFORE and AFTER it.  */

int
note_declaration (tree *expr, gimple_seq *before, gimple_seq *after)
{
  if (TREE_CODE (*expr) == OMP_TASKLOOP)
    walk_tree (&OMP_FOR_PRE_BODY (*expr), add_task_counter, NULL, NULL);
  tree decl = declared_variable (*expr);
  if (decl && cfun && !(cfun->curr_properties & PROP_gimple_any)
      && !task_counters.count (DECL_UID (decl)))
    {
      /* This keeps -ftrivial-auto-var-init from hiding the error.  */
      if (flag_auto_var_init != AUTO_INIT_UNINITIALIZED
	  && treatment_of (current_function_decl) == CHECKED)
	DECL_ATTRIBUTES (decl) = tree_cons (get_identifier ("uninitialized"),
					    NULL_TREE, DECL_ATTRIBUTES (decl));
      if (markable_type_p (TREE_TYPE (decl)))
	{
	  gimple *note = gimple_build_debug_begin_stmt (NULL_TREE, UNKNOWN_LOCATION);
	  gimple_set_uid (note, DECL_UID (decl));
	  gimple_seq_add_stmt_without_update (before, note);
	}
    }
  return gcc_gimplify_expr (expr, before, after);
}

/* Return true if STMT is a note.  GCC's own markers have no number yet.  */

bool
note_p (gimple *stmt)
{
  return gimple_debug_begin_stmt_p (stmt) && gimple_uid (stmt) != 0;
}

/* Return the labels that STMT jumps to.  */

std::vector<tree>
targets_of (gimple *stmt)
{
  std::vector<tree> labels;
  if (is_a<ggoto *> (stmt))
    labels = { gimple_goto_dest (stmt) };
  else if (gcond *branch = dyn_cast<gcond *> (stmt))
    labels = { gimple_cond_true_label (branch), gimple_cond_false_label (branch) };
  else if (gswitch *choice = dyn_cast<gswitch *> (stmt))
    for (unsigned i = 0; i < gimple_switch_num_labels (choice); i++)
      labels.push_back (CASE_LABEL (gimple_switch_label (choice, i)));
  else if (gasm *assembly = dyn_cast<gasm *> (stmt))
    for (unsigned i = 0; i < gimple_asm_nlabels (assembly); i++)
      labels.push_back (TREE_VALUE (gimple_asm_label_op (assembly, i)));
  return labels;
}

/* Exchanges the notes of one function.  Positions count its statements in the
   order of the source.  */

class marker
{
public:
  marker (function *fun, bool wanted, bool clear)
    : m_fun (fun), m_wanted (wanted), m_clear (clear) {}

  void run ();

private:
  /* The positions from FIRST to LAST.  */
  struct extent
  {
    unsigned first, last;
    bool holds (unsigned i) const { return first <= i && i <= last; }
  };

  struct variable
  {
    tree decl;
    gbind *scope;
    unsigned declared;		/* The position of its note, or 0.  */
  };

  template<typename Visit> void walk (gimple_seq *, Visit);
  void survey (gimple_seq *);
  void find_bypasses ();
  gimple *mark_for (tree decl) const;
  void replace_note (gimple_stmt_iterator *);
  void mark_result (gbind *outermost);

  function *m_fun;
  bool m_wanted, m_clear;
  unsigned m_position = 0;
  std::map<unsigned, variable> m_variables;	/* By DECL_UID.  */
  std::map<gbind *, extent> m_scopes;
  std::map<tree, unsigned> m_labels;
  std::vector<std::pair<gimple *, unsigned>> m_jumps;

  /* The variables to mark before a jump, or as a scope is entered.  */
  std::multimap<gimple *, tree> m_bypassed;
};

/* Call VISIT with an iterator at each statement in SEQ, at any depth.  If it
   returns true, the statement's own statements are left out.  */

template<typename Visit>
void
marker::walk (gimple_seq *seq, Visit visit)
{
  walk_stmt_info info = {};
  info.info = &visit;
  walk_gimple_seq_mod (seq, [] (gimple_stmt_iterator *gsi, bool *handled,
				walk_stmt_info *state)
    {
      *handled = (*static_cast<Visit *> (state->info)) (gsi);
      return NULL_TREE;
    }, NULL, &info);
}

/* Record the scopes, notes, labels and jumps in SEQ.  */

void
marker::survey (gimple_seq *seq)
{
  walk (seq, [this] (gimple_stmt_iterator *gsi)
    {
      gimple *stmt = gsi_stmt (*gsi);
      unsigned here = ++m_position;
      if (gbind *scope = dyn_cast<gbind *> (stmt))
	{
	  for (tree decl = gimple_bind_vars (scope); decl; decl = DECL_CHAIN (decl))
	    m_variables[DECL_UID (decl)] = { decl, scope, 0 };
	  survey (gimple_bind_body_ptr (scope));
	  m_scopes[scope] = { here, m_position };
	  return true;
	}
      if (glabel *label = dyn_cast<glabel *> (stmt))
	m_labels[gimple_label_label (label)] = here;
      else if (note_p (stmt))
	m_variables[gimple_uid (stmt)].declared = here;
      else if (!targets_of (stmt).empty ())
	m_jumps.push_back ({ stmt, here });
      return false;
    });
}

/* A variable whose declaration can be jumped over is marked wherever its scope
   is entered: at the top, and before each jump from outside.  */

void
marker::find_bypasses ()
{
  struct arc { gimple *jump; unsigned from; };
  std::multimap<unsigned, arc> arcs;
  for (const auto &jump : m_jumps)
    for (tree label : targets_of (jump.first))
      if (m_labels.count (label))
	arcs.insert ({ m_labels[label], { jump.first, jump.second } });

  for (const auto &entry : m_variables)
    {
      const variable &each = entry.second;
      if (!each.decl || !each.declared || DECL_ARTIFICIAL (each.decl))
	continue;
      extent scope = m_scopes[each.scope], visible = { each.declared, scope.last };
      bool bypassed = false;
      std::set<gimple *> entries = { each.scope };
      for (auto i = arcs.lower_bound (scope.first);
	   i != arcs.end () && scope.holds (i->first); ++i)
	{
	  bypassed |= visible.holds (i->first) && !visible.holds (i->second.from);
	  if (!scope.holds (i->second.from))
	    entries.insert (i->second.jump);
	}
      if (bypassed)
	for (gimple *stmt : entries)
	  m_bypassed.insert ({ stmt, each.decl });
    }
}

/* Return a mark for the variable DECL, or null if it is to have none.  */

gimple *
marker::mark_for (tree decl) const
{
  if (!m_wanted || !decl || is_global_var (decl) || TREE_READONLY (decl))
    return NULL;
  tree object = decl;
  if (DECL_HAS_VALUE_EXPR_P (decl))
    {
      /* It is in the frame that nested functions share.  */
      object = unshare_expr (DECL_VALUE_EXPR (decl));
      if (TREE_CODE (object) != COMPONENT_REF || !VAR_P (TREE_OPERAND (object, 0)))
	return NULL;
    }
  return build_unset_mark (object, DECL_NAME (decl) ? source_name (decl) : "<temporary>",
			   DECL_SOURCE_LOCATION (decl), m_clear);
}

/* Put a mark for the note at GSI after the start of the variable's scope.  */

void
marker::replace_note (gimple_stmt_iterator *gsi)
{
  unsigned number = gimple_uid (gsi_stmt (*gsi));
  gimple_stmt_iterator last = *gsi, next = *gsi;
  gsi_next (&next);
  if (!gsi_end_p (next) && gimple_call_internal_p (gsi_stmt (next), IFN_ASAN_MARK))
    last = next;
  if (gimple *mark = mark_for (m_variables[number].decl))
    gsi_insert_after_without_update (&last, mark, GSI_SAME_STMT);
  gsi_replace (gsi, gimple_build_nop (), false);
}

/* Mark the return slot, if there is one, at the start of the OUTERMOST scope.
   C++ builds a result there, and may put a named variable there too.  */

void
marker::mark_result (gbind *outermost)
{
  tree result = DECL_RESULT (m_fun->decl), object = result, named = result;
  if (DECL_BY_REFERENCE (result))
    object = build_simple_mem_ref (result);
  else if (!AGGREGATE_TYPE_P (TREE_TYPE (result))
	   || !aggregate_value_p (result, m_fun->decl))
    return;
  if (!m_wanted || !markable_type_p (TREE_TYPE (object)))
    return;

  for (const auto &entry : m_variables)
    if (tree decl = entry.second.decl)
      if (VAR_P (decl) && DECL_HAS_VALUE_EXPR_P (decl) && DECL_NAME (decl)
	  && DECL_NAME (decl) == DECL_NAME (result))
	named = decl;
  gimple_stmt_iterator gsi = gsi_start (*gimple_bind_body_ptr (outermost));
  gsi_insert_before_without_update
    (&gsi, build_unset_mark (object, DECL_NAME (named) ? source_name (named) : "<result>",
			     DECL_SOURCE_LOCATION (named), m_clear), GSI_SAME_STMT);
}

void
marker::run ()
{
  gimple_seq body = gimple_body (m_fun->decl);
  survey (&body);
  find_bypasses ();
  walk (&body, [this] (gimple_stmt_iterator *gsi)
    {
      gimple *stmt = gsi_stmt (*gsi);
      auto range = m_bypassed.equal_range (stmt);
      for (auto i = range.first; i != range.second; ++i)
	if (gimple *mark = mark_for (i->second))
	  {
	    gbind *scope = dyn_cast<gbind *> (stmt);
	    gimple_stmt_iterator top = scope ? gsi_start (*gimple_bind_body_ptr (scope)) : *gsi;
	    gsi_insert_before_without_update (&top, mark, GSI_SAME_STMT);
	  }
      if (note_p (stmt))
	replace_note (gsi);
      return false;
    });
  if (gbind *outermost = safe_dyn_cast<gbind *> (gimple_seq_first_stmt (body)))
    mark_result (outermost);
  gimple_set_body (m_fun->decl, body);
}

class pass_declarations : public gimple_opt_pass
{
public:
  explicit pass_declarations (gcc::context *context)
    : gimple_opt_pass (gimple_pass_data ("rezzan_unset", PROP_gimple_any), context) {}

  unsigned int execute (function *fun) final override
  {
    treatment how = treatment_of (fun->decl);
    marker (fun, how != UNTOUCHED, how == EXEMPT).run ();
    return 0;
  }
};

} // anonymous namespace

void
register_declarations (const char *plugin)
{
  gcc_gimplify_expr = lang_hooks.gimplify_expr;
  lang_hooks.gimplify_expr = note_declaration;
  add_pass (plugin, new pass_declarations (g), PASS_POS_INSERT_BEFORE, FIRST,
	    "omplower");
}
