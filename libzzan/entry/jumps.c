/* Interpose the calls that abandon frames, or switch stacks.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "base/context.h"
#include "base/real.h"
#include "entry/forward.h"
#include "leaks/check.h"
#include "leaks/coroutines.h"
#include "process/threads.h"
#include "stack/erase.h"

extern void __longjmp_chk (jmp_buf, int) __attribute__ ((noreturn));

/* Record whether a switch from CALLER to the stack pointer TARGET leaves
   frames waiting on the thread's own stack.  RESUMABLE says that the call
   saves CALLER.  */

static inline void
record_switch (struct zzan_frame_registers caller, uintptr_t target,
	       bool resumable)
{
  bool staying = zzan_on_own_stack_p (target);
  if (zzan_on_own_stack_p (caller.sp) && (resumable || !staying))
    zzan_self->departure = caller;
  else if (staying && zzan_self->departure.sp)
    zzan_self->departure.sp = 0;
}

#define INTERPOSE_LONGJMP(name)				\
  ZZAN_INTERPOSE void					\
  name (jmp_buf env, int value)				\
  {							\
    uintptr_t target = zzan_jmp_buf_sp (env);		\
    record_switch (ZZAN_CALLER, target, false);		\
    zzan_erase_for_jump (target);			\
    REAL (name) (env, value);				\
    __builtin_unreachable ();				\
  }

INTERPOSE_LONGJMP (longjmp)
INTERPOSE_LONGJMP (_longjmp)
INTERPOSE_LONGJMP (siglongjmp)
INTERPOSE_LONGJMP (__longjmp_chk)

ZZAN_INTERPOSE int
setcontext (const ucontext_t *context)
{
  record_switch (ZZAN_CALLER, zzan_context_sp (context), false);
  zzan_erase_for_jump (zzan_context_sp (context));
  return REAL (setcontext) (context);
}

/* A switch up the thread's own stack leaves frames that cannot be resumed
   once anything has been called.  */

ZZAN_INTERPOSE int
swapcontext (ucontext_t *from, const ucontext_t *to)
{
  uintptr_t target = zzan_context_sp (to);
  record_switch (ZZAN_CALLER, target, true);
  if (zzan_on_own_stack_p (zzan_stack_pointer ())
      && zzan_on_own_stack_p (target) && !zzan_self->contexts_end)
    zzan_erase_for_jump (target);
  return REAL (swapcontext) (from, to);
}

/* Prepare the stack of the context that comes first in ARGUMENTS, and return
   the C library's `makecontext'.  */

static __attribute__ ((used)) void *
prepare_context (va_list arguments)
{
  const ucontext_t *context = va_arg (arguments, const ucontext_t *);
  uintptr_t low = (uintptr_t) context->uc_stack.ss_sp;
  uintptr_t high = low + context->uc_stack.ss_size;
  if (zzan_on_own_stack_p (low))
    zzan_self->contexts_end = max_size (zzan_self->contexts_end, high);
  else if (zzan_leaks_started)
    zzan_add_coroutine_stack ((struct zzan_range) { low, high });
  zzan_erase_used_frames (low, high);
  return REAL (makecontext);
}

ZZAN_FORWARDER (makecontext, prepare_context)
