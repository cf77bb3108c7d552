/* Verdicts on guarded frames and `alloca' blocks.

   A token on the stack may be the remains of a frame that died without
   running its exit code, or a spilled register.  So it is believed only
   if the header that it names is whole, the descriptor there puts a
   redzone at the address, and the frame is shown to be alive.  A stale token
   is left as it is, because a live byte may share its word.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "verdict/frames.h"
#include "base/kernel.h"
#include "base/token.h"
#include "stack/fake-stack.h"
#include "verdict/liveness.h"

/* How far zzan_find_local looks for a redzone.  */
#define MAX_SEARCH ((size_t) 1 << 20)

bool
zzan_may_hold_frames_p (uintptr_t address)
{
  return (zzan_on_current_stack_p (address) || zzan_in_fake_stack_p (address)
	  || zzan_find_thread (address));
}

/* Return true if the variable OBJECT, in the record at HOME, is out of
   scope, or was before the call that HIT is about.  */

static bool
scope_ended_p (const struct zzan_object *object, uintptr_t home,
	       const struct zzan_hit *hit)
{
  uintptr_t word = align_up (object->start + object->size, REZZAN_WORD);
  if (word < hit->written_end)
    return true;

  /* The rest of a dead frame may have been unmapped.  */
  uint64_t marker
    = zzan_readable_near_p (word, hit->word) ? *(zzan_word *) word : 0;
  return (zzan_token_for_p (marker, home)
	  && zzan_token_kind (marker) == REZZAN_KIND_SCOPE_ENDED);
}

bool
zzan_judge_frame (const struct zzan_hit *hit, struct zzan_fault *fault)
{
  struct zzan_frame_record record;
  uintptr_t address = hit->address;
  if (!zzan_read_frame_record (hit->token, hit->word, address, &record))
    return false;

  enum rezzan_kind kind = zzan_token_kind (hit->token);
  const struct zzan_object *object = &record.object;
  bool inside = address - object->start < object->size;
  if (kind == REZZAN_KIND_RETURNED)
    {
      if (!zzan_fake_frame_ended_p (record.header))
	return false;
      fault->error = ZZAN_USE_AFTER_RETURN;
    }
  else if (inside)
    {
      if (kind == REZZAN_KIND_ALLOCA
	  || !scope_ended_p (object, (uintptr_t) record.header, hit))
	return false;
      fault->error = ZZAN_USE_AFTER_SCOPE;
    }
  else if (kind == REZZAN_KIND_ALLOCA)
    fault->error = ZZAN_ALLOCA_OVERFLOW;
  else if (address < record.first)
    fault->error = ZZAN_STACK_UNDERFLOW;
  else
    fault->error = ZZAN_STACK_OVERFLOW;

  fault->address = address;
  fault->object = record.object;
  return zzan_frame_alive_p (&record, hit);
}

bool
zzan_find_local (uintptr_t address, struct zzan_object *object)
{
  if (!zzan_may_hold_frames_p (address))
    return false;

  /* The next token of a frame belongs to the one that holds ADDRESS, if
     any does.  */
  uintptr_t word = align_down (address, REZZAN_WORD);
  while (word - address + REZZAN_WORD < MAX_SEARCH && zzan_readable_p (word))
    {
      uintptr_t stop = align_up (word + 1, ZZAN_SAFE_READ);
      for (; (word = zzan_find_token (word, stop)) < stop; word += REZZAN_WORD)
	if (zzan_frame_token_p (*(zzan_word *) word))
	  {
	    struct zzan_hit hit = { address, word, *(zzan_word *) word, 0 };
	    struct zzan_frame_record record;
	    if (!zzan_read_frame_record (hit.token, word, address, &record)
		|| !zzan_frame_alive_p (&record, &hit))
	      return false;
	    *object = record.object;
	    return true;
	  }
    }
  return false;
}
