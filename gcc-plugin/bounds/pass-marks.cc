/* Mark each access that may leave its member array or its object.

   Redzones cannot lie between members, and cannot see an index that clears them.
   Both errors show only in how an address was made.  So this pass follows each
   address back, as soon as the function is in SSA form and before any optimizer
   has changed the arithmetic.  It leaves a mark for each member array on the way,
   and one for the distance from the root.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "support/asm.h"
#include "support/passes.h"
#include "checks/builtin-access.h"
#include "bounds/accessors.h"
#include "bounds/marks.h"
#include "bounds/merges.h"
#include "bounds/passes.h"
#include "bounds/spans.h"

namespace {

struct traced_access
{
  gimple *stmt;
  trail way;
  tree size;			/* Or null, if it is that of RANGE.  */
  unsigned bits;		/* Of REZZAN_ACCESS_.  */
  call_range range;
};

/* Give each statement of FUN that computes an address its own copy of any name
   that occurs on an abnormal edge.  A trail can then go as far as the copy.  */

void
copy_abnormal_names (function *fun)
{
  for (gimple *stmt : find_statements (fun, is_gimple_assign))
    {
      tree_code code = gimple_assign_rhs_code (stmt);
      if (code != POINTER_PLUS_EXPR && code != ADDR_EXPR)
	continue;
      use_operand_p use;
      ssa_op_iter i;
      emitter out (gimple_location (stmt));
      FOR_EACH_SSA_USE_OPERAND (use, stmt, i, SSA_OP_USE)
	if (SSA_NAME_OCCURS_IN_ABNORMAL_PHI (USE_FROM_PTR (use)))
	  {
	    tree copy = make_ssa_name (TREE_TYPE (USE_FROM_PTR (use)));
	    out.add (gimple_build_assign (copy, USE_FROM_PTR (use)));
	    SET_USE (use, copy);
	  }
      out.insert_before (stmt);
    }
}

/* Give CALL back the constant arguments that pass-notes.cc has hidden.  */

void
restore_constants (gcall *call)
{
  for (unsigned i = 0; i < gimple_call_num_args (call); i++)
    {
      tree argument = gimple_call_arg (call, i);
      if (TREE_CODE (argument) != SSA_NAME)
	continue;
      gimple *def = SSA_NAME_DEF_STMT (argument);
      if (gimple_assign_single_p (def)
	  && is_gimple_min_invariant (gimple_assign_rhs1 (def)))
	gimple_call_set_arg (call, i, unshare_expr (gimple_assign_rhs1 (def)));
    }
  update_stmt (call);
}

/* Return true if an access of any size stays in the member of STEP.  */

bool
cannot_leave_p (const member_step &step)
{
  return !step.member.bounded_p () && tree_fits_shwi_p (step.offset);
}

/* RANGE is judged after its call.  If that is a function of _FORTIFY_SOURCE, keep it
   from learning the member's size, or it would abort first.  */

void
hide_from_fortify (const call_range &range)
{
  if (!DECL_DECLARED_INLINE_P (gimple_call_fndecl (range.call))
      || range.rule == RANGE_ENDED)
    return;
  tree hidden = make_ssa_name (TREE_TYPE (range.pointer ()));
  emitter out (gimple_location (range.call));
  out.add (build_asm ("", { { "=r", hidden } }, { { "0", range.pointer () } }));
  out.insert_before (range.call);
  gimple_call_set_arg (range.call, range.argument, hidden);
  update_stmt (range.call);
}

/* Return true if CALL wants the object of TYPE that it is given a reference to, and
   not merely its address, which may be that of an array's end.  */

bool
uses_referent_p (gcall *call, tree type)
{
  tree callee = gimple_call_fndecl (call);
  return (known_size (type) && !is_empty_type (type)
	  && TREE_CODE (TREE_TYPE (gimple_call_fntype (call))) != POINTER_TYPE
	  && (TYPE_READONLY (type) || (callee && DECL_IN_SYSTEM_HEADER (callee))));
}

/* Finds the accesses of a function, and marks them.  */

class marker
{
public:
  explicit marker (function *fun) : m_fun (fun) {}
  void run ();

private:
  void add (const traced_access &access);
  void add_operand (gimple *stmt, tree operand, unsigned bits);
  void add_pointer (gimple *stmt, tree pointer, tree size, unsigned bits);
  void add_call (gcall *call);
  void add_statement (gimple *stmt);
  void mark_members (const traced_access &access, const merge_facts *merged);
  void mark_jump (const traced_access &access);

  function *m_fun;
  std::vector<traced_access> m_accesses;
  merge_map m_merges;
};

void
marker::add (const traced_access &access)
{
  if (access.size && !integer_zerop (access.size))
    m_merges.note_access (access.way, gimple_bb (access.stmt));
  if (access.way.root)
    m_accesses.push_back (access);
}

/* Add STMT's access with BITS to OPERAND, if that is in memory.  */

void
marker::add_operand (gimple *stmt, tree operand, unsigned bits)
{
  if (!operand || !REFERENCE_CLASS_P (operand) || is_empty_type (TREE_TYPE (operand)))
    return;

  /* The type of a bit-field says little about the bytes that hold it.  */
  bool bits_only = (TREE_CODE (operand) == BIT_FIELD_REF
		    || (TREE_CODE (operand) == COMPONENT_REF
			&& DECL_BIT_FIELD_TYPE (TREE_OPERAND (operand, 1))));
  if (HOST_WIDE_INT size = bits_only ? 1 : known_size (TREE_TYPE (operand)))
    add ({ stmt, trail::of_reference (operand), size_int (size), bits, {} });
}

/* Add STMT's access with BITS to the SIZE bytes at POINTER.  */

void
marker::add_pointer (gimple *stmt, tree pointer, tree size, unsigned bits)
{
  add ({ stmt, trail::of_pointer (pointer), size, bits, {} });
}

void
marker::add_call (gcall *call)
{
  /* Nothing may precede a call that returns twice.  */
  if (gimple_call_internal_p (call) || (gimple_call_flags (call) & ECF_RETURNS_TWICE))
    return;
  add_operand (call, gimple_call_lhs (call), REZZAN_ACCESS_WRITE);

  tree type = gimple_call_fntype (call), parameter = TYPE_ARG_TYPES (type);
  for (unsigned i = 0; i < gimple_call_num_args (call); i++)
    {
      tree argument = gimple_call_arg (call, i);
      if (!POINTER_TYPE_P (TREE_TYPE (argument)))
	add_operand (call, argument, 0);
      else if (i == 0 && TREE_CODE (type) == METHOD_TYPE)
	add_pointer (call, argument, size_one_node, REZZAN_ACCESS_REFERENCE);
      else if (parameter && TREE_CODE (TREE_VALUE (parameter)) == REFERENCE_TYPE)
	add_pointer (call, argument,
		     size_int (uses_referent_p (call, TREE_TYPE (TREE_VALUE (parameter)))),
		     REZZAN_ACCESS_REFERENCE);
      parameter = parameter ? TREE_CHAIN (parameter) : NULL_TREE;
    }

  if (atomic_call_p (call))
    {
      std::vector<memory_access> accesses;
      find_builtin_accesses (call, accesses);
      if (!accesses.empty () && POINTER_TYPE_P (TREE_TYPE (gimple_call_arg (call, 0))))
	add_pointer (call, gimple_call_arg (call, 0), size_int (accesses[0].size),
		     accesses[0].write ? REZZAN_ACCESS_WRITE : 0);
    }
  else if (library_call_p (call))
    {
      restore_constants (call);
      for (const call_range &range : ranges_of (call))
	add ({ call, trail::of_pointer (range.pointer ()), NULL_TREE,
	       range.write ? REZZAN_ACCESS_WRITE : 0u, range });
    }
}

void
marker::add_statement (gimple *stmt)
{
  if (gimple_assign_single_p (stmt) && !gimple_clobber_p (stmt))
    {
      add_operand (stmt, gimple_assign_rhs1 (stmt), 0);
      add_operand (stmt, gimple_assign_lhs (stmt), REZZAN_ACCESS_WRITE);
    }
  else if (gcall *call = dyn_cast<gcall *> (stmt))
    add_call (call);
  else if (greturn *exit = dyn_cast<greturn *> (stmt))
    {
      /* An operator[] does the arithmetic, and its caller the access.  */
      tree value = gimple_return_retval (exit);
      if (!value || TREE_CODE (TREE_TYPE (TREE_TYPE (m_fun->decl))) != REFERENCE_TYPE)
	return;
      trail way = trail::of_pointer (value);
      add ({ stmt, way, size_zero_node, REZZAN_ACCESS_REFERENCE, {} });
      if (!way.members.empty () && !way.relocated
	  && single_pred_p (EXIT_BLOCK_PTR_FOR_FN (m_fun)))
	note_accessor (m_fun->decl, way.members.back ().member.ref);
    }
}

/* Mark ACCESS for each member on its trail, and for the one that its PHI has if
   that has the facts MERGED.  */

void
marker::mark_members (const traced_access &access, const merge_facts *merged)
{
  const trail &way = access.way;
  const call_range &range = access.range;
  if (!merged && std::all_of (way.members.begin (), way.members.end (), cannot_leave_p))
    return;

  emitter out (gimple_location (access.stmt));
  bool after = !access.size && range.after_call_p ();
  tree result = after ? gimple_call_lhs (range.call) : NULL_TREE;
  if (result && TREE_CODE (result) != SSA_NAME)
    return;

  /* What follows the call must not use a name that the call may replace.  */
  if (after && stmt_references_abnormal_ssa_name (range.call))
    return;

  tree size = access.size ? access.size : out.value (range.size (out));
  auto mark = [&] (const member_values &member, tree offset, tree bytes, bool relocated)
    {
      unsigned bits = access.bits | (relocated ? REZZAN_ACCESS_RELOCATED : 0);
      offset = out.value (offset);
      out.add (build_value_mark (UNKNOWN_LOCATION, member.start, offset,
				 out.value (bytes), size_int (bits), member.extent,
				 member.name));
    };

  for (const member_step &step : way.members)
    {
      tree extent = size_int (step.member.extent);
      tree within = access.size ? size : size_in_member (range, step, size);
      if (!fits_p (step.offset, within, extent)
	  && (access.size || !integer_zerop (within)))
	mark (values_of (step.member, out),
	      size_binop (PLUS_EXPR, step.offset, step.inner_offset), within,
	      step.relocated);
      size = size_binop (MIN_EXPR, size, extent);
    }
  if (merged)
    {
      member_values member = m_merges.member (way.merge);
      mark (member,
	    size_binop (PLUS_EXPR, way.merge_offset,
			distance_between (gimple_phi_result (way.merge), member.start)),
	    size, way.relocated || merged->relocated);
    }

  if (after)
    {
      out.insert_after (access.stmt);
      hide_from_fortify (range);
    }
  else
    out.insert_before (access.stmt);
}

/* Mark the distance of ACCESS from its root, if that may clear a redzone.  */

void
marker::mark_jump (const traced_access &access)
{
  const trail &way = access.way;
  const merge_facts *merged = way.relocated ? NULL : m_merges.facts (way.merge);
  if (way.near_root_p () && !(merged && merged->jumps))
    return;

  /* Such a call may touch nothing, and its own accesses have their checks.  */
  if (!access.size
      && (access.range.rule == RANGE_ENDED || access.range.rule == RANGE_BETWEEN))
    return;

  /* Only the first byte matters, and so only whether there is one.  */
  tree size = access.size;
  if (!size && access.range.requested_size ())
    size = access.range.requested_size ();
  else if (!size)
    size = size_binop (MIN_EXPR, size_one_node,
		       fold_convert (sizetype, access.range.limit ? access.range.limit
				     : size_one_node));

  tree root = merged ? m_merges.root (way.merge) : root_value (way.root);
  tree offset = size_binop (PLUS_EXPR, way.root_offset, way.inner_offset);
  if (merged)
    offset = size_binop (PLUS_EXPR, offset, distance_between (way.root, root));
  emitter out (gimple_location (access.stmt));
  offset = out.value (offset);
  out.add (build_value_mark (UNKNOWN_LOCATION, root, offset, out.value (size),
			     size_int (access.bits), size_int (way.stride)));
  out.insert_before (access.stmt);
}

void
marker::run ()
{
  if (m_fun->calls_setjmp || m_fun->has_nonlocal_label)
    copy_abnormal_names (m_fun);
  basic_block bb;
  FOR_EACH_BB_FN (bb, m_fun)
    for (gimple *stmt : statements (bb))
      add_statement (stmt);
  m_merges.solve (m_fun);

  for (const traced_access &access : m_accesses)
    {
      const merge_facts *merged = m_merges.facts (access.way.merge);
      if (merged && (!merged->largest_view || access.way.view > merged->largest_view))
	merged = NULL;
      mark_members (access, merged);
      if (!merged || merged->unbounded)
	mark_jump (access);
    }
  m_merges.finish ();
}

class pass_bounds_marks : public gimple_opt_pass
{
public:
  explicit pass_bounds_marks (gcc::context *context)
    : gimple_opt_pass (gimple_pass_data ("rezzan_bounds"), context) {}

  bool gate (function *fun) final override { return checks_bounds_p (fun); }

  unsigned int execute (function *fun) final override
  {
    marker (fun).run ();
    remove_proven_marks (fun, false);
    return finish_changes (fun) | TODO_update_address_taken;
  }
};

} // anonymous namespace

opt_pass *
make_pass_bounds_marks (gcc::context *context)
{
  return new pass_bounds_marks (context);
}
