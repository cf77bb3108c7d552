/* Remove the tokens of frames that died without running their exit code.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_STACK_ERASE_H
#define ZZAN_STACK_ERASE_H

#include "base/compiler.h"

/* Remove the tokens of the frames between LOW and HIGH, on one stack.  */
void zzan_erase_frames (uintptr_t low, uintptr_t high);

/* Likewise, where it is not known how deep the stack has been: go down
   from HIGH until a page that was never written, or LOW.  */
void zzan_erase_used_frames (uintptr_t low, uintptr_t high);

/* Remove the tokens of the frames that a jump from here to the stack
   pointer TARGET is about to abandon.  */
void zzan_erase_for_jump (uintptr_t target);

/* Remove the tokens of the frames below the caller's, if it runs on its
   thread's own stack.  */
void zzan_erase_below (void);

#endif /* ZZAN_STACK_ERASE_H */
