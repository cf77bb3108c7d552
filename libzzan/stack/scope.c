/* End and begin the scope of a variable that is too large for inline
   code, or where the compiler cannot tell whether it has ended.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "base/token.h"

/* What turns the first token after a variable into the mark of its end.  */
#define ENDED \
  ((REZZAN_KIND_SCOPE_ENDED - REZZAN_KIND_STACK) << REZZAN_KIND_SHIFT)

/* Return the first token after the SIZE bytes of VARIABLE if it is of KIND,
   and otherwise null.  */

static zzan_word *
marker_of (void *variable, size_t size, enum rezzan_kind kind)
{
  zzan_word *marker
    = (zzan_word *) align_up ((uintptr_t) variable + size, REZZAN_WORD);
  return (zzan_token_like_p (*marker) && zzan_token_kind (*marker) == kind
	  ? marker : NULL);
}

/* Write WORD over the part of VARIABLE, of SIZE bytes, that is poisoned.  */

static void
overwrite (void *variable, size_t size, uint64_t word)
{
  typedef uint64_t pair __attribute__ ((vector_size (16), may_alias));
  size_t words = align_up (min_size (size, REZZAN_SCOPE_POISON), 8) / 8;
#pragma GCC unroll 4
  for (size_t i = 0; i < words / 2; i++)
    ((pair *) variable)[i] = (pair) { word, word };
  ((zzan_word *) variable)[words - 1] = word;
}

void
REZZAN_ABI_NAME (leave_scope) (void *variable, size_t size)
{
  zzan_word *marker = marker_of (variable, size, REZZAN_KIND_STACK);
  if (!marker)
    return;
  overwrite (variable, size, *marker & ~(uint64_t) REZZAN_BOUNDARY_MASK);
  *marker += ENDED;
}

void
REZZAN_ABI_NAME (enter_scope) (void *variable, size_t size)
{
  zzan_word *marker = marker_of (variable, size, REZZAN_KIND_SCOPE_ENDED);
  if (!marker)
    return;
  *marker -= ENDED;
  overwrite (variable, size, 0);
  zzan_tag_padding ((uintptr_t) variable + size);
}
