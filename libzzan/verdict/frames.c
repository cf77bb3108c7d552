/* Verdicts on guarded frames and `alloca' blocks.

   A token on the stack may be the remains of a frame that died without
   running its exit code, or a spilled register.  So it is believed only
   if the header that it names is whole, the descriptor there puts a
   redzone at the address, and the frame is still alive.  A stale token
   is left as it is, because a live byte may share its word.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "verdict/frames.h"
#include "base/kernel.h"
#include "base/token.h"
#include "stack/fake-stack.h"
#include "stack/record.h"
#include "unwind/cursor.h"

/* How far zzan_find_local looks for a redzone.  */
#define MAX_SEARCH ((size_t) 1 << 20)

/* Return true if HEADER was written by the function that is at HOLDER and
   will return to CALLER.  One indirect call can reach many functions.  */

static bool
same_activation_p (const struct rezzan_frame_header *header,
		   const struct zzan_call *holder, uintptr_t caller)
{
  uint64_t shifted = header->activation ^ caller;
  uintptr_t writer = holder->pc + (int32_t) ((shifted >> 32) - holder->pc);
  return ((uint32_t) shifted == 0
	  && zzan_same_function_p (writer, holder->pc - !holder->interrupted));
}

/* The search of the call stack for the frame that holds a header.  */

struct search
{
  const struct rezzan_frame_header *header;
  const struct zzan_hit *hit;
  struct zzan_call last;
  bool found, alive;
};

/* A callback of zzan_walk_stack, for the search at DATA.  */

static bool
visit_call (const struct zzan_call *call, void *data)
{
  struct search *search = data;
  uintptr_t home = (uintptr_t) search->header;
  struct zzan_call holder = search->last;
  bool passed = holder.sp <= home && home < call->sp;
  search->last = *call;

  /* Between a signal's stack and the interrupted one lies anything.  */
  if (!passed || (call->interrupted && !zzan_on_own_stack_p (home)))
    return true;

  /* The overflow in question may have reached the return address.  */
  uintptr_t slot = call->sp - ZZAN_RETURN_SLOT;
  bool smashed = (search->hit->address <= slot
		  && slot < search->hit->written_end);
  search->found = true;
  search->alive = (!call->interrupted
		   && (smashed
		       || same_activation_p (search->header, &holder, call->pc)));
  return false;
}

bool
zzan_may_hold_frames_p (uintptr_t address)
{
  return (zzan_on_current_stack_p (address) || zzan_in_fake_stack_p (address)
	  || zzan_find_thread (address));
}

/* Return true if the record at HEADER, on which HIT has fallen, is
   more than the remains of a dead frame.  */

static bool
alive_p (const struct rezzan_frame_header *header,
	 const struct zzan_hit *hit)
{
  uintptr_t home = (uintptr_t) header, sp = zzan_stack_pointer ();
  if (zzan_in_fake_stack_p (home))
    return true;

  struct search search = { header, hit, { .sp = sp }, false, false };
  zzan_walk_stack (visit_call, &search);
  if (search.found)
    return search.alive;

  /* The walk did not get there.  A thread's own stack is kept clean, but
     a suspended context may have been abandoned without our knowing.  */
  if (zzan_on_own_stack_p (home))
    return home > sp || !zzan_on_own_stack_p (sp);
  return zzan_find_thread (home);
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
  return alive_p (record.header, hit);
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
		|| !alive_p (record.header, &hit))
	      return false;
	    *object = record.object;
	    return true;
	  }
    }
  return false;
}
