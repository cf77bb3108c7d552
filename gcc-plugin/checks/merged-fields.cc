/* Check the later fields of a comparison that GCC has merged.

   GCC turns `p->a == 1 && p->b == 2' into one load, although the outcome for
   one field may show that the next does not exist.  But if all the fields
   below some byte are as expected, then in whatever order the source compares
   them, it goes on to that byte or a later one.  So the first byte that
   differs must exist, or the last byte if none does.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "support/walk.h"
#include "x86_64/target.h"
#include "common/emit.h"
#include "checks/within-object.h"
#include "checks/merged-fields.h"

static_assert (low_byte_offset == 0, "bit 0 is taken to lie in byte 0");

namespace {

/* STMT tests whether the bits MASK of VALUE and EXPECTED are equal.  */

struct comparison
{
  gimple *stmt;
  tree value, expected;
  unsigned HOST_WIDE_INT mask;
};

/* Return the comparison that is the only use of NAME.  Its STMT is null if
   there is none.  */

comparison
find_comparison (tree name)
{
  unsigned HOST_WIDE_INT mask
    = zext_hwi (-1, TYPE_PRECISION (TREE_TYPE (name)));
  use_operand_p use;
  gimple *stmt;
  while (single_imm_use (name, &use, &stmt)
	 && (is_a<gcond *> (stmt) || is_gimple_assign (stmt)))
    {
      gcond *branch = dyn_cast<gcond *> (stmt);
      tree_code code = branch ? gimple_cond_code (branch) : gimple_assign_rhs_code (stmt);
      tree first = branch ? gimple_cond_lhs (branch) : gimple_assign_rhs1 (stmt);
      tree second = branch ? gimple_cond_rhs (branch) : gimple_assign_rhs2 (stmt);
      if (code == EQ_EXPR || code == NE_EXPR)
	return { stmt, name, first == name ? second : first, mask };
      if (code == BIT_AND_EXPR && TREE_CODE (second) == INTEGER_CST)
	mask &= TREE_INT_CST_LOW (second);
      else if (code != BIT_XOR_EXPR)
	break;
      name = gimple_assign_lhs (stmt);
    }
  return {};
}

/* Return true if LATER follows STMT in its block, with no change to memory in
   between.  */

bool
same_memory_p (gimple *stmt, gimple *later)
{
  for (gimple_stmt_iterator gsi = gsi_for_stmt (stmt);
       !gsi_end_p (gsi) && !gimple_vdef (gsi_stmt (gsi)); gsi_next (&gsi))
    if (gsi_stmt (gsi) == later)
      return true;
  return false;
}

/* Add a load of the byte that decides the comparison of the merged LOAD.
   Nothing uses its value, so only its check will remain.  */

void
load_deciding_byte (gimple *load)
{
  comparison test = find_comparison (gimple_assign_lhs (load));
  if (!test.stmt || test.mask == 0 || !same_memory_p (load, test.stmt))
    return;
  int first = ctz_hwi (test.mask) / BITS_PER_UNIT;
  int last = floor_log2 (test.mask) / BITS_PER_UNIT;
  std::vector<memory_access> accesses;
  find_accesses (load, accesses);
  if (first == last || accesses.size () != 1)
    return;

  /* The load's own access is that of its first byte.  */
  memory_access whole = accesses.front ();
  whole.offset -= MAX (first_masked_byte (gimple_assign_lhs (load)), 0);
  whole.size = last + 1;
  if (within_object_p (whole))
    return;

  emitter out (gimple_location (load));
  tree bits = size_binop (BIT_XOR_EXPR, fold_convert (sizetype, test.value),
			  fold_convert (sizetype, test.expected));
  bits = size_binop (BIT_AND_EXPR, bits, size_int (test.mask));
  bits = size_binop (BIT_IOR_EXPR, bits,
		     size_int (HOST_WIDE_INT_1U << floor_log2 (test.mask)));
  tree bit = out.call (builtin_decl_explicit (BUILT_IN_CTZL), { bits });
  tree offset = size_binop (TRUNC_DIV_EXPR, fold_convert (sizetype, bit),
			    size_int (BITS_PER_UNIT));
  tree address = fold_build_pointer_plus (whole.address (whole.offset), offset);
  tree byte = memory_at (char_type_node, out.value (address), 0);
  TREE_THIS_NOTRAP (byte) = 1;
  gassign *extra = gimple_build_assign (make_ssa_name (char_type_node), byte);
  gimple_set_vuse (extra, gimple_vuse (load));
  out.add (extra);
  if (whole.object ())
    mark_addressable (whole.object ());
  out.insert_before (test.stmt);
}

} // anonymous namespace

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

bool
merged_fields_p (tree ref, tree name)
{
  return ((TREE_CODE (ref) == BIT_FIELD_REF
	   || (TREE_CODE (ref) == VIEW_CONVERT_EXPR
	       && first_masked_byte (name) >= 0))
	  && AGGREGATE_TYPE_P (TREE_TYPE (TREE_OPERAND (ref, 0))));
}

void
load_deciding_bytes (function *fun)
{
  for (gimple *load : find_statements (fun, gimple_assign_load_p))
    {
      tree name = gimple_assign_lhs (load);
      if (TREE_CODE (name) == SSA_NAME && INTEGRAL_TYPE_P (TREE_TYPE (name))
	  && TYPE_PRECISION (TREE_TYPE (name)) <= TYPE_PRECISION (sizetype)
	  && merged_fields_p (gimple_assign_rhs1 (load), name))
	load_deciding_byte (load);
    }
}
