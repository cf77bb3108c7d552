/* Remember which mapped pages are the stacks of coroutines.

   A suspended coroutine has frames there, and nothing else leads a search to
   them.  A stack in a block or a variable is scanned as such.

   Nothing here takes a lock or calls malloc, so a signal handler may switch
   stacks.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_LEAKS_COROUTINES_H
#define ZZAN_LEAKS_COROUTINES_H

#include "base/compiler.h"

/* A coroutine is to run on STACK.  */
void zzan_add_coroutine_stack (struct zzan_range stack);

/* RANGE is about to be unmapped.  */
void zzan_remove_coroutine_stacks (struct zzan_range range);

/* Call VISIT with DATA for the stacks, whose pages may not all be readable.
   Return false if some could not be remembered.  */
bool zzan_visit_coroutine_stacks (void (*visit) (struct zzan_range, void *),
				  void *data);

#endif /* ZZAN_LEAKS_COROUTINES_H */
