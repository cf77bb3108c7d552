/* Surround with tokens the automatic variables whose address is taken.

   They move into one record, with their redzones.  Its tokens are written
   as late as can be, outside loops, and cleared at each return and tail
   call.  The runtime clears the frames that die in other ways.

   In the wide layout the record is on the runtime's fake stack, when that has
   room, so that it can stay poisoned after the function has returned.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "langhooks.h"
#include "support/declarations.h"
#include "support/passes.h"
#include "common/scope.h"
#include "common/settings.h"
#include "stack/frame-tokens.h"
#include "stack/passes.h"
#include "stack/relocate.h"

namespace {

/* Return true if DECL is a variable of FUN that can be moved.  */

bool
movable_p (tree decl, function *fun)
{
  if (TREE_CODE (decl) == LABEL_DECL || !auto_var_in_fn_p (decl, fun->decl)
      || !DECL_SIZE_UNIT (decl) || !tree_fits_uhwi_p (DECL_SIZE_UNIT (decl)))
    return false;

  /* GCC refers to this outside any statement.  */
  if (fun->nonlocal_goto_save_area
      && get_base_address (fun->nonlocal_goto_save_area) == decl)
    return false;

  /* A result in memory is in the caller's frame, and guarded there.  */
  if (TREE_CODE (decl) == RESULT_DECL)
    return !DECL_BY_REFERENCE (decl) && !aggregate_value_p (decl, fun->decl);
  if (TREE_CODE (decl) == PARM_DECL)
    return !TREE_ADDRESSABLE (TREE_TYPE (decl));
  return !DECL_HARD_REGISTER (decl);
}

/* Return true if STMT takes addresses only for uses that cannot overflow.  */

bool
harmless_p (gimple *stmt)
{
  return (scope_mark_p (stmt) || gimple_clobber_p (stmt)
	  || gimple_call_builtin_p (stmt, BUILT_IN_VA_START)
	  || gimple_call_builtin_p (stmt, BUILT_IN_VA_END));
}

/* Return the variables of FUN that need redzones.  */

std::vector<tree>
exposed_variables (function *fun)
{
  std::vector<tree> found;
  hash_set<tree> seen;
  auto add = [&] (tree decl)
    {
      if (!seen.add (decl) && movable_p (decl, fun))
	found.push_back (decl);
    };

  basic_block bb;
  FOR_EACH_BB_FN (bb, fun)
    {
      for (gphi_iterator i = gsi_start_phis (bb); !gsi_end_p (i); gsi_next (&i))
	for_each_mention (i.phi (), MENTION_ADDRESS, add);
      for (gimple *stmt : statements (bb))
	{
	  if (!harmless_p (stmt))
	    for_each_mention (stmt, MENTION_ADDRESS, add);

	  /* In C++, the callee may build a named variable in place.  */
	  gcall *call = dyn_cast<gcall *> (stmt);
	  tree lhs = call ? gimple_call_lhs (call) : NULL_TREE;
	  if (lhs && gimple_call_return_slot_opt_p (call) && !lang_GNU_C ()
	      && DECL_P (get_base_address (lhs)))
	    add (get_base_address (lhs));
	}
    }
  return found;
}

/* Return true if STMT may look at tokens.  */

bool
observer_p (gimple *stmt)
{
  if (gcall *call = dyn_cast<gcall *> (stmt))
    return (!scope_mark_p (call) && !gimple_call_internal_p (call)
	    && !gimple_call_tail_p (call));
  return is_a<gasm *> (stmt) && gimple_vuse (stmt);
}

/* Return true if STMT builds the trampoline of a nested function.  */

bool
builds_trampoline_p (gimple *stmt)
{
  return gimple_call_builtin_p (stmt, BUILT_IN_INIT_TRAMPOLINE);
}

/* Return true if FUN's record, which has LAYOUT, may go on the fake stack.  A
   trampoline is code, which only the real stack can execute.  */

bool
fake_frame_p (function *fun, const frame_layout &layout)
{
  return (enabled_p (fun->decl, SETTING_WIDE)
	  && layout.align () <= REZZAN_FAKE_FRAME_ALIGN
	  && find_statements (fun, builds_trampoline_p).empty ());
}

class frame_builder
{
public:
  frame_builder (function *fun, const frame_layout &layout);
  void build ();

private:
  basic_block find_first_block ();
  void drop_idle_marks ();
  void expand_marks (const frame_tokens &tokens);
  bool passes_variable_p (const gcall *call) const;
  void prepare_exit (gimple *exit);
  void finish_exit (gimple *exit, const frame_tokens &tokens);

  function *m_fun;
  const frame_layout &m_layout;
  bool m_fake;			/* The record may be on the fake stack.  */
  tree m_record, m_descriptor, m_base;
  std::vector<bool> m_guarded;	/* By block: the tokens may be there.  */
  std::set<tree> m_poisoned;	/* The variables whose scope ends.  */
};

frame_builder::frame_builder (function *fun, const frame_layout &layout)
  : m_fun (fun), m_layout (layout), m_fake (fake_frame_p (fun, layout)),
    m_descriptor (layout.build_descriptor ())
{
  m_record = create_tmp_var (build_array_type_nelts (char_type_node,
						     layout.size ()), "frame");
  SET_DECL_ALIGN (m_record, layout.align () * BITS_PER_UNIT);
  DECL_USER_ALIGN (m_record) = TREE_ADDRESSABLE (m_record) = 1;
  suppress_warning (m_record);
  m_base = build_fold_addr_expr (m_record);
}

/* Return the last block outside loops that precedes each use of the
   variables, or null if the tokens must be written on entry.  */

basic_block
frame_builder::find_first_block ()
{
  if (m_fake || !optimize || m_fun->calls_setjmp || m_fun->has_nonlocal_label)
    return NULL;

  loop_optimizer_init (AVOID_CFG_MODIFICATIONS
		       | LOOPS_HAVE_MARKED_IRREDUCIBLE_REGIONS);
  calculate_dominance_info (CDI_DOMINATORS);
  basic_block first = NULL, bb;
  FOR_EACH_BB_FN (bb, m_fun)
    {
      for (gphi_iterator i = gsi_start_phis (bb); !gsi_end_p (i); gsi_next (&i))
	if (mentions_slot_p (i.phi (), m_layout))
	  first = nearest_common_dominator (CDI_DOMINATORS, first, bb);
      for (gimple *stmt : statements (bb))
	if (!scope_mark_p (stmt) && !gimple_clobber_p (stmt)
	    && mentions_slot_p (stmt, m_layout))
	  first = nearest_common_dominator (CDI_DOMINATORS, first, bb);
    }
  while (loop_outer (first->loop_father) || (first->flags & BB_IRREDUCIBLE_LOOP))
    first = get_immediate_dominator (CDI_DOMINATORS, first);
  loop_optimizer_finalize ();
  free_dominance_info (CDI_DOMINATORS);
  return first->index < NUM_FIXED_BLOCKS ? NULL : first;
}

/* Delete the marks that end a scope where nothing could notice.  */

void
frame_builder::drop_idle_marks ()
{
  for (gimple *mark : unobserved_ends (m_fun, observer_p))
    remove_statement (mark);
  scope_map scopes (m_fun);
  for (gimple *mark : scopes.marks ())
    if (scope_end_p (mark) && !m_guarded[gimple_bb (mark)->index])
      remove_statement (mark);
}

/* Replace the marks with the stores of TOKENS.  */

void
frame_builder::expand_marks (const frame_tokens &tokens)
{
  scope_map scopes (m_fun);
  basic_block bb;
  FOR_EACH_BB_FN (bb, m_fun)
    {
      scopes.start (bb);
      for (gimple *mark : statements (bb))
	{
	  if (!scope_mark_p (mark))
	    continue;
	  const frame_slot &slot = *m_layout.find (marked_variable (mark));
	  emitter out (gimple_location (mark));
	  if (scope_end_p (mark))
	    {
	      tokens.end_scope (out, slot);
	      m_poisoned.insert (slot.decl);
	    }
	  else if (scopes.may_have_ended_p (slot.decl))
	    tokens.begin_scope (out, slot, scopes.may_have_begun_p (slot.decl));
	  out.insert_before (mark);
	  scopes.step (mark);
	}
    }
  for (gimple *mark : scopes.marks ())
    remove_statement (mark);
}

/* Return true if the tail call CALL may be given a pointer to one of the
   variables, whose scope has then ended.  Only a points-to set that names
   the variable counts.  Most sets also say "anything that has escaped", and
   to heed that would cancel tail calls on which programs rely.  */

bool
frame_builder::passes_variable_p (const gcall *call) const
{
  for (unsigned i = 0; i < gimple_call_num_args (call); i++)
    {
      tree argument = gimple_call_arg (call, i);
      if (TREE_CODE (argument) != SSA_NAME
	  || !POINTER_TYPE_P (TREE_TYPE (argument))
	  || !SSA_NAME_PTR_INFO (argument))
	continue;
      bitmap targets = SSA_NAME_PTR_INFO (argument)->pt.vars;
      for (const frame_slot &slot : m_layout.slots ())
	if (targets && bitmap_bit_p (targets, DECL_PT_UID (slot.decl)))
	  return true;
    }
  return false;
}

/* Make OPERAND of EXIT a copy, which is taken before the record is cleared.  */

void
copy_out (gimple *exit, tree &operand)
{
  tree type = TREE_TYPE (operand);
  tree copy = (is_gimple_reg_type (type)
	       ? make_ssa_name (type) : create_tmp_var (type));
  emitter out (gimple_location (exit));
  out.add (gimple_build_assign (copy, operand));
  out.insert_before (exit);
  operand = copy;
  update_stmt (exit);
}

/* Make sure that the return or tail call EXIT does not need the record.  */

void
frame_builder::prepare_exit (gimple *exit)
{
  bool mentions = mentions_slot_p (exit, m_layout);
  gcall *call = dyn_cast<gcall *> (exit);
  if (!call)
    {
      if (mentions)
	copy_out (exit, *gimple_return_retval_ptr (as_a<greturn *> (exit)));
    }
  else if (gimple_call_must_tail_p (call))
    {
      for (unsigned i = 0; i < gimple_call_num_args (call); i++)
	if (m_layout.find (get_base_address (gimple_call_arg (call, i))))
	  copy_out (exit, *gimple_call_arg_ptr (call, i));
    }
  else if (mentions || passes_variable_p (call)
	   || id_equal (DECL_ASSEMBLER_NAME (m_fun->decl), "main"))
    gimple_call_set_tail (call, false);
}

/* Clear TOKENS before EXIT.  */

void
frame_builder::finish_exit (gimple *exit, const frame_tokens &tokens)
{
  basic_block bb = gimple_bb (exit);
  if (!m_guarded[bb->index])
    return;

  emitter out (gimple_location (exit));
  tokens.clear (out, m_poisoned);
  if (m_fake)
    out.call (RUNTIME_LEAVE_FRAME, { build_fold_addr_expr (m_descriptor),
				     build_fold_addr_expr (m_record), m_base });

  /* If this block only returns, and just one edge into it comes from code
     with tokens, clear them on that edge.  The other paths pay nothing.  */
  edge only = NULL;
  unsigned guarded = 0;
  for (edge e : bb->preds)
    if (m_guarded[e->src->index] && guarded++ == 0)
      only = e;
  if (guarded == 1 && !single_pred_p (bb) && !(only->flags & EDGE_COMPLEX)
      && *statements (bb) == exit)
    gsi_insert_seq_on_edge (only, out.release ());
  else
    out.insert_before (exit);
}

void
frame_builder::build ()
{
  location_t start = DECL_SOURCE_LOCATION (m_fun->decl);
  emitter entry (start), guard (start);
  basic_block first = find_first_block ();
  m_guarded = reachable_from ({ first ? first : ENTRY_BLOCK_PTR_FOR_FN (m_fun) },
			      true);
  if (m_fake)
    m_base = entry.call (RUNTIME_ENTER_FRAME,
			 { build_fold_addr_expr (m_descriptor), m_base });
  frame_tokens tokens (m_layout, m_base);

  for (gimple *exit : exit_statements (m_fun))
    prepare_exit (exit);
  drop_idle_marks ();
  expand_marks (tokens);
  relocate_variables (m_fun, m_layout, m_base, entry);
  for (gimple *exit : exit_statements (m_fun))
    finish_exit (exit, tokens);

  for (const frame_slot &slot : m_layout.slots ())
    {
      if (TREE_CODE (slot.decl) == PARM_DECL)
	{
	  tree value = slot.decl;
	  if (is_gimple_reg_type (TREE_TYPE (value)))
	    {
	      value = make_ssa_name (TREE_TYPE (value));
	      entry.add (gimple_build_assign (value, slot.decl));
	    }
	  entry.add (gimple_build_assign (slot_reference (slot, m_base), value));
	}

      /* Tell debuggers where the variable has gone.  */
      if (!m_fake && TREE_CODE (slot.decl) != RESULT_DECL)
	{
	  SET_DECL_VALUE_EXPR (slot.decl, slot_reference (slot, m_base));
	  DECL_HAS_VALUE_EXPR_P (slot.decl) = 1;
	}
    }

  tokens.guard (first ? guard : entry, m_descriptor);
  if (first)
    guard.insert_at_start (first);
  gsi_commit_edge_inserts ();
  entry.insert_on (single_succ_edge (ENTRY_BLOCK_PTR_FOR_FN (m_fun)));
}

class pass_frame : public gimple_opt_pass
{
public:
  explicit pass_frame (gcc::context *context)
    : gimple_opt_pass (gimple_pass_data ("rezzan_frame"), context) {}

  unsigned int execute (function *) final override;
};

/* Even an unchecked function may have marks, by inlining.  */

unsigned int
pass_frame::execute (function *fun)
{
  frame_layout layout (enabled_p (fun->decl, SETTING_STACK)
		       ? exposed_variables (fun) : std::vector<tree> ());

  /* An optimizer may have merged the marks of two variables into one call
     on a pointer.  Then the other marks no longer come in pairs.  */
  std::vector<gimple *> marks = scope_map (fun).marks ();
  bool trusted = (enabled_p (fun->decl, SETTING_SCOPE)
		  && std::all_of (marks.begin (), marks.end (), marked_variable));
  for (gimple *mark : marks)
    if (!trusted || !layout.find (marked_variable (mark)))
      remove_statement (mark);
  if (layout.slots ().empty ())
    return 0;

  if (dump_file)
    for (const frame_slot &slot : layout.slots ())
      fprintf (dump_file, "Guarded: %s, %u bytes at %u\n",
	       source_name (slot.decl), slot.size, slot.offset);
  frame_builder (fun, layout).build ();

  /* Some of the relocated statements may no longer throw.  */
  unsigned todo = finish_changes (fun);
  basic_block bb;
  FOR_EACH_BB_FN (bb, fun)
    if (gimple_purge_dead_eh_edges (bb))
      todo |= TODO_cleanup_cfg;
  return todo;
}

} // anonymous namespace

opt_pass *
make_pass_frame (gcc::context *context)
{
  return new pass_frame (context);
}
