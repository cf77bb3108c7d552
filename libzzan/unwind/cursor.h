/* Step from frame to frame, without ever faulting.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_UNWIND_CURSOR_H
#define ZZAN_UNWIND_CURSOR_H

#include <ucontext.h>
#include "process/threads.h"
#include "unwind/cfi.h"

/* No stack that is printed or kept has more frames.  */
#define ZZAN_MAX_FRAMES 256

_Static_assert (ZZAN_REGISTERS < 32, "a mask has a bit for each");

/* The registers of one frame, in a walk from the innermost outwards.  */

struct zzan_cursor
{
  uintptr_t registers[ZZAN_REGISTERS + 1];	/* With the CFA.  */
  uint32_t known;		/* A bit for each that holds its value.  */
  uint16_t signals;		/* The signal frames passed.  */
  bool interrupted;		/* By a signal, rather than in a call.  */
  uintptr_t readable_low, readable_high;
};

/* Set *CURSOR to the calling function, which must not return while the
   cursor is in use.  */

static ALWAYS_INLINE void
zzan_cursor_here (struct zzan_cursor *cursor)
{
  cursor->signals = 0;
  cursor->interrupted = false;
  uintptr_t *r = cursor->registers;
  cursor->known = zzan_read_registers (r);
  cursor->readable_low = r[ZZAN_SP];
  cursor->readable_high = (zzan_on_own_stack_p (r[ZZAN_SP])
			   ? zzan_self->stack.high
			   : align_up (r[ZZAN_SP], ZZAN_SAFE_READ));
}

/* Set *CURSOR to the function that CONTEXT interrupted.  */
void zzan_cursor_at (struct zzan_cursor *cursor, const ucontext_t *context);

/* Set *CURSOR to the function that had FRAME as it made a call.  */
void zzan_cursor_from (struct zzan_cursor *cursor,
		       const struct zzan_frame_registers *frame);

/* Return an address within the instruction that CURSOR is at.  */

static inline uintptr_t
zzan_cursor_pc (const struct zzan_cursor *cursor)
{
  return cursor->registers[ZZAN_PC] - !cursor->interrupted;
}

/* Move CURSOR to its caller, or else return false.  Either way, set its
   ZZAN_CFA to that of the frame it was at, or to 0 if that is unknown.  */
bool zzan_step (struct zzan_cursor *cursor);

/* Move CURSOR out to the first frame that is not the runtime's, if it is
   not there.  Return false if there is none.  */
bool zzan_leave_runtime (struct zzan_cursor *cursor);

/* Put in PCS the program's frames from CURSOR outwards, and return their
   number.  */
size_t zzan_collect_frames (struct zzan_cursor *cursor,
			    uintptr_t pcs[ZZAN_MAX_FRAMES]);

struct zzan_call
{
  uintptr_t pc;			/* Where the function will resume.  */
  uintptr_t sp;			/* Its stack pointer there.  */
  bool interrupted;		/* By a signal, rather than in a call.  */
};

/* Call VISIT with DATA for each frame from the caller's outwards, the
   runtime's own included, until it returns false.  Where the stack is
   smashed or has no unwind information, the walk just ends.  */
void zzan_walk_stack (bool (*visit) (const struct zzan_call *, void *),
		      void *data);

#endif /* ZZAN_UNWIND_CURSOR_H */
