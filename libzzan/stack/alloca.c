/* Guard `alloca' blocks and variable-length arrays.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "base/token.h"

#define HEADER_SIZE sizeof (struct rezzan_frame_header)

/* Write TOKEN to the words from START to END.  */

static inline void
set_words (uintptr_t start, uintptr_t end, uint64_t token)
{
  for (; start < end; start += REZZAN_WORD)
    *(volatile zzan_word *) start = token;
}

/* Return where the redzone stops after a block that ends at END.  */

static inline uintptr_t
redzone_end (uintptr_t end)
{
  return align_down (end + REZZAN_ALLOCA_RIGHT, REZZAN_WORD);
}

void
REZZAN_ABI_NAME (guard_alloca) (void *block, size_t size, uint64_t activation)
{
  if (size >= REZZAN_MAX_FRAME / 2)
    return;

  uintptr_t start = (uintptr_t) block, end = start + size;
  uintptr_t home = start - REZZAN_FIRST_OBJECT;
  uint64_t token = zzan_token (home, REZZAN_KIND_ALLOCA, 0);
  *(struct rezzan_frame_header *) home
    = (struct rezzan_frame_header) { size ^ token, activation };
  set_words (home + HEADER_SIZE, start, token);

  uintptr_t word = align_up (end, REZZAN_WORD);
  zzan_tag_padding (end);
  *(zzan_word *) word = token + size % REZZAN_WORD;
  set_words (word + REZZAN_WORD, redzone_end (end), token);
}

/* This reads only the gaps between the blocks, and not their pages.  */

void
REZZAN_ABI_NAME (release_stack) (void *low, void *high)
{
  uintptr_t limit = (uintptr_t) high;
  for (uintptr_t word = (uintptr_t) low + HEADER_SIZE;
       word < limit && (word = zzan_find_token (word, limit)) < limit;)
    {
      uintptr_t home = word - HEADER_SIZE;
      uint64_t token = zzan_token (home, REZZAN_KIND_ALLOCA, 0);
      size_t size = *(zzan_word *) home ^ token;
      uintptr_t start = home + REZZAN_FIRST_OBJECT, end = start + size;
      if (*(zzan_word *) word != token || size >= REZZAN_MAX_FRAME
	  || redzone_end (end) > limit)
	{
	  word += REZZAN_WORD;
	  continue;
	}
      set_words (home, start, 0);
      word = redzone_end (end);
      set_words (align_down (end, REZZAN_WORD), word, 0);
    }
}
