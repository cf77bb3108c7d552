/* Follow pointers through the places where control merges.

   A pointer that a loop walks, or that a branch chooses, is the result of a PHI.
   Where a check needs its root or its member array, those get PHIs of their own
   beside that one.  The optimizers remove the many that merge equal values.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_BOUNDS_MERGES_H
#define REZZAN_BOUNDS_MERGES_H

#include "common/emit.h"
#include "bounds/trail.h"

/* A member array, as values that a mark can hold.  */

struct member_values
{
  tree start, extent, name;
};

/* What holds for any pointer that reaches a PHI.  */

struct merge_facts
{
  bool walks = false;		/* It may differ from its root.  */
  bool jumps = false;		/* Then it may have cleared a redzone.  */
  bool unbounded = false;	/* It may be in no bounded member.  */
  bool relocated = false;	/* As in a member_step.  */

  /* The least largest_view of its members, or 0 if it is in none.  */
  HOST_WIDE_INT largest_view = 0;
};

class merge_map
{
public:
  /* Note that BB has an access with the trail WAY.  */
  void note_access (const trail &way, basic_block bb);

  /* After all of those, find the facts for the PHIs of FUN.  */
  void solve (function *fun);

  /* Return the facts for PHI, which may be null, or null if there are none.  */
  const merge_facts *facts (gphi *phi) const;

  /* Return the root, or the member array, of the result of PHI, which has facts.
     Where it has no member, the values are those of all memory.  */
  tree root (gphi *phi);
  member_values member (gphi *phi);

  /* Give the PHIs that those have made their arguments.  */
  void finish ();

private:
  struct merge
  {
    std::vector<trail> arguments;
    merge_facts facts;
    gphi *root = NULL;
    gphi *member[3] = {};
  };

  bool update (gphi *phi);
  bool watched_p (const trail &way, edge e) const;
  const merge_facts *inherited_member (const trail &way) const;
  void finish_root (gphi *phi);
  void finish_member (gphi *phi);

  std::map<gphi *, merge> m_merges;
  std::map<gphi *, std::vector<basic_block>> m_accesses;
  std::vector<gphi *> m_open_roots, m_open_members;
};

/* Return the values for MEMBER, and add what computes them to OUT.  */
member_values values_of (const member_array &member, emitter &out);

/* Return ROOT, the end of a trail, as a value that a mark can hold.  */
tree root_value (tree root);

#endif /* REZZAN_BOUNDS_MERGES_H */
