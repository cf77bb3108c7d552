/* The arithmetic of redzones, and the layout of a guarded frame.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "support/declarations.h"
#include "stack/layout.h"

/* Return the size of the redzone after a local of SIZE bytes.  A larger
   array is indexed in larger steps.  */

static unsigned
redzone_after (unsigned size)
{
  return (size <= 128 ? REZZAN_MIN_REDZONE : size <= 512 ? 64
	  : size <= 4096 ? 128 : 256);
}

/* Append the bytes of OBJECT to BYTES.  */

template<typename T>
static void
append (std::string &bytes, const T &object)
{
  bytes.append (reinterpret_cast<const char *> (&object), sizeof object);
}

frame_layout::frame_layout (std::vector<tree> decls)
{
  /* The small ones go first, out of the way of an array's overflow.  */
  std::stable_sort (decls.begin (), decls.end (), [] (tree a, tree b)
    {
      return tree_int_cst_lt (DECL_SIZE_UNIT (a), DECL_SIZE_UNIT (b));
    });

  uint64_t offset = REZZAN_FIRST_OBJECT;
  for (tree decl : decls)
    {
      uint64_t size = tree_to_uhwi (DECL_SIZE_UNIT (decl));
      uint64_t align = MAX (DECL_ALIGN_UNIT (decl), REZZAN_FRAME_ALIGN);
      uint64_t start = ROUND_UP (offset, align);
      if (start + size >= REZZAN_MAX_FRAME / 2)
	{
	  warning_at (DECL_SOURCE_LOCATION (decl), 0,
		      "%qD gets no redzones, as its frame exceeds 64 MiB", decl);
	  continue;
	}

      /* A gap for alignment joins the redzone before it, unless it is
	 large.  */
      if (!m_slots.empty () && start - offset <= redzone_after (UINT_MAX))
	m_slots.back ().end = start;
      offset = ROUND_UP (start + size, REZZAN_FRAME_ALIGN) + redzone_after (size);
      m_align = MAX (m_align, align);
      m_indices[decl] = m_slots.size ();
      m_slots.push_back ({ decl, unsigned (start), unsigned (size),
			   unsigned (offset) });
    }
}

const frame_slot *
frame_layout::find (tree decl) const
{
  auto found = m_indices.find (decl);
  return found == m_indices.end () ? NULL : &m_slots[found->second];
}

tree
frame_layout::build_descriptor () const
{
  std::string bytes;
  append (bytes, rezzan_frame { REZZAN_FRAME_MAGIC, size (),
				uint32_t (m_slots.size ()) });
  for (const frame_slot &slot : m_slots)
    append (bytes, rezzan_variable { slot.offset, slot.size,
				     uint32_t (DECL_SOURCE_LINE (slot.decl)) });

  bytes.append (original_symbol_name (cfun->decl)) += '\0';
  for (const frame_slot &slot : m_slots)
    bytes.append (source_name (slot.decl)) += '\0';

  static unsigned count;
  char label[32];
  ASM_GENERATE_INTERNAL_LABEL (label, "Lrezzan_frame", count++);
  tree type = build_array_type_nelts (char_type_node, bytes.size ());
  tree decl = build_decl (UNKNOWN_LOCATION, VAR_DECL, get_identifier (label),
			  type);
  SET_DECL_ASSEMBLER_NAME (decl, DECL_NAME (decl));
  TREE_STATIC (decl) = TREE_READONLY (decl) = TREE_ADDRESSABLE (decl) = 1;
  DECL_ARTIFICIAL (decl) = DECL_IGNORED_P (decl) = DECL_USER_ALIGN (decl) = 1;
  SET_DECL_ALIGN (decl, alignof (rezzan_frame) * BITS_PER_UNIT);
  DECL_INITIAL (decl) = build_string (bytes.size (), bytes.data ());
  TREE_TYPE (DECL_INITIAL (decl)) = type;
  varpool_node::add (decl);
  return decl;
}
