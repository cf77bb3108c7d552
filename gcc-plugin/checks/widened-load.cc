/* Find the program's own part of a load that GCC has widened.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "x86_64/target.h"
#include "checks/widened-load.h"

namespace {

/* A set of the bytes in a value.  */
typedef uint64_t byte_set;
const unsigned byte_set_size = 64;

/* Return the set of the COUNT bytes from FIRST on.  */

byte_set
byte_run (unsigned first, unsigned count)
{
  return (count < byte_set_size ? ((byte_set) 1 << count) - 1 : -1) << first;
}

byte_set used_bytes (tree vector, unsigned depth);

/* Return the bytes of VECTOR that matter to the permutation STMT, whose
   result is followed for DEPTH more statements.  */

byte_set
permuted_bytes (gassign *stmt, tree vector, unsigned depth)
{
  tree selector = gimple_assign_rhs3 (stmt);
  byte_set wanted = used_bytes (gimple_assign_lhs (stmt), depth), used = 0;
  unsigned lane = int_size_in_bytes (TREE_TYPE (TREE_TYPE (vector)));
  unsigned lanes = int_size_in_bytes (TREE_TYPE (vector)) / lane;
  for (unsigned i = 0; i < fixed_value (VECTOR_CST_NELTS (selector)); i++)
    {
      unsigned from = TREE_INT_CST_LOW (vector_cst_elt (selector, i));
      if ((wanted & byte_run (i * lane, lane))
	  && gimple_op (stmt, 1 + from / lanes % 2) == vector)
	used |= byte_run (from % lanes * lane, lane);
    }
  return used;
}

/* Return the bytes of the SSA name VECTOR that matter, as far as DEPTH
   statements show.  */

byte_set
used_bytes (tree vector, unsigned depth)
{
  if (TREE_CODE (vector) != SSA_NAME || depth == 0)
    return -1;

  byte_set used = 0;
  imm_use_iterator iterator;
  use_operand_p use;
  FOR_EACH_IMM_USE_FAST (use, iterator, vector)
    {
      if (is_gimple_debug (USE_STMT (use)))
	continue;
      gassign *stmt = dyn_cast<gassign *> (USE_STMT (use));
      tree_code code = stmt ? gimple_assign_rhs_code (stmt) : ERROR_MARK;
      if (code == VEC_PERM_EXPR && VECTOR_TYPE_P (TREE_TYPE (vector))
	  && TREE_CODE (gimple_assign_rhs3 (stmt)) == VECTOR_CST)
	used |= permuted_bytes (stmt, vector, depth - 1);
      else if (code == BIT_FIELD_REF)
	{
	  tree ref = gimple_assign_rhs1 (stmt);
	  used |= byte_run (fixed_value (bit_field_offset (ref)) / BITS_PER_UNIT,
			    CEIL (fixed_value (bit_field_size (ref)),
				  BITS_PER_UNIT));
	}
      else if (code == SSA_NAME || code == VIEW_CONVERT_EXPR)
	used |= used_bytes (gimple_assign_lhs (stmt), depth - 1);
      else
	return -1;
    }
  return used;
}

/* Return true if the vectorizer made the SSA name NAME.  */

bool
vectorized_p (tree name)
{
  tree id = SSA_NAME_IDENTIFIER (name);
  return (VECTOR_TYPE_P (TREE_TYPE (name)) && id
	  && startswith (IDENTIFIER_POINTER (id), "vect_"));
}

/* If the SSA name NAME is only masked, perhaps after a comparison by XOR,
   return the offset of the first byte that the mask keeps, or else -1.  */

int
first_masked_byte (tree name)
{
  use_operand_p use;
  gimple *stmt;
  if (!single_imm_use (name, &use, &stmt) || !is_gimple_assign (stmt))
    return -1;
  tree_code code = gimple_assign_rhs_code (stmt);
  if (code == BIT_XOR_EXPR)
    return first_masked_byte (gimple_assign_lhs (stmt));
  if (code != BIT_AND_EXPR
      || TREE_CODE (gimple_assign_rhs2 (stmt)) != INTEGER_CST
      || integer_zerop (gimple_assign_rhs2 (stmt)))
    return -1;
  return first_nonzero_byte (gimple_assign_rhs2 (stmt));
}

} // anonymous namespace

void
narrow_load (memory_access &access, tree name)
{
  /* The vectorizer loads the unused elements after a group too, if they
     cannot be on another page.  */
  if (vectorized_p (name) && access.size <= byte_set_size)
    {
      byte_set used = used_bytes (name, 8) & byte_run (0, access.size);
      if (used)
	{
	  access.offset += ctz_hwi (used);
	  access.size = floor_log2 (used) + 1 - ctz_hwi (used);
	}
    }

  /* Comparisons of neighbouring fields become one, although the outcome of
     the first may show that the second does not exist.  */
  else if ((TREE_CODE (access.ref) == BIT_FIELD_REF
	    || (TREE_CODE (access.ref) == VIEW_CONVERT_EXPR
		&& first_masked_byte (name) >= 0))
	   && AGGREGATE_TYPE_P (TREE_TYPE (TREE_OPERAND (access.ref, 0))))
    {
      access.offset += MAX (first_masked_byte (name), 0);
      access.size = 1;
    }
}
