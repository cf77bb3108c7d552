/* The arithmetic of redzones, and the layout of a guarded frame.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_LAYOUT_H
#define REZZAN_LAYOUT_H

#include "rezzan-abi.h"

/* Where a variable lies in the record.  Its redzone runs up to END.  */

struct frame_slot
{
  tree decl;
  unsigned offset, size, end;
};

class frame_layout
{
public:
  /* Lay out as many of DECLS as fit.  */
  explicit frame_layout (std::vector<tree> decls);

  const std::vector<frame_slot> &slots () const { return m_slots; }
  unsigned size () const { return m_slots.back ().end; }
  unsigned align () const { return m_align; }

  /* Return the slot of DECL, or null.  */
  const frame_slot *find (tree decl) const;

  /* Return a new static variable that holds the record's descriptor.  */
  tree build_descriptor () const;

private:
  std::vector<frame_slot> m_slots;
  std::map<tree, size_t> m_indices;
  unsigned m_align = REZZAN_FRAME_ALIGN;
};

#endif /* REZZAN_LAYOUT_H */
