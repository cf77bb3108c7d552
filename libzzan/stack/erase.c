/* Remove the tokens of frames that died without running their exit code.

   A token that this misses gives no false report (see verdict/frames.c),
   but each access to it costs a walk of the stack.  Only tokens are
   overwritten, so a frame that is wrongly thought dead loses its protection
   and nothing else.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "base/kernel.h"
#include "base/token.h"
#include "stack/erase.h"
#include "unwind/cursor.h"

/* Remove the token at WORD, and the equal ones that follow it before END, if
   its frame starts at LOW or above.  Any other belongs to a live frame, and is a
   copy that a callee saved of a register.  Return the word to look at next.  */

static uintptr_t
erase_run (uintptr_t word, uintptr_t end, uintptr_t low)
{
  uint64_t token = *(zzan_word *) word;
  uintptr_t home = zzan_token_home (token, word);
  if (!zzan_frame_token_p (token) || home < low)
    return word + REZZAN_WORD;

  /* If this is the first token after a header that is still whole, that
     holds the token's high bits too.  */
  struct rezzan_frame_header *header = (struct rezzan_frame_header *) home;
  if (word == (uintptr_t) (header + 1) && zzan_readable_near_p (home, word)
      && (header->sealed ^ token) >> ZZAN_ADDRESS_BITS == 0)
    header->sealed = 0;

  for (; word < end && *(zzan_word *) word == token; word += REZZAN_WORD)
    *(zzan_word *) word = 0;
  return word;
}

/* Likewise for each token from START to END.  */

static void
erase (uintptr_t start, uintptr_t end, uintptr_t low)
{
  end = align_down (end, REZZAN_WORD);
  for (uintptr_t word = align_up (start, REZZAN_WORD);
       (word = zzan_find_token (word, end)) < end;)
    do
      word = erase_run (word, end, low);
    while (word < end && zzan_token_like_p (*(zzan_word *) word));
}

void
zzan_erase_frames (uintptr_t low, uintptr_t high)
{
  if (low < high)
    erase (low, high, low);
}

/* Return true if the page at PAGE holds only zeros.  */

static bool
blank_p (uintptr_t page)
{
  for (size_t i = 0; i < ZZAN_SAFE_READ / REZZAN_WORD; i++)
    if (((zzan_word *) page)[i] != 0)
      return false;
  return true;
}

void
zzan_erase_used_frames (uintptr_t low, uintptr_t high)
{
  while (high > low)
    {
      uintptr_t start = max_size (low, align_down (high - 1, ZZAN_SAFE_READ));
      if (!zzan_readable_p (align_down (start, REZZAN_WORD))
	  || (high - start == ZZAN_SAFE_READ && blank_p (start)))
	return;
      erase (start, high, low);
      high = start;
    }
}

/* The stretches of stack that a jump would leave.  Each signal that is
   being handled may add one.  */

struct route
{
  uintptr_t target;
  bool arrived;
  size_t count;
  struct
  {
    uintptr_t low, high;
  } stretch[4];
};

/* A callback of zzan_walk_stack, which extends the route at DATA.  */

static bool
visit_call (const struct zzan_call *call, void *data)
{
  struct route *route = data;
  if (route->count == 0 || call->interrupted)
    {
      if (route->count == ARRAY_SIZE (route->stretch))
	return false;
      route->stretch[route->count].low = call->sp;
      route->stretch[route->count++].high = call->sp;
    }

  __auto_type last = &route->stretch[route->count - 1];
  route->arrived = last->high <= route->target && route->target <= call->sp;
  last->high = route->arrived ? route->target : call->sp;
  return !route->arrived;
}

void
zzan_erase_for_jump (uintptr_t target)
{
  uintptr_t sp = zzan_stack_pointer ();
  if (zzan_on_own_stack_p (sp) && zzan_on_own_stack_p (target)
      && !zzan_self->contexts_end)
    {
      zzan_erase_frames (sp, target);
      return;
    }

  /* If the target is not among our callers, this is a switch to another
     context, and no frame dies.  */
  struct route route = { .target = target };
  zzan_walk_stack (visit_call, &route);
  for (size_t i = 0; route.arrived && i < route.count; i++)
    {
      /* The signal may be for an overflow of the stack.  */
      uintptr_t low = i == 0 ? sp : route.stretch[i].low;
      while (i != 0 && low < route.stretch[i].high && !zzan_readable_p (low))
	low = align_up (low + 1, ZZAN_SAFE_READ);
      zzan_erase_frames (low, route.stretch[i].high);
    }
}

void
zzan_erase_below (void)
{
  uintptr_t sp = zzan_stack_pointer ();
  if (zzan_on_own_stack_p (sp) && !zzan_self->contexts_end)
    zzan_erase_used_frames (zzan_self->stack.low, sp);
}

void
REZZAN_ABI_NAME (landed) (void)
{
  zzan_erase_below ();
}
