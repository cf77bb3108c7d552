/* The stores that write and clear a frame's tokens.

   All the tokens of a frame have the same home, so one vector register
   holds them, and each differs from the rest in its low byte at most.
   The stores are volatile because GCC would otherwise find them dead.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "x86_64/instructions.h"
#include "x86_64/target.h"
#include "common/settings.h"
#include "stack/frame-tokens.h"

namespace {

/* Add to OUT the load of the key, and return it.  */

tree
load_key (emitter &out)
{
  return out.load (sizetype, out.pointer_from (build_key_address), 0);
}

/* Return true if SLOT is small enough to be poisoned by inline code.  */

bool
small_p (const frame_slot &slot)
{
  return slot.size <= 256;
}

/* Return where the tokens before SLOT start, given the slot PREVIOUS.  */

unsigned
left_redzone (const frame_slot &slot, const frame_slot *previous)
{
  return MAX (previous ? previous->end : sizeof (rezzan_frame_header),
	      slot.offset - REZZAN_LEFT_REDZONE);
}

} // anonymous namespace

frame_tokens::frame_tokens (const frame_layout &layout, tree base)
  : m_layout (layout), m_base (base),
    m_chunk_type (widest_store_type ()),
    m_word_precision (enabled_p (cfun->decl, SETTING_WORD))
{
}

/* Store WORD from START to END, by way of CHUNK, which repeats it.  */

void
frame_tokens::fill (emitter &out, unsigned start, unsigned end, tree word,
		    tree chunk) const
{
  unsigned width = int_size_in_bytes (m_chunk_type);
  while (start < end)
    if (start % width == 0 && start + min_fill_loop <= end && VECTOR_TYPE_P (m_chunk_type))
      {
	unsigned size = ROUND_DOWN (end - start, fill_loop_step);
	tree memory = memory_at (build_array_type_nelts (char_type_node, size), m_base, start);
	start += size;
	out.add (build_fill_loop (memory, out.value (fold_build_pointer_plus_hwi (m_base, start)),
				  chunk));
      }
    else
      {
	bool whole = start % width == 0 && start + width <= end;
	out.store (m_base, start, whole ? chunk : word);
	start += whole ? width : REZZAN_WORD;
      }
}

/* Store zeros from START to END.  */

void
frame_tokens::zero (emitter &out, unsigned start, unsigned end) const
{
  fill (out, start, end, size_zero_node, build_zero_cst (m_chunk_type));
}

/* Give the first token after SLOT its boundary and KIND, and the padding
   before that its TAGs.  */

void
frame_tokens::mark_end (emitter &out, const frame_slot &slot,
			rezzan_kind kind) const
{
  unsigned end = slot.offset + slot.size, word = ROUND_UP (end, REZZAN_WORD);
  unsigned boundary = m_word_precision ? 0 : end % REZZAN_WORD;
  out.store (m_base, word + low_byte_offset,
	     build_int_cst (unsigned_char_type_node,
			    rezzan_token (0, 0, kind, boundary)));
  if (boundary != 0 && kind == REZZAN_KIND_STACK)
    for (unsigned tag = end | 3; tag < word; tag += 4)
      out.store (m_base, tag,
		 build_int_cst (unsigned_char_type_node, REZZAN_TAG));
}

/* Call FUNCTION with the address and size of the variable in SLOT.  */

void
frame_tokens::call_for (emitter &out, runtime_function function,
			const frame_slot &slot) const
{
  out.call (function, { fold_build_pointer_plus_hwi (m_base, slot.offset),
			size_int (slot.size) });
}

void
frame_tokens::guard (emitter &out, tree descriptor) const
{
  tree home = size_binop (LSHIFT_EXPR, fold_convert (sizetype, m_base),
			  size_int (REZZAN_HOME_SHIFT));
  home = size_binop (BIT_AND_EXPR, home, size_int (REZZAN_HOME_MASK));
  tree token = size_binop (BIT_XOR_EXPR, load_key (out), home);
  token = out.value (size_binop (PLUS_EXPR, token,
				 size_int (rezzan_token (0, 0, REZZAN_KIND_STACK,
							 0))));
  tree chunk = token;
  if (VECTOR_TYPE_P (m_chunk_type))
    chunk = out.value (build_vector_from_val (m_chunk_type, token));

  tree described = fold_convert (sizetype, build_fold_addr_expr (descriptor));
  out.store (m_base, offsetof (rezzan_frame_header, sealed),
	     size_binop (BIT_XOR_EXPR, token, described));
  out.store (m_base, offsetof (rezzan_frame_header, activation),
	     out.activation ());

  const frame_slot *previous = NULL;
  for (const frame_slot &slot : m_layout.slots ())
    {
      fill (out, left_redzone (slot, previous), slot.offset, token, chunk);
      fill (out, slot.offset + ROUND_UP (slot.size, REZZAN_WORD), slot.end,
	    token, chunk);
      if (slot.size % REZZAN_WORD != 0 && !m_word_precision)
	mark_end (out, slot, REZZAN_KIND_STACK);
      previous = &slot;
    }
}

/* Where there is much to clear, clear the smallest variables too.  Their redzones
   then join in one range, for one loop.  */

void
frame_tokens::clear (emitter &out, const std::set<tree> &poisoned) const
{
  std::vector<std::pair<unsigned, unsigned>> ranges;
  unsigned slack = m_layout.slots ().size () > 2 ? fill_loop_step : 0;
  auto add = [&] (unsigned start, unsigned end)
    {
      if (!ranges.empty () && start <= ranges.back ().second + slack)
	ranges.back ().second = end;
      else
	ranges.push_back ({ start, end });
    };

  add (0, sizeof (rezzan_frame_header));
  const frame_slot *previous = NULL;
  for (const frame_slot &slot : m_layout.slots ())
    {
      unsigned tail = slot.offset + ROUND_DOWN (slot.size, REZZAN_FRAME_ALIGN);
      bool ended = poisoned.count (slot.decl);
      if (ended && !small_p (slot))
	call_for (out, RUNTIME_ENTER_SCOPE, slot);
      add (left_redzone (slot, previous), ended && small_p (slot) ? tail : slot.offset);
      add (tail, slot.end);
      previous = &slot;
    }
  for (const auto &range : ranges)
    zero (out, range.first, range.second);
}

void
frame_tokens::end_scope (emitter &out, const frame_slot &slot) const
{
  if (!small_p (slot))
    return call_for (out, RUNTIME_LEAVE_SCOPE, slot);

  /* Copying a token is cheaper than making one, or keeping one live.  */
  unsigned source = m_layout.slots ().front ().offset - REZZAN_FRAME_ALIGN;
  fill (out, slot.offset, slot.offset + ROUND_UP (slot.size, REZZAN_FRAME_ALIGN),
	NULL_TREE, out.load (m_chunk_type, m_base, source));
  mark_end (out, slot, REZZAN_KIND_SCOPE_ENDED);
}

void
frame_tokens::begin_scope (emitter &out, const frame_slot &slot,
			   bool may_have_begun) const
{
  if (may_have_begun || !small_p (slot))
    return call_for (out, RUNTIME_ENTER_SCOPE, slot);
  zero (out, slot.offset, slot.offset + ROUND_UP (slot.size, REZZAN_WORD));
  mark_end (out, slot, REZZAN_KIND_STACK);
}
