/* Follow pointers through the places where control merges.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "tree-ssa.h"
#include "bounds/marks.h"
#include "bounds/merges.h"

namespace {

/* Return true if PHI merges pointers, and may have others beside it.  */

bool
pointer_merge_p (gphi *phi)
{
  return (POINTER_TYPE_P (TREE_TYPE (gimple_phi_result (phi)))
	  && !SSA_NAME_OCCURS_IN_ABNORMAL_PHI (gimple_phi_result (phi))
	  && !bb_has_abnormal_pred (gimple_bb (phi)));
}

/* Return a PHI for a value of TYPE beside PHI, with no arguments yet.  */

gphi *
phi_beside (gphi *phi, tree type)
{
  return create_phi_node (make_ssa_name (type), gimple_bb (phi));
}

/* Make VALUE the argument of BESIDE for the edge of PHI's argument I.  */

void
set_argument (gphi *beside, gphi *phi, unsigned i, tree value)
{
  add_phi_arg (beside, unshare_expr (value), gimple_phi_arg_edge (phi, i),
	       UNKNOWN_LOCATION);
}

/* Take the address of the variable that REF is a part of, if any.  */

void
expose (tree ref)
{
  tree base = get_base_address (ref);
  if (DECL_P (base))
    TREE_ADDRESSABLE (base) = 1;
}

} // anonymous namespace

member_values
values_of (const member_array &member, emitter &out)
{
  expose (member.ref);
  return { out.value (build_fold_addr_expr (unshare_expr (member.ref))),
	   size_int (member.extent), member.name () };
}

tree
root_value (tree root)
{
  if (TREE_CODE (root) == ADDR_EXPR)
    expose (TREE_OPERAND (root, 0));
  return unshare_expr (root);
}

void
merge_map::note_access (const trail &way, basic_block bb)
{
  if (way.merge && !way.relocated && way.near_root_p ())
    m_accesses[way.merge].push_back (bb);
}

/* Return true if the redzones guard the step that WAY makes, before the edge E.
   They do if it is short, and starts from a pointer that has been used.  */

bool
merge_map::watched_p (const trail &way, edge e) const
{
  if (!way.near_root_p ())
    return false;
  if (!way.indexed || !way.merge || way.relocated)
    return true;
  auto found = m_accesses.find (way.merge);
  if (found != m_accesses.end ())
    for (basic_block bb : found->second)
      if (dominated_by_p (CDI_DOMINATORS, e->src, bb))
	return true;
  return false;
}

/* If WAY passes no member but ends at a PHI that has one, return its facts.  */

const merge_facts *
merge_map::inherited_member (const trail &way) const
{
  const merge_facts *from = way.members.empty () ? facts (way.merge) : NULL;
  return from && from->largest_view && way.view <= from->largest_view ? from : NULL;
}

/* Add to the facts of PHI what its arguments imply.  Return true if that is
   news.  */

bool
merge_map::update (gphi *phi)
{
  merge &self = m_merges[phi];
  bool changed = false;
  auto add = [&] (bool &fact, bool holds)
    {
      changed |= holds && !fact;
      fact |= holds;
    };

  merge_facts &to = self.facts;
  for (unsigned i = 0; i < self.arguments.size (); i++)
    {
      const trail &way = self.arguments[i];
      const merge_facts *from = facts (way.merge);
      bool rooted_there = from && !way.relocated;
      if (way.root)
	{
	  add (to.walks, way.indexed || (rooted_there && from->walks));
	  add (to.jumps, ((rooted_there && from->jumps)
			  || !watched_p (way, gimple_phi_arg_edge (phi, i))));
	  add (to.walks, to.jumps);
	}

      HOST_WIDE_INT view = 0;
      if (!way.members.empty ())
	{
	  view = way.members[0].member.largest_view;
	  add (to.relocated, way.guarding_step ().relocated);
	  add (to.unbounded, !way.bounded_step ());
	}
      else if (from)
	{
	  view = inherited_member (way) ? from->largest_view : 0;
	  add (to.relocated, way.relocated || from->relocated);
	  add (to.unbounded, from->unbounded || (from->largest_view && !view));
	}
      else
	add (to.unbounded, way.root);

      if (view && (!to.largest_view || view < to.largest_view))
	{
	  to.largest_view = view;
	  changed = true;
	}
    }
  return changed;
}

void
merge_map::solve (function *fun)
{
  std::vector<gphi *> phis;
  for (basic_block bb : reverse_postorder (fun))
    for (gphi_iterator i = gsi_start_phis (bb); !gsi_end_p (i); gsi_next (&i))
      if (pointer_merge_p (i.phi ()))
	{
	  phis.push_back (i.phi ());
	  merge &self = m_merges[i.phi ()];
	  for (unsigned n = 0; n < gimple_phi_num_args (i.phi ()); n++)
	    self.arguments.push_back
	      (trail::of_pointer (gimple_phi_arg_def (i.phi (), n)));
	}

  calculate_dominance_info (CDI_DOMINATORS);
  for (bool changed = true; changed;)
    {
      changed = false;
      for (gphi *phi : phis)
	changed |= update (phi);
    }
  free_dominance_info (CDI_DOMINATORS);
}

const merge_facts *
merge_map::facts (gphi *phi) const
{
  auto found = m_merges.find (phi);
  return found == m_merges.end () ? NULL : &found->second.facts;
}

tree
merge_map::root (gphi *phi)
{
  merge &self = m_merges[phi];
  if (!self.facts.walks)
    return gimple_phi_result (phi);
  if (!self.root)
    {
      self.root = phi_beside (phi, ptr_type_node);
      m_open_roots.push_back (phi);
    }
  return gimple_phi_result (self.root);
}

member_values
merge_map::member (gphi *phi)
{
  gphi **parts = m_merges[phi].member;
  if (!parts[0])
    {
      parts[0] = phi_beside (phi, ptr_type_node);
      parts[1] = phi_beside (phi, sizetype);
      parts[2] = phi_beside (phi, ptr_type_node);
      m_open_members.push_back (phi);
    }
  return { gimple_phi_result (parts[0]), gimple_phi_result (parts[1]),
	   gimple_phi_result (parts[2]) };
}

/* Give arguments to the PHI for the root of PHI.  */

void
merge_map::finish_root (gphi *phi)
{
  merge &self = m_merges[phi];
  for (unsigned i = 0; i < self.arguments.size (); i++)
    {
      const trail &way = self.arguments[i];
      tree value = null_pointer_node;
      if (facts (way.merge) && !way.relocated)
	value = root (way.merge);
      else if (way.root
	       && (TREE_CODE (way.root) != SSA_NAME
		   || !(SSA_NAME_OCCURS_IN_ABNORMAL_PHI (way.root)
			|| ssa_undefined_value_p (way.root, false))))
	value = root_value (way.root);
      set_argument (self.root, phi, i, value);
    }
}

/* Likewise for its member.  */

void
merge_map::finish_member (gphi *phi)
{
  merge &self = m_merges[phi];
  for (unsigned i = 0; i < self.arguments.size (); i++)
    {
      const trail &way = self.arguments[i];
      member_values values = { null_pointer_node, TYPE_MAX_VALUE (sizetype),
			       null_pointer_node };
      if (inherited_member (way))
	values = member (way.merge);
      else if (!way.members.empty ())
	{
	  emitter out (UNKNOWN_LOCATION);
	  values = values_of (way.guarding_step ().member, out);
	  tree argument = gimple_phi_arg_def (phi, i);
	  if (TREE_CODE (argument) == SSA_NAME)
	    out.insert_before (SSA_NAME_DEF_STMT (argument));
	}
      set_argument (self.member[0], phi, i, values.start);
      set_argument (self.member[1], phi, i, values.extent);
      set_argument (self.member[2], phi, i, values.name);
    }
}

/* Each may open more.  */

void
merge_map::finish ()
{
  for (size_t i = 0; i < m_open_roots.size (); i++)
    finish_root (m_open_roots[i]);
  for (size_t i = 0; i < m_open_members.size (); i++)
    finish_member (m_open_members[i]);
}
