/* The fake stack, where frames stay poisoned after they return.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_STACK_FAKE_STACK_H
#define ZZAN_STACK_FAKE_STACK_H

#include "rezzan-abi.h"
#include "process/threads.h"

/* Return true if ADDRESS is in any thread's fake stack.  */
bool zzan_in_fake_stack_p (uintptr_t address);

struct zzan_fake_stack;

/* If ADDRESS is in a slot of STACK that is in use, set *SLOT to its bounds and
   return the frame's room on the real stack.  Otherwise return null.  */
void *zzan_find_fake_frame (const struct zzan_fake_stack *stack,
			    uintptr_t address, struct zzan_range *slot);

/* Return true if HEADER is that of a fake frame which has returned.  */

static inline bool
zzan_fake_frame_ended_p (const struct rezzan_frame_header *header)
{
  return header->activation == 0;
}

/* An exception is about to unwind the stack up to HIGH.  Free the slots of the
   frames that it leaves.  */
void zzan_free_fake_frames (uintptr_t high);

/* Call VISIT with DATA for each slot in use in the fake stack of THREAD, which
   is the caller or is suspended.  */
void zzan_visit_fake_frames (const struct zzan_thread *thread,
			     void (*visit) (struct zzan_range, void *),
			     void *data);

/* Give the calling thread its fake stack now, so that a fork server's children
   need not each map one.  */
void zzan_expect_fake_frames (void);

/* The calling thread is new.  If it has inherited a fake stack, make all
   of that available.  */
void zzan_reset_fake_stack (void);

#endif /* ZZAN_STACK_FAKE_STACK_H */
