/* The marks that stand for checks of bounds while the optimizers run.

   Only the source says which object or member a pointer was meant for, and the
   optimizers soon forget that.  So each check is noted before they start, and
   becomes code after they end.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_BOUNDS_MARKS_H
#define REZZAN_BOUNDS_MARKS_H

#include "rezzan-abi.h"
#include "common/value-mark.h"

/* The operands of both kinds of mark.  */

class bounds_mark
{
public:
  explicit bounds_mark (gimple *stmt) : m_stmt (stmt) {}

  gimple *stmt () const { return m_stmt; }
  bool member_p () const { return value_mark_p (m_stmt, MEMBER_MARK); }

  /* The access is of SIZE bytes at BASE + OFFSET.  BASE is the start of a
     member, or else the pointer's root.  ACCESS has REZZAN_ACCESS_ bits.  */
  tree base () const { return operand (0); }
  tree offset () const { return operand (1); }
  tree size () const { return operand (2); }
  tree access () const { return operand (3); }

  /* Of a member: how many bytes it may use, and the words that name it.  */
  tree extent () const { return operand (4); }
  tree name () const { return operand (5); }

  /* Of a root: the size of what it points to.  */
  tree stride () const { return operand (4); }

private:
  tree operand (unsigned i) const { return gimple_call_arg (m_stmt, i); }

  gimple *m_stmt;
};

inline bool
bounds_mark_p (const gimple *stmt)
{
  return value_mark_p (stmt, JUMP_MARK) || value_mark_p (stmt, MEMBER_MARK);
}

/* Return true if a step of DISTANCE bytes from within an object cannot clear
   its redzone, so that the usual check sees any error.  */

inline bool
short_step_p (const widest_int &distance)
{
  return distance >= -REZZAN_MIN_REDZONE && distance <= REZZAN_MIN_REDZONE;
}

/* Return the value of OFFSET, a constant in sizetype, with its sign.  */

inline widest_int
signed_offset (tree offset)
{
  return widest_int::from (wi::to_wide (offset), SIGNED);
}

/* Return true if OFFSET, SIZE and EXTENT are constants, and that many bytes at that
   offset lie within that extent.  */

inline bool
fits_p (tree offset, tree size, tree extent)
{
  return (TREE_CODE (offset) == INTEGER_CST && TREE_CODE (size) == INTEGER_CST
	  && TREE_CODE (extent) == INTEGER_CST
	  && wi::to_widest (offset) + wi::to_widest (size) <= wi::to_widest (extent));
}

#endif /* REZZAN_BOUNDS_MARKS_H */
