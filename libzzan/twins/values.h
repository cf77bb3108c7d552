/* What becomes of the values that are used, in each role.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_TWINS_VALUES_H
#define ZZAN_TWINS_VALUES_H

#include "twins/state.h"

/* Return DIGEST with WORD added to it.  */

static inline uint64_t
zzan_mix (uint64_t digest, uint64_t word)
{
  digest = (digest ^ word) * 0x9e3779b97f4a7c15;
  return digest ^ digest >> 32;
}

/* Return a digest of the values in the window, and close that.  */
uint64_t zzan_take_digest (void);

/* Return a digest of the COUNT words at START.  */
uint64_t zzan_digest_words (const void *start, size_t count);

#endif /* ZZAN_TWINS_VALUES_H */
