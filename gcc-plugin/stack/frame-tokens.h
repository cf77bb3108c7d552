/* The stores that write and clear a frame's tokens.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_FRAME_TOKENS_H
#define REZZAN_FRAME_TOKENS_H

#include "common/emit.h"
#include "stack/layout.h"

/* Each method adds to OUT the stores for the record at BASE.  */

class frame_tokens
{
public:
  frame_tokens (const frame_layout &layout, tree base);

  /* Write the header, which names DESCRIPTOR, and the redzones.  */
  void guard (emitter &out, tree descriptor) const;

  /* Clear those, and the variables in POISONED.  */
  void clear (emitter &out, const std::set<tree> &poisoned) const;

  /* Poison the variable in SLOT.  */
  void end_scope (emitter &out, const frame_slot &slot) const;

  /* Make it usable again.  A `switch' can begin a scope that MAY_HAVE_BEGUN,
     and then its value must survive.  */
  void begin_scope (emitter &out, const frame_slot &slot,
		    bool may_have_begun) const;

private:
  void fill (emitter &out, unsigned start, unsigned end, tree word,
	     tree chunk) const;
  void zero (emitter &out, unsigned start, unsigned end) const;
  void mark_end (emitter &out, const frame_slot &slot, rezzan_kind kind) const;
  void call_for (emitter &out, runtime_function function,
		 const frame_slot &slot) const;

  const frame_layout &m_layout;
  tree m_base;
  tree m_chunk_type;		/* The widest that we store.  */
  bool m_word_precision;
};

#endif /* REZZAN_FRAME_TOKENS_H */
