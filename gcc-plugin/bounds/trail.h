/* Follow an address back through the arithmetic that made it.

   The trail ends at the address's root: the address of a variable, or a pointer
   that the function was given, has loaded, or has made from an integer.  On the
   way it passes the member arrays that the address was derived from.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_BOUNDS_TRAIL_H
#define REZZAN_BOUNDS_TRAIL_H

#include "bounds/members.h"

/* A member array on a trail.  */

struct member_step
{
  member_array member;

  /* How far from its start the address lies.  But if an earlier step is
     bounded, its own check vouches for that part, and this leads only to the
     start of that member.  The same goes for the other offsets of a trail.  */
  tree offset;

  /* What that leaves out, in members so long that it may clear a redzone.  */
  tree inner_offset;

  /* The address may have been moved to the same member of another object.  */
  bool relocated;
};

class trail
{
public:
  /* Return the trail of the address of REF, or of POINTER.  */
  static trail of_reference (tree ref);
  static trail of_pointer (tree pointer);

  /* The innermost comes first.  */
  std::vector<member_step> members;

  /* The root, which is null if the address is not in ordinary memory, and an
     expression in sizetype for the distance from there.  */
  tree root = NULL_TREE;
  tree root_offset = size_zero_node;
  tree inner_offset = size_zero_node;	/* As in a member_step.  */

  /* That distance is more than the offset of a member.  */
  bool indexed = false;

  /* The PHI that the trail ends at, or null, and the distance from its result.
     That is the root too, unless the address is RELOCATED.  */
  gphi *merge = NULL;
  tree merge_offset = size_zero_node;
  bool relocated = false;

  /* The size of the largest type that the address has pointed to, in all and up
     to the root.  */
  HOST_WIDE_INT view = 0, stride = 0;

  /* Return the first step that is bounded, or null.  */
  const member_step *bounded_step () const;

  /* Return that step, or else the first.  There must be one.  */
  const member_step &guarding_step () const;

  /* Return true if the redzones alone are left to guard the way from the
     root.  */
  bool near_root_p () const;

private:
  tree enter_reference (tree ref);
  tree enter_definition (tree name);
  void follow (tree pointer);
  void pass_member (tree ref);
  void advance (tree offset, bool by_index);
  void set_root (tree pointer);

  /* What the last step took off a pointer to bytes, as `container_of' does.  */
  HOST_WIDE_INT m_retreat = 0;
};

/* Return A - B, for two pointers, as an expression in sizetype.  */
tree distance_between (tree a, tree b);

#endif /* REZZAN_BOUNDS_TRAIL_H */
