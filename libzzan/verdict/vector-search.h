/* Find in memory the std::vector that owns a heap block.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_VERDICT_VECTOR_SEARCH_H
#define ZZAN_VERDICT_VECTOR_SEARCH_H

#include "base/fault.h"

/* Return the middle of the vector of FAULT if that has grown over the fault's
   address, and otherwise 0.  DEAD is the stack below the program's frames.  */
uintptr_t zzan_grown_middle (const struct zzan_fault *fault,
			     struct zzan_range dead);

/* Return true if the vector of FAULT has the middle that was announced, and is
   a variable on the stack between LOW and HIGH.  */
bool zzan_local_vector_p (const struct zzan_fault *fault, uintptr_t low,
			  uintptr_t high);

#endif /* ZZAN_VERDICT_VECTOR_SEARCH_H */
