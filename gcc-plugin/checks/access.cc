/* The ranges of memory that statements touch.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "x86_64/target.h"
#include "checks/access.h"
#include "checks/builtin-access.h"
#include "checks/widened-load.h"

namespace {

/* Add the expression TERM, which may be null, to ACCESS's index.  */

void
add_to_index (memory_access &access, tree term)
{
  if (!term)
    return;
  term = fold_convert (sizetype, term);
  access.index = access.index ? size_binop (PLUS_EXPR, access.index, term) : term;
}

/* Add OFFSET bytes to the address of ACCESS.  A huge offset goes into the
   index, where sums may wrap.  */

void
add_to_offset (memory_access &access, HOST_WIDE_INT offset)
{
  if (IN_RANGE (offset, INT_MIN, INT_MAX))
    access.offset += offset;
  else
    add_to_index (access, size_int (offset));
}

/* Make POINTER the base of ACCESS, without any constant offset.  */

void
set_base (memory_access &access, tree pointer)
{
  access.base = pointer;
  poly_int64 offset;
  if (TREE_CODE (pointer) == ADDR_EXPR)
    if (tree object = get_addr_base_and_unit_offset (TREE_OPERAND (pointer, 0),
						     &offset))
      {
	access.base = build_fold_addr_expr (object);
	add_to_offset (access, fixed_value (offset));
      }
}

/* Set the address of ACCESS to that of INNER, the innermost part of its
   reference.  Return false if that is not in ordinary memory.  */

bool
locate (memory_access &access, tree inner)
{
  if (!ADDR_SPACE_GENERIC_P (TYPE_ADDR_SPACE (TREE_TYPE (inner))))
    return false;

  switch (TREE_CODE (inner))
    {
    case TARGET_MEM_REF:
      if (TMR_INDEX (inner) && TMR_STEP (inner))
	add_to_index (access,
		      size_binop (MULT_EXPR,
				  fold_convert (sizetype, TMR_INDEX (inner)),
				  fold_convert (sizetype, TMR_STEP (inner))));
      else
	add_to_index (access, TMR_INDEX (inner));
      add_to_index (access, TMR_INDEX2 (inner));
      /* Fall through.  */
    case MEM_REF:
      add_to_offset (access, fixed_value (mem_ref_offset (inner).force_shwi ()));
      set_base (access, TREE_OPERAND (inner, 0));
      break;

    case VAR_DECL:
    case PARM_DECL:
    case RESULT_DECL:
    case STRING_CST:
      access.base = build_fold_addr_expr (inner);
      break;

    default:
      return false;
    }

  tree object = access.object ();
  return !(object && VAR_P (object) && DECL_HARD_REGISTER (object));
}

/* Append to ACCESSES the operand REF of STMT, which is a WRITE or not, if
   it is in memory.  */

void
add_reference (gimple *stmt, tree ref, bool write,
	       std::vector<memory_access> &accesses)
{
  memory_access access = {};
  if (ref && TREE_CODE (ref) == WITH_SIZE_EXPR)
    {
      access.variable_size = TREE_OPERAND (ref, 1);
      ref = TREE_OPERAND (ref, 0);
    }
  if (!ref || !(REFERENCE_CLASS_P (ref) || DECL_P (ref)))
    return;

  poly_int64 bit_size, bit_position;
  machine_mode mode;
  int is_unsigned, reversed, is_volatile = 0;
  tree index, inner = get_inner_reference (ref, &bit_size, &bit_position, &index,
					   &mode, &is_unsigned, &reversed,
					   &is_volatile);
  HOST_WIDE_INT bits = fixed_value (bit_size);
  HOST_WIDE_INT position = fixed_value (bit_position);
  if (bits <= 0 && !access.variable_size)
    return;

  access.stmt = stmt;
  access.ref = ref;
  access.write = write;
  add_to_offset (access, position >> LOG2_BITS_PER_UNIT);
  access.size = CEIL ((position & (BITS_PER_UNIT - 1)) + bits, BITS_PER_UNIT);
  add_to_index (access, index);
  if (!locate (access, inner))
    return;

  /* An empty class is not copied, and may lie at its owner's end.  */
  if (is_empty_type (TREE_TYPE (ref)))
    return;

  unsigned align;
  unsigned HOST_WIDE_INT misalign;
  get_object_alignment_1 (ref, &align, &misalign);
  access.expected_align
    = least_bit_hwi ((misalign / BITS_PER_UNIT - access.offset)
		     | MAX (align / BITS_PER_UNIT, 1));

  tree lhs = is_gimple_assign (stmt) ? gimple_assign_lhs (stmt) : NULL_TREE;
  if (lhs && TREE_CODE (lhs) == SSA_NAME)
    add_load (access, lhs, accesses);
  else
    accesses.push_back (access);
}

} // anonymous namespace

memory_access
pointer_access (gimple *stmt, tree pointer, HOST_WIDE_INT size, unsigned align,
		bool write)
{
  memory_access access = {};
  access.stmt = stmt;
  access.size = size;
  access.write = write;
  set_base (access, pointer);
  access.expected_align = least_bit_hwi (access.offset | align);
  return access;
}

void
find_accesses (gimple *stmt, std::vector<memory_access> &accesses)
{
  if (gimple_assign_single_p (stmt) && !gimple_clobber_p (stmt))
    {
      add_reference (stmt, gimple_assign_rhs1 (stmt), false, accesses);
      add_reference (stmt, gimple_assign_lhs (stmt), true, accesses);
    }

  /* Nothing may precede a call that returns twice.  */
  gcall *call = dyn_cast<gcall *> (stmt);
  if (!call || (gimple_call_flags (call) & ECF_RETURNS_TWICE))
    return;
  for (unsigned i = 0; i < gimple_call_num_args (call); i++)
    add_reference (call, gimple_call_arg (call, i), false, accesses);
  add_reference (call, gimple_call_lhs (call), true, accesses);
  find_builtin_accesses (call, accesses);
}
