/* Verdicts on guarded frames and `alloca' blocks.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_VERDICT_FRAMES_H
#define ZZAN_VERDICT_FRAMES_H

#include "base/fault.h"
#include "process/threads.h"
#include "verdict/hit.h"

/* How large a stack other than a thread's own is taken to be.  */
#define ZZAN_MAX_OTHER_STACK ((size_t) 8 << 20)

/* Return true if ADDRESS may be in a live frame of the stack in use, which
   may be a context's or a signal's.  */

static inline bool
zzan_on_current_stack_p (uintptr_t address)
{
  uintptr_t sp = zzan_stack_pointer ();
  return (zzan_on_own_stack_p (sp) ? zzan_on_own_stack_p (address)
	  : address - sp < ZZAN_MAX_OTHER_STACK);
}

/* Return true if ADDRESS may be in a live frame, of any thread.  */
bool zzan_may_hold_frames_p (uintptr_t address);

/* As zzan_confirm, for a token that names a frame.  */
bool zzan_judge_frame (const struct zzan_hit *hit, struct zzan_fault *fault);

/* If ADDRESS is in a live guarded frame, describe the nearest variable in
   *OBJECT and return true.  */
bool zzan_find_local (uintptr_t address, struct zzan_object *object);

#endif /* ZZAN_VERDICT_FRAMES_H */
