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

/* Blocks of up to the first size are written with no loop, and those of up to
   the second with no call.  */
#define ZZAN_TINY_BLOCK 64
#define ZZAN_SMALL_BLOCK 256

/* Return the homes of the two words at ADDRESS, shifted but not masked.  */

static inline zzan_pair
zzan_homes (uintptr_t address)
{
  return ((zzan_pair) { 0, REZZAN_WORD } + address) << REZZAN_HOME_SHIFT;
}

/* Return the tokens for the two words that lie OFFSET bytes after those with
   HOMES.  They are like MODEL, which is for home 0.  */

static inline zzan_pair
zzan_token_pair (zzan_pair homes, size_t offset, uint64_t model)
{
  return ((homes + (offset << REZZAN_HOME_SHIFT)) & REZZAN_HOME_MASK) ^ model;
}

/* Return the bits of padding in the word before a block's first token,
   given that the block ends at END.  */

static inline uint64_t
zzan_padding_mask (uintptr_t end)
{
  return ~(UINT64_MAX >> 8 * (-end % REZZAN_WORD));
}

/* Store WORD all over the SIZE bytes at START, which are from 1 to
   ZZAN_SMALL_BLOCK, and on to the next multiple of ZZAN_ALIGN.  */

static ALWAYS_INLINE void
zzan_set_small (uintptr_t start, size_t size, uint64_t word)
{
  zzan_pair pair = { word, word };
  zzan_pair *first = (zzan_pair *) start;
  zzan_pair *last = first + (size - 1) / sizeof pair;
  if (size <= ZZAN_TINY_BLOCK)
    {
      ptrdiff_t half = (size - 1) / (2 * sizeof pair);
      first[0] = first[half] = last[-half] = last[0] = pair;
      return;
    }
  for (; first < last - 3; first += 4)
    first[0] = first[1] = first[2] = first[3] = pair;
  last[-3] = last[-2] = last[-1] = last[0] = pair;
}

/* Give the block at START, which lies among tokens, the contents that REQUEST
   asks for, its padding and its boundary.  */

static ALWAYS_INLINE void
zzan_write_block (uintptr_t start, struct zzan_request request)
{
  size_t size = request.size, filled = request.filled;
  uint64_t fill = filled ? zzan_options.malloc_fill_byte * ZZAN_EACH_BYTE : 0;
  if (LIKELY (size - 1 < ZZAN_SMALL_BLOCK && (filled == size || !filled)))
    zzan_set_small (start, size, fill);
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
    = (zzan_token_pair (zzan_homes (word), 0,
			zzan_token (0, REZZAN_KIND_HEAP, 0))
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

/* Fill the ZZAN_MIN_GAP bytes at START with tokens like MODEL.  */

static ALWAYS_INLINE void
zzan_fill_gap (uintptr_t start, uint64_t model)
{
  zzan_pair *pairs = (zzan_pair *) start, homes = zzan_homes (start);
  pairs[0] = zzan_token_pair (homes, 0, model);
  pairs[1] = zzan_token_pair (homes, sizeof *pairs, model);
}

/* Fill the block of SIZE bytes at START, which was just freed, and perhaps
   the start of its redzone.  */

static ALWAYS_INLINE void
zzan_fill_freed (uintptr_t start, size_t size)
{
  if (size >= 2 * ZZAN_TINY_BLOCK)
    {
      zzan_fill (start, start + align_up (size, ZZAN_MIN_GAP),
		 REZZAN_KIND_FREED);
      return;
    }
  uint64_t model = zzan_token (0, REZZAN_KIND_FREED, 0);
  uintptr_t last = start + align_down (size, ZZAN_MIN_GAP);
  zzan_fill_gap (start, model);
  zzan_fill_gap (last, model);
  if (size >= ZZAN_TINY_BLOCK)
    {
      zzan_fill_gap (start + ZZAN_MIN_GAP, model);
      zzan_fill_gap (start + 2 * ZZAN_MIN_GAP, model);
    }
}

/* Return the bits in which the ZZAN_MIN_GAP bytes at START differ from
   tokens, of whatever kind and boundary, in all but the low bytes.  */

static ALWAYS_INLINE zzan_pair
zzan_gap_damage (uintptr_t start)
{
  const zzan_pair *pairs = (const zzan_pair *) start;
  zzan_pair homes = zzan_homes (start);
  return ((pairs[0] ^ zzan_token_pair (homes, 0, zzan_key))
	  | (pairs[1] ^ zzan_token_pair (homes, sizeof *pairs, zzan_key)));
}

/* Return true if the padding and the right redzone of the live block of
   SIZE bytes at START are whole, and the nearest part of the left.  */

static ALWAYS_INLINE bool
zzan_guards_whole_p (uintptr_t start, size_t size)
{
  uintptr_t end = start + size, word = align_up (end, REZZAN_WORD);
  zzan_pair loose = (zzan_gap_damage (start - ZZAN_MIN_GAP)
		     | zzan_gap_damage (word));
  if (size > ZZAN_MOST_NARROW || UNLIKELY (zzan_options.redzone > ZZAN_MIN_GAP))
    for (uintptr_t gap = word + ZZAN_MIN_GAP, limit = word + zzan_redzone (size);
	 gap < limit; gap += ZZAN_MIN_GAP)
      loose |= zzan_gap_damage (gap);

  uint64_t strict = (*(zzan_word *) word
		     ^ zzan_token (word, REZZAN_KIND_HEAP, end % REZZAN_WORD));
  if (!zzan_word_precision)
    strict |= ((*(zzan_word *) align_down (end, REZZAN_WORD) ^ ZZAN_ALL_TAGS)
	       & zzan_padding_mask (end));
  return !(strict | (loose[0] | loose[1]) >> 8);
}

#endif /* ZZAN_HEAP_GUARD_H */
