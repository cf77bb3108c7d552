/* The spare capacity of containers.

   It is guarded as the end of an object is: TAG in the rest of the middle's
   word, and then tokens.  The first has the boundary, and a kind of its own.
   A middle in the last word leaves no room for a token.  But if the storage
   ends where its object does, the redzone's first token is next, and we lower
   its boundary.

   There is no record besides, so a push costs two stores and `free' has nothing
   to undo.  Code that does not announce its changes may have written over any
   of this, so only the caller's arguments say which bytes are spare.  Those
   before the middle are never written, as other threads may be using them.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "poison/container.h"

#include "base/kernel.h"
#include "poison/poison.h"
#include "poison/stash.h"
#include "process/options.h"

/* Up to this size, it is quicker to overwrite words than to look at them.  */
#define SHORT_GROWTH 256

/* Return the first token of the redzone after the object that ends at END, or
   null if none ends there.  */

static zzan_word *
find_redzone (uintptr_t end)
{
  uintptr_t word = align_up (end, REZZAN_WORD);
  if (!zzan_readable_near_p (word, end - 1))
    return NULL;
  uint64_t token = *(zzan_word *) word;
  enum rezzan_kind kind = zzan_token_kind (token);
  return (zzan_token_like_p (token) && zzan_ends_by_p (token, end)
	  && (kind == REZZAN_KIND_HEAP || kind == REZZAN_KIND_GLOBAL
	      || kind == REZZAN_KIND_STACK || kind == REZZAN_KIND_ALLOCA)
	  ? (zzan_word *) word : NULL);
}

/* A move of the middle.  */

struct move
{
  uintptr_t end, old, new;
  uintptr_t old_word, new_word;	/* Those two, rounded up.  */
  uintptr_t limit;		/* The words before this may be poisoned.  */
  zzan_word *redzone;		/* Null if the move stays clear of it.  */
};

/* Describe the move from OLD to NEW in a container that ends at END.  */

static ALWAYS_INLINE struct move
plan_move (uintptr_t end, uintptr_t old, uintptr_t new)
{
  struct move move = {
    end, old, new, align_up (old, REZZAN_WORD), align_up (new, REZZAN_WORD),
    align_down (end, REZZAN_WORD), NULL
  };
  if (max_size (move.old_word, move.new_word) >= move.limit
      && (move.redzone = find_redzone (end)))
    move.limit = (uintptr_t) move.redzone;
  return move;
}

/* Return true if MOVE leaves a token to give the boundary of its middle.  */

static inline bool
bounded_p (const struct move *move)
{
  return move->new_word < move->limit || move->redzone;
}

/* Return the words after the first that MOVE is to poison.  Poison reaches
   ZZAN_MAX_POISON beyond the middle, and so moves on as that does.  */

static ALWAYS_INLINE struct zzan_range
further_words (const struct move *move)
{
  struct zzan_range words = {
    move->new_word + REZZAN_WORD,
    min_size (move->new_word + ZZAN_MAX_POISON, move->limit)
  };
  if (move->new > move->old)
    words.low = max_size (words.low, move->old_word + ZZAN_MAX_POISON);
  else
    words.high = min_size (words.high, move->old_word + REZZAN_WORD);
  return words;
}

/* Write the poison of MOVE, with a first token of KIND.  */

static ALWAYS_INLINE void
poison_spare (const struct move *move, enum rezzan_kind kind)
{
  if (!bounded_p (move))
    return;

  struct zzan_range words = further_words (move);
  if (words.high == words.low + REZZAN_WORD)
    *(zzan_word *) words.low = zzan_token (words.low, REZZAN_KIND_SPARE, 0);
  else if (words.low < words.high)
    zzan_fill (words.low, words.high, REZZAN_KIND_SPARE);

  bool room = move->new_word < move->limit;
  if (room)
    *(zzan_word *) move->new_word
      = zzan_token (move->new_word, kind, move->new % REZZAN_WORD);
  if (move->redzone)
    *move->redzone = ((*move->redzone & ~(uint64_t) REZZAN_BOUNDARY_MASK)
		      | (room ? move->end : move->new) % REZZAN_WORD);
  zzan_tag_padding (move->new);
}

/* Write VALUE over each token from START to END.  The rest is left alone, as
   it may be a great many pages that were never touched.  */

static void
replace_tokens (uintptr_t start, uintptr_t end, uint64_t value)
{
  while ((start = zzan_find_token (start, end)) < end)
    for (; start < end && zzan_token_like_p (*(zzan_word *) start);
	 start += REZZAN_WORD)
      *(zzan_word *) start = value;
}

void
zzan_resize_vector (uintptr_t end, uintptr_t old, uintptr_t new)
{
  struct move move = plan_move (end, old, new);
  if (new > old)
    {
      uint64_t fill = zzan_options.malloc_fill_byte * ZZAN_EACH_BYTE;
      for (uintptr_t byte = old; byte < min_size (new, move.old_word); byte++)
	*(uint8_t *) byte = fill;

      uintptr_t stop = min_size (move.new_word, move.limit);
      if (UNLIKELY (stop > move.old_word + SHORT_GROWTH))
	replace_tokens (move.old_word, stop, fill);
      else
	for (uintptr_t word = move.old_word; word < stop; word += REZZAN_WORD)
	  *(zzan_word *) word = fill;
    }
  poison_spare (&move, REZZAN_KIND_VECTOR_END);
}

/* Put back the bytes after the old middle of MOVE, in its word, if they
   were poisoned and nobody has written to them since.  */

static void
restore_padding (const struct move *move)
{
  if (move->old_word >= move->limit && !move->redzone)
    return;
  uint64_t token = *(zzan_word *) move->old_word;
  if (zzan_token_like_p (token)
      && zzan_token_boundary (token) == move->old % REZZAN_WORD)
    for (uintptr_t byte = move->old;
	 byte < min_size (move->old_word, move->end); byte++)
      if (*(uint8_t *) byte == REZZAN_TAG)
	zzan_unstash (byte, 1);
}

/* Likewise for the words that MOVE makes usable.  */

static void
restore_words (const struct move *move)
{
  uintptr_t stop = min_size (move->new_word, move->limit);
  for (uintptr_t word = move->old_word;
       word < stop && (word = zzan_find_token (word, stop)) < stop;)
    for (; word < stop && zzan_token_like_p (*(zzan_word *) word);
	 word += REZZAN_WORD)
      {
	/* A token survives a write to its first byte.  */
	uint64_t token = *(zzan_word *) word;
	uint64_t written = (word == move->old_word
			    ? zzan_token (word, REZZAN_KIND_CONTAINER_END,
					  move->old % REZZAN_WORD)
			    : zzan_token (word, REZZAN_KIND_SPARE, 0));
	if (word + 1 == move->new ? token == written
	    : zzan_container_token_p (token, word))
	  zzan_unstash (word, REZZAN_WORD);
      }
}

/* Keep aside those words from START to END that are not poisoned yet.
   Return false if out of memory.  */

static bool
stash_words (uintptr_t start, uintptr_t end)
{
  for (uintptr_t word = start; word < end; word += REZZAN_WORD)
    if (!zzan_container_token_p (*(zzan_word *) word, word)
	&& !zzan_stash (word, REZZAN_WORD))
      return false;
  return true;
}

void
zzan_resize_container (uintptr_t end, uintptr_t old, uintptr_t new)
{
  struct move move = plan_move (end, old, new);
  restore_padding (&move);
  restore_words (&move);

  struct zzan_range words = further_words (&move);
  if (bounded_p (&move) && zzan_stash (new, move.new_word - new)
      && stash_words (move.new_word,
		      min_size (move.new_word + REZZAN_WORD, move.limit))
      && stash_words (words.low, words.high))
    poison_spare (&move, REZZAN_KIND_CONTAINER_END);
}

uintptr_t
zzan_container_reach (uintptr_t middle, uintptr_t end)
{
  uintptr_t word = align_up (middle, REZZAN_WORD);
  if (word + ZZAN_MAX_POISON < end)
    return word + ZZAN_MAX_POISON;
  if (middle == end || find_redzone (end))
    return end;
  return word < align_down (end, REZZAN_WORD) ? align_down (end, REZZAN_WORD)
					      : middle;
}

bool
zzan_may_have_spare_p (uintptr_t start, uintptr_t end)
{
  if (end - start > ZZAN_MAX_POISON || zzan_stashed_near_p (start)
      || zzan_stashed_near_p (end - 1))
    return true;

  /* A vector's poison has TAG at the end of each word.  Unless it is further
     off than it reaches, it goes on to the last whole word, or the next.  */
  uintptr_t last = end - 1, whole = align_down (end, REZZAN_WORD) - 1;
  return (*(const uint8_t *) last == REZZAN_TAG
	  || *(const uint8_t *) max_size (start, whole) == REZZAN_TAG
	  || zzan_token_like_p (*(zzan_word *) align_down (last, REZZAN_WORD))
	  || zzan_token_like_p (*(zzan_word *) align_down (start, REZZAN_WORD)));
}
