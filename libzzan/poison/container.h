/* The spare capacity of containers.

   A container's storage ends at its END, and its elements at its MIDDLE.
   Nothing here takes a lock or calls malloc, so a signal handler may use all
   of it.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_POISON_CONTAINER_H
#define ZZAN_POISON_CONTAINER_H

#include "base/token.h"

/* Move the middle of the container that ends at END from OLD to NEW.  The
   bytes that become usable have the contents that they had before.  */
void zzan_resize_container (uintptr_t end, uintptr_t old, uintptr_t new);

/* Likewise for a std::vector, whose spare capacity has no contents.  */
void zzan_resize_vector (uintptr_t end, uintptr_t old, uintptr_t new);

/* Return how far from MIDDLE on those poison a container that ends at END.  */
uintptr_t zzan_container_reach (uintptr_t middle, uintptr_t end);

/* Return false if no container has poison from START to END, which is the end
   of a heap block.  This takes constant time.  */
bool zzan_may_have_spare_p (uintptr_t start, uintptr_t end);

/* Return true if TOKEN is a container's, for the word at WORD.  */

static inline bool
zzan_container_token_p (uint64_t token, uintptr_t word)
{
  return (zzan_token_for_p (token, word)
	  && zzan_token_kind (token) >= REZZAN_KIND_SPARE);
}

#endif /* ZZAN_POISON_CONTAINER_H */
