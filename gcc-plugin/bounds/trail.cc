/* Follow an address back through the arithmetic that made it.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "bounds/accessors.h"
#include "bounds/marks.h"
#include "bounds/passes.h"
#include "bounds/trail.h"

namespace {

/* These keep the time to compile linear: the longest trail, and the most
   statements that are searched for a difference of pointers, and for a store.  */
const unsigned max_steps = 256;
const unsigned max_terms = 32;
const unsigned max_stores = 8;

/* To check the way from a pointer to each of its members would cost more than
   all other checks together.  So only those from this offset on have that.  */
const HOST_WIDE_INT far_member = 1024;

/* Return true if STMT calls a function that returns null, or a pointer into the string
   or array that is its first argument.  */

bool
finds_place_p (gimple *stmt)
{
  for (built_in_function code : { BUILT_IN_MEMCHR, BUILT_IN_MEMPCPY, BUILT_IN_STPCPY,
				  BUILT_IN_STPNCPY, BUILT_IN_STRCAT, BUILT_IN_STRCHR,
				  BUILT_IN_STRCPY, BUILT_IN_STRPBRK, BUILT_IN_STRRCHR,
				  BUILT_IN_STRSTR })
    if (gimple_call_builtin_p (stmt, code))
      return true;
  return false;
}

/* Return true if the function makes the pointer END from START on every path.  */

bool
made_from_p (tree end, tree start)
{
  std::vector<tree> pointers (1, end);
  auto add = [&] (tree pointer)
    {
      if (std::find (pointers.begin (), pointers.end (), pointer) == pointers.end ())
	pointers.push_back (pointer);
    };
  start = original_value (start);
  for (size_t i = 0; i < pointers.size (); i++)
    {
      tree pointer = original_value (pointers[i]);
      if (operand_equal_p (pointer, start))
	continue;
      if (TREE_CODE (pointer) != SSA_NAME || i == max_terms)
	return false;
      gimple *def = SSA_NAME_DEF_STMT (pointer);
      if (gphi *phi = dyn_cast<gphi *> (def))
	for (unsigned n = 0; n < gimple_phi_num_args (phi); n++)
	  add (gimple_phi_arg_def (phi, n));
      else if (finds_place_p (def))
	add (gimple_call_arg (def, 0));
      else if (is_gimple_assign (def)
	       && gimple_assign_rhs_code (def) == POINTER_PLUS_EXPR)
	add (gimple_assign_rhs1 (def));
      else
	return false;
    }
  return pointers.size () <= max_terms;
}

/* Return true if OFFSET has a pointer, or a difference of two, as a term.  To add
   that may be meant to lead to another object.  But a difference is only an index if
   it is within one object, or is multiplied by more than it was divided by.  */

bool
relocation_p (tree offset)
{
  /* Each term, and the constant that it is multiplied by.  */
  std::vector<std::pair<tree, double>> terms = { { offset, 1 } };
  for (size_t i = 0; i < terms.size () && i < max_terms; i++)
    {
      tree term = terms[i].first;
      double scale = terms[i].second;
      if (POINTER_TYPE_P (TREE_TYPE (term)) && scale < 2)
	return true;
      if (TREE_CODE (term) != SSA_NAME || POINTER_TYPE_P (TREE_TYPE (term)))
	continue;
      gimple *def = SSA_NAME_DEF_STMT (term);
      if (gphi *phi = dyn_cast<gphi *> (def))
	for (unsigned n = 0; n < gimple_phi_num_args (phi); n++)
	  terms.emplace_back (gimple_phi_arg_def (phi, n), scale);
      if (!is_gimple_assign (def))
	continue;

      tree first = gimple_assign_rhs1 (def), second = gimple_assign_rhs2 (def);
      double factor = (second && TREE_CODE (second) == INTEGER_CST
		       ? absu_hwi (TREE_INT_CST_LOW (second)) : 0);
      switch (gimple_assign_rhs_code (def))
	{
	case PLUS_EXPR:
	case MINUS_EXPR:
	  terms.emplace_back (second, scale);
	  gcc_fallthrough ();
	CASE_CONVERT:
	case SSA_NAME:
	case NEGATE_EXPR:
	  terms.emplace_back (first, scale);
	  break;
	case MULT_EXPR:
	  terms.emplace_back (first, scale * factor);
	  break;
	case EXACT_DIV_EXPR:
	case TRUNC_DIV_EXPR:
	  terms.emplace_back (first, factor ? scale / factor : 0);
	  break;
	case BIT_AND_EXPR:
	  /* This is what GCC makes of `p + bytes / sizeof *p'.  */
	  if (TREE_CODE (second) == INTEGER_CST && tree_int_cst_sign_bit (second))
	    terms.emplace_back (first, scale);
	  break;
	case RSHIFT_EXPR:
	  if (tree_fits_uhwi_p (second) && tree_to_uhwi (second) < HOST_BITS_PER_INT)
	    terms.emplace_back (first, scale / (1u << tree_to_uhwi (second)));
	  break;
	case POINTER_DIFF_EXPR:
	  if (!made_from_p (first, second))
	    terms.emplace_back (first, scale);
	  break;
	default:
	  break;
	}
    }
  return false;
}

/* If LOAD reads a pointer that the same block has just stored, as in `s->next += n;
   return *s->next;', return the statement that did.  Otherwise return null.  */

gimple *
store_before (gimple *load)
{
  tree ref = gimple_assign_rhs1 (load), state = gimple_vuse (load);
  for (unsigned i = 0; state && i < max_stores && !TREE_THIS_VOLATILE (ref); i++)
    {
      gimple *store = SSA_NAME_DEF_STMT (state);
      if (gimple_bb (store) != gimple_bb (load) || !is_gimple_assign (store))
	break;
      if (operand_equal_p (gimple_assign_lhs (store), ref))
	return is_gimple_val (gimple_assign_rhs1 (store)) ? store : NULL;
      if (stmt_may_clobber_ref_p (store, ref, false))
	break;
      state = gimple_vuse (store);
    }
  return NULL;
}

/* Return how many bytes the component REF lies into its first operand.  */

tree
component_offset (tree ref)
{
  auto size = [] (tree value) { return fold_convert (sizetype, value); };
  auto bytes = [] (tree bits)
    { return size_int (tree_to_uhwi (bits) / BITS_PER_UNIT); };
  switch (TREE_CODE (ref))
    {
    case ARRAY_REF:
    case ARRAY_RANGE_REF:
      return size_binop (MULT_EXPR,
			 size_binop (MINUS_EXPR, size (TREE_OPERAND (ref, 1)),
				     size (array_ref_low_bound (ref))),
			 array_ref_element_size (ref));
    case COMPONENT_REF:
      return size_binop (PLUS_EXPR, component_ref_field_offset (ref),
			 bytes (DECL_FIELD_BIT_OFFSET (TREE_OPERAND (ref, 1))));
    case BIT_FIELD_REF:
      return bytes (TREE_OPERAND (ref, 2));
    case IMAGPART_EXPR:
      return TYPE_SIZE_UNIT (TREE_TYPE (ref));
    default:
      return size_zero_node;
    }
}

/* Return true if STMT uses a name that occurs on an abnormal edge.  The life of
   such a name must not grow.  */

bool
uses_abnormal_name_p (gimple *stmt)
{
  tree name;
  ssa_op_iter i;
  FOR_EACH_SSA_TREE_OPERAND (name, stmt, i, SSA_OP_USE)
    if (SSA_NAME_OCCURS_IN_ABNORMAL_PHI (name))
      return true;
  return false;
}

/* Return the size of what POINTER points to, or 0.  */

HOST_WIDE_INT
pointee_size (tree pointer)
{
  return known_size (TREE_TYPE (TREE_TYPE (pointer)));
}

} // anonymous namespace

tree
distance_between (tree a, tree b)
{
  return size_binop (MINUS_EXPR, fold_convert (sizetype, a),
		     fold_convert (sizetype, b));
}

trail
trail::of_reference (tree ref)
{
  trail result;
  result.follow (result.enter_reference (ref));
  return result;
}

trail
trail::of_pointer (tree pointer)
{
  trail result;
  result.follow (pointer);
  return result;
}

const member_step *
trail::bounded_step () const
{
  for (const member_step &step : members)
    if (step.member.bounded_p ())
      return &step;
  return NULL;
}

const member_step &
trail::guarding_step () const
{
  return bounded_step () ? *bounded_step () : members[0];
}

bool
trail::near_root_p () const
{
  /* A variable's size is known, and so it costs nothing to be exact.  */
  HOST_WIDE_INT start, size;
  if (root && tree_fits_shwi_p (root_offset) && place_in_variable (root, &start, &size)
      && tree_to_shwi (root_offset) - REZZAN_MIN_REDZONE >= size - start)
    return false;
  return (TREE_CODE (root_offset) == INTEGER_CST
	  && (short_step_p (signed_offset (root_offset))
	      || (!indexed && wi::to_widest (root_offset) < far_member)));
}

/* Go back by OFFSET, which may come BY_INDEX.  */

void
trail::advance (tree offset, bool by_index)
{
  merge_offset = size_binop (PLUS_EXPR, merge_offset, offset);
  if (!relocated)
    indexed |= by_index && !integer_zerop (offset);
}

/* Make POINTER, which has been reached, the root unless there is one.  */

void
trail::set_root (tree pointer)
{
  if (relocated)
    return;
  root = pointer;
  root_offset = merge_offset;

  /* A variable cannot be the element 0 of another.  */
  stride = TREE_CODE (pointer) == ADDR_EXPR ? 0 : view;
}

/* Add a step for REF, which has been reached, if it selects a member array and
   the address is still meant to be in that.  */

void
trail::pass_member (tree ref)
{
  member_array member;
  if (!find_member_array (ref, &member) || view > member.largest_view
      || (m_retreat > 1 && member_offset_p (member, m_retreat)))
    return;
  members.push_back ({ member, merge_offset, inner_offset, relocated });
  if (member.bounded_p ())
    {
      if (!relocated && member.extent > REZZAN_MIN_REDZONE)
	inner_offset = size_binop (PLUS_EXPR, inner_offset, merge_offset);
      merge_offset = size_zero_node;
      indexed &= relocated;
    }
}

/* Go back through the components of REF.  Return the pointer that they are
   reached by, or null if the trail has ended.  */

tree
trail::enter_reference (tree ref)
{
  tree base = get_base_address (ref);
  if (!base || !ADDR_SPACE_GENERIC_P (TYPE_ADDR_SPACE (TREE_TYPE (base)))
      || !(TREE_CODE (base) == MEM_REF || TREE_CODE (base) == STRING_CST
	   || (SSA_VAR_P (base) && DECL_P (base)
	       && !(VAR_P (base) && DECL_HARD_REGISTER (base)))))
    return NULL_TREE;

  for (; handled_component_p (ref); ref = TREE_OPERAND (ref, 0))
    {
      pass_member (ref);
      advance (component_offset (ref), TREE_CODE (ref) == ARRAY_REF);
    }
  m_retreat = 0;
  if (TREE_CODE (ref) != MEM_REF)
    {
      set_root (build_fold_addr_expr (ref));
      return NULL_TREE;
    }
  view = std::max (view, known_size (TREE_TYPE (ref)));
  advance (fold_convert (sizetype, TREE_OPERAND (ref, 1)), true);
  return TREE_OPERAND (ref, 0);
}

/* Go back through the definition of the pointer NAME.  Return the pointer that it
   is made from, or null if there is none.  */

tree
trail::enter_definition (tree name)
{
  gimple *def = SSA_NAME_DEF_STMT (name);
  tree from = NULL_TREE, offset = size_zero_node;
  if (gimple_assign_load_p (def))
    {
      def = store_before (def);
      from = def ? gimple_assign_rhs1 (def) : NULL_TREE;
    }
  else if (is_gimple_assign (def))
    {
      tree_code code = gimple_assign_rhs_code (def);
      if (code == POINTER_PLUS_EXPR)
	offset = gimple_assign_rhs2 (def);
      else if (code != SSA_NAME && code != ADDR_EXPR && !CONVERT_EXPR_CODE_P (code))
	return NULL_TREE;
      from = gimple_assign_rhs1 (def);
    }
  else if (finds_place_p (def)
	   || (is_gimple_call (def) && std_array_function_p (gimple_call_fndecl (def))
	       && gimple_call_num_args (def) > 0))
    from = gimple_call_arg (def, 0);
  else
    from = accessed_array (def);

  if (!from || !POINTER_TYPE_P (TREE_TYPE (from)) || uses_abnormal_name_p (def))
    return NULL_TREE;

  if (finds_place_p (def))
    {
      /* The library's wrapper has checked the way there.  */
      offset = distance_between (name, from);
      set_root (name);
      relocated = true;
    }
  else if (is_gimple_call (def))
    {
      tree index = gimple_call_arg (def, gimple_call_num_args (def) - 1);
      offset = (std_array_function_p (gimple_call_fndecl (def))
		&& INTEGRAL_TYPE_P (TREE_TYPE (index))
		? size_binop (MULT_EXPR, fold_convert (sizetype, index),
			      size_int (pointee_size (name)))
		: distance_between (name, from));
    }
  else if (relocation_p (offset))
    {
      set_root (name);
      relocated = true;
    }
  else if (!integer_zerop (offset))
    m_retreat = (TREE_CODE (offset) == INTEGER_CST && pointee_size (name) <= 1
		 ? -int_cst_value (offset) : 0);
  advance (fold_convert (sizetype, offset), true);
  return from;
}

/* Go back from POINTER, which may be null, to the end.  */

void
trail::follow (tree pointer)
{
  for (unsigned steps = 0; pointer; steps++)
    if (TREE_CODE (pointer) == ADDR_EXPR)
      pointer = enter_reference (TREE_OPERAND (pointer, 0));
    else if (TREE_CODE (pointer) != SSA_NAME || !POINTER_TYPE_P (TREE_TYPE (pointer))
	     || !ADDR_SPACE_GENERIC_P (TYPE_ADDR_SPACE
				       (TREE_TYPE (TREE_TYPE (pointer)))))
      return;
    else
      {
	view = std::max (view, pointee_size (pointer));
	tree from = steps < max_steps ? enter_definition (pointer) : NULL_TREE;
	if (!from)
	  {
	    set_root (pointer);
	    merge = dyn_cast<gphi *> (SSA_NAME_DEF_STMT (pointer));
	  }
	pointer = from;
      }
}
