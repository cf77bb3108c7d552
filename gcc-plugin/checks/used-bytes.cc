/* Find which bytes of a value the program goes on to use.

   This is a backward data-flow problem on the statements that the value flows
   into.  Each operation that moves, drops or combines lanes tells which bytes
   of an operand the wanted bytes of its result come from.  A scalar counts as
   a vector of one lane.  Any other statement uses all of its operands.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "x86_64/target.h"
#include "checks/used-bytes.h"

static_assert (low_byte_offset == 0, "bit 0 is taken to lie in byte 0");

namespace {

const byte_set all_bytes = -1;

/* A value that flows into more names than this counts as used.  */
const size_t max_names = 256;

/* How a type is divided into lanes.  */

struct lanes
{
  explicit lanes (tree type)
    : size (int_size_in_bytes (VECTOR_TYPE_P (type) ? TREE_TYPE (type) : type)),
      count (int_size_in_bytes (type) / size) {}

  /* Return the bytes of lane INDEX.  */
  byte_set whole (unsigned index) const { return byte_run (index * size, size); }

  /* Return those of SET in lane INDEX, counted from that lane's start.  */
  byte_set
  part (byte_set set, unsigned index) const
  {
    return (set & whole (index)) >> index * size;
  }

  unsigned size, count;
};

/* Return true if a byte_set can describe a value of TYPE.  The lanes of a
   mask may be single bits.  */

bool
divisible_p (tree type)
{
  return (IN_RANGE (int_size_in_bytes (type), 1, byte_set_size)
	  && (!VECTOR_BOOLEAN_TYPE_P (type) || VECTOR_MODE_P (TYPE_MODE (type))));
}

/* Return the bytes that hold those in WANTED of a value that starts at bit
   POSITION.  */

byte_set
bytes_at (byte_set wanted, unsigned position)
{
  wanted <<= position / BITS_PER_UNIT;
  return position % BITS_PER_UNIT ? wanted | wanted << 1 : wanted;
}

/* Return the bytes that are not zero in the constant MASK.  */

byte_set
nonzero_bytes (tree mask)
{
  unsigned char bytes[byte_set_size];
  int size = native_encode_expr (mask, bytes, sizeof bytes);
  byte_set nonzero = all_bytes;
  for (int i = 0; i < size; i++)
    if (bytes[i] == 0)
      nonzero &= ~byte_run (i, 1);
  return nonzero;
}

/* Return the bytes of NAME that give the bytes WANTED of CONSTRUCTOR.  */

byte_set
through_constructor (tree constructor, tree name, byte_set wanted)
{
  unsigned size = int_size_in_bytes (TREE_TYPE (name));
  byte_set used = 0;
  for (unsigned i = 0; i < CONSTRUCTOR_NELTS (constructor); i++)
    if (CONSTRUCTOR_ELT (constructor, i)->value == name)
      used |= wanted >> i * size;
  return used;
}

/* Likewise for the result of STMT, a BIT_INSERT_EXPR.  */

byte_set
through_insertion (gassign *stmt, tree name, byte_set wanted)
{
  tree inserted = gimple_assign_rhs2 (stmt);
  unsigned position = tree_to_uhwi (gimple_assign_rhs3 (stmt));
  if (!VECTOR_TYPE_P (TREE_TYPE (gimple_assign_lhs (stmt))))
    return all_bytes;
  unsigned first = position / BITS_PER_UNIT;
  byte_set replaced = byte_run (first, int_size_in_bytes (TREE_TYPE (inserted)));
  return ((name == inserted ? wanted >> first : 0)
	  | (name == gimple_assign_rhs1 (stmt) ? wanted & ~replaced : 0));
}

/* Likewise for a VEC_PERM_EXPR.  */

byte_set
through_permutation (gassign *stmt, tree name, byte_set wanted)
{
  tree selector = gimple_assign_rhs3 (stmt);
  if (TREE_CODE (selector) != VECTOR_CST)
    return all_bytes;

  lanes in (TREE_TYPE (name)), out (TREE_TYPE (gimple_assign_lhs (stmt)));
  byte_set used = 0;
  for (unsigned i = 0; i < out.count; i++)
    {
      unsigned from = TREE_INT_CST_LOW (vector_cst_elt (selector, i));
      if (gimple_op (stmt, 1 + from / in.count % 2) == name)
	used |= out.part (wanted, i) << from % in.count * in.size;
    }
  return used;
}

/* Return the bytes of a lane of an operand that give the bytes WANTED, which
   are some, of a lane that STMT computes from it.  */

byte_set
through_lane (gassign *stmt, byte_set wanted)
{
  tree first = gimple_assign_rhs1 (stmt), second = gimple_assign_rhs2 (stmt);
  tree from = TREE_TYPE (first), to = TREE_TYPE (gimple_assign_lhs (stmt));
  if (!ANY_INTEGRAL_TYPE_P (from) || !ANY_INTEGRAL_TYPE_P (to))
    return all_bytes;

  /* A byte beyond the operand's lane may be a copy of its sign.  */
  unsigned size = lanes (from).size;
  auto with_sign = [size] (byte_set bytes)
    { return bytes & ~byte_run (0, size) ? bytes | byte_run (size - 1, 1) : bytes; };

  switch (gimple_assign_rhs_code (stmt))
    {
    CASE_CONVERT:
    case VEC_PACK_TRUNC_EXPR:
      return with_sign (wanted);

    case RSHIFT_EXPR:
      if (!tree_fits_uhwi_p (second)
	  || tree_to_uhwi (second) >= size * BITS_PER_UNIT)
	return all_bytes;
      return with_sign (bytes_at (wanted, tree_to_uhwi (second)));

    default:
      return all_bytes;
    }
}

/* Return the bytes of NAME that give the bytes WANTED of the result of STMT,
   whose lane FIRST + I comes from lane START + I * STEP of NAME.  */

byte_set
through_lanes (gassign *stmt, tree name, byte_set wanted, unsigned first = 0,
	       unsigned start = 0, unsigned step = 1)
{
  lanes in (TREE_TYPE (name)), out (TREE_TYPE (gimple_assign_lhs (stmt)));
  byte_set used = 0;
  for (unsigned i = first, from = start; i < out.count && from < in.count;
       i++, from += step)
    if (byte_set part = out.part (wanted, i))
      used |= through_lane (stmt, part) << from * in.size & in.whole (from);
  return used;
}

/* Return the bytes of NAME that give the bytes WANTED of the result of STMT.  */

byte_set
through_assignment (gassign *stmt, tree name, byte_set wanted)
{
  tree first = gimple_assign_rhs1 (stmt), second = gimple_assign_rhs2 (stmt);
  unsigned count = lanes (TREE_TYPE (name)).count;
  tree_code code = gimple_assign_rhs_code (stmt);
  switch (code)
    {
    case SSA_NAME:
    case PAREN_EXPR:
    case VIEW_CONVERT_EXPR:
      return wanted;

    case BIT_FIELD_REF:
      return bytes_at (wanted, fixed_value (bit_field_offset (first)));

    case BIT_AND_EXPR:
      return CONSTANT_CLASS_P (second) ? wanted & nonzero_bytes (second) : wanted;

    case BIT_IOR_EXPR:
    case BIT_XOR_EXPR:
    case BIT_NOT_EXPR:
      return wanted;

    case CONSTRUCTOR:
      return through_constructor (first, name, wanted);

    case BIT_INSERT_EXPR:
      return through_insertion (stmt, name, wanted);

    case VEC_PERM_EXPR:
      return through_permutation (stmt, name, wanted);

    case VEC_UNPACK_LO_EXPR:
    case VEC_UNPACK_FLOAT_LO_EXPR:
    case VEC_UNPACK_FIX_TRUNC_LO_EXPR:
    case VEC_WIDEN_MULT_LO_EXPR:
      return through_lanes (stmt, name, wanted);

    case VEC_UNPACK_HI_EXPR:
    case VEC_UNPACK_FLOAT_HI_EXPR:
    case VEC_UNPACK_FIX_TRUNC_HI_EXPR:
    case VEC_WIDEN_MULT_HI_EXPR:
      return through_lanes (stmt, name, wanted, 0, count / 2);

    case VEC_WIDEN_MULT_EVEN_EXPR:
    case VEC_WIDEN_MULT_ODD_EXPR:
      return through_lanes (stmt, name, wanted, 0,
			    code == VEC_WIDEN_MULT_ODD_EXPR, 2);

    case VEC_PACK_TRUNC_EXPR:
    case VEC_PACK_SAT_EXPR:
    case VEC_PACK_FIX_TRUNC_EXPR:
    case VEC_PACK_FLOAT_EXPR:
      return ((name == first ? through_lanes (stmt, name, wanted) : 0)
	      | (name == second ? through_lanes (stmt, name, wanted, count) : 0));

    default:
      /* The rest work lane by lane, unless they change the lanes' number.  */
      if (!gimple_assign_single_p (stmt)
	  && count == lanes (TREE_TYPE (gimple_assign_lhs (stmt))).count)
	return through_lanes (stmt, name, wanted);
      return all_bytes;
    }
}

/* Return true if BB is reached whenever NAME has been defined.  */

bool
follows_p (basic_block bb, tree name)
{
  return (dom_info_available_p (CDI_POST_DOMINATORS)
	  && dominated_by_p (CDI_POST_DOMINATORS,
			     gimple_bb (SSA_NAME_DEF_STMT (name)), bb));
}

/* Likewise for STMT, which is not a PHI.  */

bool
sure_use_p (gimple *stmt, tree name)
{
  return (!is_a<gphi *> (stmt) && !is_gimple_debug (stmt)
	  && follows_p (gimple_bb (stmt), name));
}

/* Return true if USE is the argument of a PHI, on an edge that is sure to be taken
   once its name has been defined.  The two versions of a loop join in such PHIs.  */

bool
sure_argument_p (use_operand_p use)
{
  gphi *phi = dyn_cast<gphi *> (USE_STMT (use));
  if (!phi)
    return false;
  edge e = gimple_phi_arg_edge (phi, phi_arg_index_from_use (use));
  return ((single_succ_p (e->src) || e == single_exit (e->src->loop_father))
	  && follows_p (e->src, USE_FROM_PTR (use)));
}

/* Return true if NAME has a use for which sure_use_p holds.  */

bool
surely_used_p (tree name)
{
  imm_use_iterator iterator;
  use_operand_p use;
  FOR_EACH_IMM_USE_FAST (use, iterator, name)
    if (sure_use_p (USE_STMT (use), name))
      return true;
  return false;
}

class use_finder
{
public:
  use_finder (tree root, bool through_scalars)
    : m_root (root), m_through_scalars (through_scalars)
  {
    if (surely_used_p (root))
      m_sure_uses_only.insert (root);
  }

  byte_set solve ();

private:
  tree result_of (gimple *stmt, tree name) const;
  byte_set visit (tree name);

  tree m_root;				/* The name in question.  */
  bool m_through_scalars;
  std::set<tree> m_sure_uses_only;	/* Their other uses do not count.  */
  std::map<tree, byte_set> m_used;	/* What is known so far.  */
  std::set<tree> m_visited;		/* In this round.  */
  bool m_changed = false;
};

/* Return the SSA name that STMT computes from NAME, if its uses are to be
   followed, and otherwise null.  */

tree
use_finder::result_of (gimple *stmt, tree name) const
{
  tree result = (is_a<gphi *> (stmt) ? gimple_phi_result (stmt)
		 : is_gimple_assign (stmt) && !gimple_vuse (stmt)
		 ? gimple_assign_lhs (stmt) : NULL_TREE);
  if (!result || TREE_CODE (result) != SSA_NAME
      || !divisible_p (TREE_TYPE (name)) || !divisible_p (TREE_TYPE (result))
      || (m_used.size () >= max_names && !m_used.count (result)))
    return NULL_TREE;
  return (m_through_scalars || VECTOR_TYPE_P (TREE_TYPE (name))
	  || VECTOR_TYPE_P (TREE_TYPE (result)) ? result : NULL_TREE);
}

/* Return the bytes of NAME that are known to be used, after a look at its
   uses if this round has not had one.  */

byte_set
use_finder::visit (tree name)
{
  byte_set &used = m_used[name];
  if (!m_visited.insert (name).second)
    return used;

  byte_set before = used;
  byte_set whole = byte_run (0, int_size_in_bytes (TREE_TYPE (name)));
  imm_use_iterator iterator;
  use_operand_p use;
  FOR_EACH_IMM_USE_FAST (use, iterator, name)
    {
      gimple *stmt = USE_STMT (use);
      if (used == whole || is_gimple_debug (stmt))
	continue;
      tree result = result_of (stmt, name);
      if (m_sure_uses_only.count (name) && !sure_use_p (stmt, name))
	{
	  if (!result || !sure_argument_p (use))
	    continue;
	  m_sure_uses_only.insert (result);
	}
      byte_set wanted = result ? visit (result) : whole;
      if (wanted && result && is_gimple_assign (stmt))
	wanted = through_assignment (as_a<gassign *> (stmt), name, wanted);
      used |= wanted & whole;
    }
  m_changed |= used != before;
  return used;
}

/* Return the root's bytes that are used.  A cycle takes several rounds.  */

byte_set
use_finder::solve ()
{
  byte_set whole = byte_run (0, int_size_in_bytes (TREE_TYPE (m_root))), used;
  do
    {
      m_changed = false;
      m_visited.clear ();
      used = visit (m_root);
    }
  while (m_changed && used != whole);
  return used;
}

} // anonymous namespace

byte_set
used_bytes (tree name, bool through_scalars)
{
  return use_finder (name, through_scalars).solve ();
}
