/* Write and verify the memory of a block and its redzones.

   A program's sizes are all but random to a branch predictor, and a loop
   that it misjudges costs more than all the stores of a small block.  So
   small blocks get straight-line code, which may do some work twice.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_HEAP_GUARD_H
#define ZZAN_HEAP_GUARD_H

#include "base/real.h"
#include "base/token.h"
#include "heap/block.h"

typedef uint64_t zzan_pair
  __attribute__ ((vector_size (16), aligned (8), may_alias));

#define ZZAN_SMALL_BLOCK 128

/* Return the tokens for the two words at ADDRESS.  They are like MODEL,
   which is for home 0.  */

static inline zzan_pair
zzan_token_pair (uintptr_t address, uint64_t model)
{
  zzan_pair homes = (zzan_pair) { 0, REZZAN_WORD } + address;
  return ((homes << REZZAN_HOME_SHIFT) & REZZAN_HOME_MASK) ^ model;
}

/* Return the bits of padding in the word before a block's first token,
   given that the block ends at END.  */

static inline uint64_t
zzan_padding_mask (uintptr_t end)
{
  return ~(UINT64_MAX >> 8 * (-end % REZZAN_WORD));
}

/* Give the block at START, which lies among tokens, the contents that REQUEST
   asks for, its padding and its boundary.  */

static inline void
zzan_write_block (uintptr_t start, struct zzan_request request)
{
  size_t size = request.size, filled = request.filled;
  uint64_t fill = zzan_options.malloc_fill_byte * ZZAN_EACH_BYTE;
  if (size - 1 < ZZAN_SMALL_BLOCK && LIKELY (filled == size || !filled))
    {
      /* This goes on to the next multiple of ZZAN_ALIGN.  */
      zzan_pair pair = (zzan_pair) { 0, 0 } + (filled ? fill : 0);
      size_t last = align_down (size - 1, sizeof pair);
#pragma GCC unroll 8
      for (size_t i = 0; i < ZZAN_SMALL_BLOCK; i += sizeof pair)
	*(zzan_pair *) (start + min_size (i, last)) = pair;
    }
  else
    {
      if (filled)
	zzan_memset ((void *) start, fill, filled);
      if (filled < size)
	zzan_memset ((void *) (start + filled), 0, size - filled);
    }

  uintptr_t end = start + size, word = align_up (end, REZZAN_WORD);
  uint64_t padding = zzan_padding_mask (end);
  zzan_word *last = (zzan_word *) word - 1;
  if (LIKELY (size))
    *last = (*last & ~padding) | (ZZAN_ALL_TAGS & padding);
  *(zzan_pair *) word
    = (zzan_token_pair (word, zzan_token (0, REZZAN_KIND_HEAP, 0))
       | (zzan_pair) { end % REZZAN_WORD, 0 });
}

/* Likewise if the block has the fresh pages from LOW to HIGH to itself.  This
   writes all the tokens, but touches no page that is to hold only zeros.  */

static inline void
zzan_write_pages (uintptr_t low, uintptr_t high, uintptr_t start,
		  struct zzan_request request)
{
  zzan_fill (low, start, REZZAN_KIND_HEAP);
  zzan_memset ((void *) start, zzan_options.malloc_fill_byte, request.filled);
  zzan_guard_end (start + request.size, high, REZZAN_KIND_HEAP);
}

/* Fill the block of SIZE bytes at START, which was just freed, and perhaps
   the start of its redzone.  */

static inline void
zzan_fill_freed (uintptr_t start, size_t size)
{
  if (size > ZZAN_SMALL_BLOCK)
    {
      zzan_fill (start, start + align_up (size, 2 * sizeof (zzan_pair)),
		 REZZAN_KIND_FREED);
      return;
    }
  uint64_t model = zzan_token (0, REZZAN_KIND_FREED, 0);
  size_t last = align_down (size, sizeof (zzan_pair));
#pragma GCC unroll 4
  for (size_t i = 0; i < ZZAN_SMALL_BLOCK; i += 2 * sizeof (zzan_pair))
    {
      uintptr_t place = start + min_size (i, last);
      ((zzan_pair *) place)[0] = zzan_token_pair (place, model);
      ((zzan_pair *) place)[1] = zzan_token_pair (place + sizeof (zzan_pair),
						  model);
    }
}

/* Return the bits in which the ZZAN_MIN_GAP bytes at START differ from
   tokens, of whatever kind and boundary, in all but the low bytes.  */

static inline zzan_pair
zzan_gap_damage (uintptr_t start)
{
  const zzan_pair *pairs = (const zzan_pair *) start;
  return ((pairs[0] ^ zzan_token_pair (start, zzan_key))
	  | (pairs[1] ^ zzan_token_pair (start + sizeof *pairs, zzan_key)));
}

/* Return true if the padding and the right redzone of the live block of
   SIZE bytes at START are whole, and the nearest part of the left.  */

static inline __attribute__ ((always_inline)) bool
zzan_guards_whole_p (uintptr_t start, size_t size)
{
  uintptr_t end = start + size, word = align_up (end, REZZAN_WORD);
  zzan_pair loose = zzan_gap_damage (start - ZZAN_MIN_GAP);
  uintptr_t limit = word + zzan_redzone (size);
  for (uintptr_t gap = word; gap + ZZAN_MIN_GAP <= limit; gap += ZZAN_MIN_GAP)
    loose |= zzan_gap_damage (gap);

  uint64_t strict = (*(zzan_word *) word
		     ^ zzan_token (word, REZZAN_KIND_HEAP, end % REZZAN_WORD));
  if (!zzan_word_precision)
    strict |= ((*(zzan_word *) align_down (end, REZZAN_WORD) ^ ZZAN_ALL_TAGS)
	       & zzan_padding_mask (end));
  return !(strict | (loose[0] | loose[1]) >> 8);
}

#endif /* ZZAN_HEAP_GUARD_H */
