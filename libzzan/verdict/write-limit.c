/* Find how far a library call may write.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "verdict/write-limit.h"

#include "base/kernel.h"
#include "base/token.h"
#include "globals/globals.h"
#include "globals/init-order.h"
#include "globals/tls.h"
#include "poison/poison.h"
#include "poison/stash.h"
#include "process/options.h"
#include "process/start.h"
#include "stack/record.h"
#include "verdict/frames.h"
#include "verdict/growth.h"
#include "verdict/verdict.h"

/* How far a token is sought on a stack, or in a pool.  */
#define MAX_SEARCH (8 * MIB)

/* The result of a longer scan of the stack is kept for the next call.  */
#define REMEMBERED_SCAN KIB

/* Move LIMIT in to the token at WORD, if that is nearer.  */

static void
limit_at_token (struct zzan_write_limit *limit, uintptr_t word)
{
  uintptr_t start = (uintptr_t) limit->start;
  struct zzan_hit hit = zzan_make_hit (start, word, zzan_word_precision);
  if (hit.address - start < limit->room)
    {
      limit->room = hit.address - start;
      limit->word = word;
      limit->token = hit.token;
    }
}

/* Move LIMIT in to the first token within about REACH bytes, and return
   that token's address, or 0.  The page of KNOWN can be read.  */

static uintptr_t
limit_by_scan (struct zzan_write_limit *limit, size_t reach, uintptr_t known)
{
  uintptr_t start = (uintptr_t) limit->start;
  uintptr_t end = (align_up (start + min_size (limit->room, reach), REZZAN_WORD)
		   + REZZAN_WORD);
  uintptr_t word = align_down (start, REZZAN_WORD);
  while (word < end && zzan_readable_near_p (word, known))
    {
      uintptr_t stop = min_size (end, align_up (word + 1, ZZAN_SAFE_READ));
      word = zzan_find_token (word, stop);
      if (word < stop)
	{
	  limit_at_token (limit, word);
	  return word;
	}
    }
  return 0;
}

/* Move LIMIT, which is on a stack, in to the end of its variable.  */

static void
limit_on_stack (struct zzan_write_limit *limit)
{
  /* Code that appends to a buffer asks again and again.  */
  static ZZAN_THREAD_LOCAL struct
  {
    uintptr_t start, word;
    uint64_t token;
  } last;

  uintptr_t start = (uintptr_t) limit->start, sp = zzan_stack_pointer ();
  bool live = start > sp && zzan_on_own_stack_p (start);
  if (!live)
    {
      limit_by_scan (limit, MAX_SEARCH, sp);
      return;
    }

  uintptr_t word = zzan_redzone_after_local (start);
  if (!word && start >= last.start && start < last.word
      && *(zzan_word *) last.word == last.token)
    word = last.word;
  if (word)
    limit_at_token (limit, word);
  else if ((word = limit_by_scan (limit, min_size (zzan_self->stack.high
						   - start, MAX_SEARCH), start))
	   && word - start > REMEMBERED_SCAN)
    {
      last.start = start;
      last.word = word;
      last.token = *(zzan_word *) word;
    }
}

struct zzan_write_limit
zzan_find_write_limit (const void *pointer, size_t most)
{
  struct zzan_write_limit limit = { pointer, most, 0, 0 };
  uintptr_t start = (uintptr_t) pointer, word;
  const struct zzan_checked_module *checked;
  struct zzan_range tls;
  size_t room;
  bool plain;
  if (most == 0 || UNLIKELY (!zzan_started))
    return limit;
  if (UNLIKELY (zzan_poison_exists))
    zzan_prepare_write (start, most);

  if (zzan_on_own_stack_p (start))
    limit_on_stack (&limit);
  else if (zzan_block_room (start, zzan_word_precision, &room, &plain))
    {
      limit.room = min_size (room, most);
      if (!plain)
	limit_by_scan (&limit, MAX_SEARCH, 0);
    }
  else if (zzan_poison_exists || zzan_stashed_near_p (start)
	   || zzan_globals_withheld_p () || zzan_on_current_stack_p (start))
    limit_by_scan (&limit, MAX_SEARCH, 0);
  else if ((checked = zzan_find_checked_module (start)))
    {
      if ((word = zzan_redzone_after_large (checked, start)))
	limit_at_token (&limit, word);
      else
	limit_by_scan (&limit, ZZAN_LARGE_GLOBAL, start);
    }
  else if (zzan_may_hold_frames_p (start))
    limit_by_scan (&limit, MAX_SEARCH, 0);
  else if (zzan_find_tls (start, &tls))
    limit_by_scan (&limit, tls.high - start, start);
  return limit;
}

bool
zzan_judge_write (const struct zzan_write_limit *limit, size_t size,
		  struct zzan_fault *fault)
{
  uintptr_t start = (uintptr_t) limit->start, address = start + limit->room;
  if (!limit->token)
    return zzan_judge_heap (address, fault);
  struct zzan_hit hit = { address, limit->word, limit->token, start + size };
  if (zzan_confirm (&hit, fault) && !zzan_excuse_growth (fault, ZZAN_WRITE))
    return true;

  /* That token was no limit, but the end of its block is one.  */
  size_t room;
  bool plain;
  return (zzan_block_room (start, zzan_word_precision, &room, &plain)
	  && room < size && zzan_judge_heap (start + room, fault));
}
