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
#include "bounds/library.h"
#include "bounds/marks.h"
#include "bounds/merges.h"
#include "bounds/passes.h"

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

/* Return true if SIZE is the distance from a pointer into MEMBER to one that was
   not made from it.  */

bool
distance_from_p (tree size, const member_array &member)
{
  size = original_value (size);
  gimple *def = TREE_CODE (size) == SSA_NAME ? SSA_NAME_DEF_STMT (size) : NULL;
  if (!def || !is_gimple_assign (def)
      || gimple_assign_rhs_code (def) != POINTER_DIFF_EXPR)
    return false;
  trail end = trail::of_pointer (gimple_assign_rhs1 (def));
  trail start = trail::of_pointer (gimple_assign_rhs2 (def));
  auto in_member_p = [&] (const trail &way)
    { return !way.members.empty () && same_field_p (way.members[0].member, member); };
  return in_member_p (start) && !in_member_p (end) && !end.merge;
}

/* Return true if RANGE, which starts at STEP, is meant to go on over the members
   that follow.  That is so if its size was worked out from their places, which
   shows in that it is constant and takes in only whole members.  Yet bytes from
   another kind of object make no pointer, and a literal no number.  */

bool
spans_members_p (const call_range &range, const member_step &step)
{
  if (!range.requested_size () || !step.member.bounded_p ())
    return false;
  if (distance_from_p (range.limit, step.member))
    return true;

  call_range plain = range;
  plain.limit = original_value (range.limit);
  plain.unit = original_value (range.unit);
  tree end = size_binop (PLUS_EXPR, step.offset, plain.requested_size ());
  if (!tree_fits_shwi_p (step.offset) || !tree_fits_shwi_p (end)
      || tree_to_shwi (step.offset) >= step.member.extent
      || tree_to_shwi (end) <= step.member.extent)
    return false;

  member_span span = span_after (step.member, tree_to_shwi (end));
  if (!span.whole || !range.write || !range.other)
    return span.whole;
  trail source = trail::of_pointer (range.other);
  if (!source.members.empty () && same_field_p (source.members[0].member, step.member))
    return true;
  bool literal = (source.root && TREE_CODE (source.root) == ADDR_EXPR
		  && TREE_CODE (TREE_OPERAND (source.root, 0)) == STRING_CST);
  return !span.has_pointer && !(literal && span.has_scalar);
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
	add_pointer (call, argument, size_zero_node, REZZAN_ACCESS_REFERENCE);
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
      if (value && TREE_CODE (TREE_TYPE (TREE_TYPE (m_fun->decl))) == REFERENCE_TYPE)
	add_pointer (stmt, value, size_zero_node, REZZAN_ACCESS_REFERENCE);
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
  auto mark = [&] (const member_values &member, tree offset, bool relocated)
    {
      unsigned bits = access.bits | (relocated ? REZZAN_ACCESS_RELOCATED : 0);
      offset = out.value (offset);
      out.add (build_value_mark (UNKNOWN_LOCATION, member.start, offset,
				 out.value (size), size_int (bits), member.extent,
				 member.name));
    };

  for (const member_step &step : way.members)
    {
      tree extent = size_int (step.member.extent);
      if (!fits_p (step.offset, size, extent)
	  && (access.size || !spans_members_p (range, step)))
	mark (values_of (step.member, out), step.offset, step.relocated);
      size = size_binop (MIN_EXPR, size, extent);
    }
  if (merged)
    {
      member_values member = m_merges.member (way.merge);
      mark (member,
	    size_binop (PLUS_EXPR, way.merge_offset,
			distance_between (gimple_phi_result (way.merge), member.start)),
	    way.relocated || merged->relocated);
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
  if (!access.size && access.range.rule == RANGE_ENDED)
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
  tree offset = way.root_offset;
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
