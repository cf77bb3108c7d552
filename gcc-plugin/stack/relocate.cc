/* Move variables into a frame's record.

   A store outside a declaration is undefined, so the optimizers could
   drop or move it, and stack slots are shared.  Within one record, the
   stores of tokens are ordinary code.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "x86_64/target.h"
#include "stack/relocate.h"

namespace {

class relocator
{
public:
  relocator (const frame_layout &layout, tree base, emitter &entry)
    : m_layout (layout), m_base (base), m_entry (entry) {}

  /* Return OPERAND, or a copy that refers to the record.  */
  tree rewrite (tree operand);

private:
  static tree visit (tree *node, int *descend, void *self);
  bool constant_offset (tree address, HOST_WIDE_INT *offset) const;
  tree address_at (tree type, HOST_WIDE_INT offset);

  const frame_layout &m_layout;
  tree m_base;
  emitter &m_entry;
  std::map<HOST_WIDE_INT, tree> m_addresses;
};

/* Return true if EXPR mentions a variable of LAYOUT.  */

bool
has_slot_p (tree expr, const frame_layout &layout)
{
  auto look = [] (tree *node, int *descend, void *data) -> tree
    {
      *descend = !IS_TYPE_OR_DECL_P (*node);
      return (DECL_P (*node) && static_cast<frame_layout *> (data)->find (*node)
	      ? *node : NULL_TREE);
    };
  return walk_tree (&expr, look, const_cast<frame_layout *> (&layout), NULL);
}

/* If ADDRESS is at a constant offset in the record, set *OFFSET to that
   and return true.  */

bool
relocator::constant_offset (tree address, HOST_WIDE_INT *offset) const
{
  if (TREE_CODE (address) != ADDR_EXPR)
    return false;
  poly_int64 within;
  tree decl = get_addr_base_and_unit_offset (TREE_OPERAND (address, 0), &within);
  const frame_slot *slot = decl ? m_layout.find (decl) : NULL;
  if (slot)
    *offset = slot->offset + fixed_value (within);
  return slot;
}

/* Return a GIMPLE value of TYPE for the address at OFFSET in the record.  */

tree
relocator::address_at (tree type, HOST_WIDE_INT offset)
{
  if (TREE_CODE (m_base) == ADDR_EXPR)
    return build1 (ADDR_EXPR, type,
		   build2 (MEM_REF, TREE_TYPE (type), unshare_expr (m_base),
			   build_int_cst (ptr_type_node, offset)));
  tree &name = m_addresses[offset];
  if (!name)
    name = m_entry.value (fold_build_pointer_plus_hwi (m_base, offset));
  return name;
}

/* A callback of walk_tree, for the relocator SELF.  */

tree
relocator::visit (tree *node, int *descend, void *self)
{
  relocator &r = *static_cast<relocator *> (self);
  tree t = *node;
  HOST_WIDE_INT offset;
  *descend = false;
  if (DECL_P (t))
    {
      if (const frame_slot *slot = r.m_layout.find (t))
	*node = slot_reference (*slot, r.m_base);
    }
  else if (r.constant_offset (t, &offset))
    *node = r.address_at (TREE_TYPE (t), offset);
  else if ((TREE_CODE (t) == MEM_REF || TREE_CODE (t) == TARGET_MEM_REF)
	   && r.constant_offset (TREE_OPERAND (t, 0), &offset))
    {
      tree old = TREE_OPERAND (t, 1);
      TREE_OPERAND (t, 0) = unshare_expr (r.m_base);
      TREE_OPERAND (t, 1) = build_int_cst (TREE_TYPE (old),
					   int_cst_value (old) + offset);
    }
  else if (TREE_CODE (t) == ADDR_EXPR)
    {
      walk_tree (&TREE_OPERAND (t, 0), visit, self, NULL);
      recompute_tree_invariant_for_addr_expr (t);
    }
  else
    *descend = !TYPE_P (t);
  return NULL_TREE;
}

tree
relocator::rewrite (tree operand)
{
  if (!has_slot_p (operand, m_layout))
    return operand;
  operand = unshare_expr (operand);
  walk_tree (&operand, visit, this, NULL);
  return operand;
}

/* Rewrite the operands of STMT with R.  */

void
rewrite_statement (gimple *stmt, relocator &r)
{
  for (unsigned i = 0; i < gimple_num_ops (stmt); i++)
    if (tree operand = gimple_op (stmt, i))
      gimple_set_op (stmt, i, r.rewrite (operand));

  /* An address may have become a name.  */
  if (gimple_assign_single_p (stmt))
    gimple_assign_set_rhs_code (stmt, TREE_CODE (gimple_assign_rhs1 (stmt)));
  update_stmt (stmt);

  /* An access beyond its variable could fault, but not within the record.  */
  maybe_clean_eh_stmt (stmt);
}

/* Points-to sets name the old variables, so let each pointer that may point
   to one of LAYOUT in FUN point anywhere.  */

void
forget_points_to (function *fun, const frame_layout &layout)
{
  auto_bitmap moved;
  for (const frame_slot &slot : layout.slots ())
    bitmap_set_bit (moved, DECL_PT_UID (slot.decl));

  unsigned i;
  tree name;
  FOR_EACH_SSA_NAME (i, name, fun)
    if (POINTER_TYPE_P (TREE_TYPE (name)) && SSA_NAME_PTR_INFO (name))
      {
	pt_solution &set = SSA_NAME_PTR_INFO (name)->pt;
	if (set.escaped || set.ipa_escaped
	    || (set.vars && bitmap_intersect_p (set.vars, moved)))
	  pt_solution_reset (&set);
      }
  pt_solution_reset (&fun->gimple_df->escaped);
}

} // anonymous namespace

tree
slot_reference (const frame_slot &slot, tree base)
{
  tree type = TREE_TYPE (slot.decl);
  tree ref = build2 (MEM_REF, type, unshare_expr (base),
		     build_int_cst (build_pointer_type (type), slot.offset));
  TREE_THIS_VOLATILE (ref) = TREE_THIS_VOLATILE (slot.decl);
  TREE_SIDE_EFFECTS (ref) = TREE_SIDE_EFFECTS (slot.decl);
  return ref;
}

bool
mentions_slot_p (gimple *stmt, const frame_layout &layout)
{
  if (gphi *phi = dyn_cast<gphi *> (stmt))
    {
      for (unsigned i = 0; i < gimple_phi_num_args (phi); i++)
	if (has_slot_p (gimple_phi_arg_def (phi, i), layout))
	  return true;
      return false;
    }
  for (unsigned i = 0; i < gimple_num_ops (stmt); i++)
    if (has_slot_p (gimple_op (stmt, i), layout))
      return true;
  return false;
}

void
relocate_variables (function *fun, const frame_layout &layout, tree base,
		    emitter &entry)
{
  relocator r (layout, base, entry);
  bool fixed = TREE_CODE (base) == ADDR_EXPR;
  basic_block bb;
  FOR_EACH_BB_FN (bb, fun)
    {
      for (gphi_iterator i = gsi_start_phis (bb); !gsi_end_p (i); gsi_next (&i))
	for (unsigned n = 0; n < gimple_phi_num_args (i.phi ()); n++)
	  if (has_slot_p (gimple_phi_arg_def (i.phi (), n), layout))
	    SET_PHI_ARG_DEF (i.phi (), n,
			     r.rewrite (gimple_phi_arg_def (i.phi (), n)));

      for (gimple_stmt_iterator i = gsi_start_bb (bb); !gsi_end_p (i);)
	{
	  gimple *stmt = gsi_stmt (i);
	  gsi_next (&i);
	  if (!mentions_slot_p (stmt, layout))
	    continue;
	  if (gimple_clobber_p (stmt)
	      || (is_gimple_debug (stmt)
		  && (!gimple_debug_bind_p (stmt)
		      || layout.find (gimple_debug_bind_get_var (stmt)))))
	    remove_statement (stmt);
	  else if (is_gimple_debug (stmt) && !fixed)
	    {
	      gimple_debug_bind_reset_value (stmt);
	      update_stmt (stmt);
	    }
	  else
	    rewrite_statement (stmt, r);
	}
    }
  forget_points_to (fun, layout);
}
