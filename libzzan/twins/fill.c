/* The pattern that unset memory holds.

   Each byte is from 0x80 to 0xbf, and so from 0x40 to 0x7f when inverted.  It is
   never a terminator or TAG, and a word of them is no address.  The other bits
   vary from word to word, or the difference of two unset values would be 0 in
   both twins.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "twins/epoch.h"
#include "twins/inquest.h"
#include "twins/values.h"

#define FIXED_BITS 0x8080808080808080
#define VARYING_BITS 0x3f3f3f3f3f3f3f3f

/* What is added from one word to the next.  Each byte is odd.  */
#define STEP 0x1d2b35170f3b2913

/* Count a fill of SIZE bytes from SOURCE, with NAME; and return the mask that
   inverts it if this process is to.  */

static ALWAYS_INLINE uint64_t
count_fill (enum zzan_supply source, size_t size, const char *name)
{
  if (UNLIKELY (zzan_state.held)
      || (UNLIKELY (zzan_state.role == ZZAN_ALONE) && !zzan_consider_epoch ()))
    return 0;
  if (UNLIKELY (zzan_state.fills == zzan_state.stop_at))
    zzan_investigate (source, size, name);
  return -(uint64_t) (zzan_state.fills++ >= zzan_state.invert_from);
}

/* Return the word for SEED, with INVERSION.  */

static inline uint64_t
pattern (uint64_t seed, uint64_t inversion)
{
  return ((seed & VARYING_BITS) | FIXED_BITS) ^ inversion;
}

void
zzan_fill_pattern (void *start, size_t size, enum zzan_supply source,
		   const char *name)
{
  uint64_t inversion = count_fill (source, size, name);
  uint64_t seed = zzan_mix (0, zzan_state.fills);
  uint8_t *next = start;
  for (; size >= sizeof seed; size -= sizeof seed, next += sizeof seed)
    {
      *(zzan_any_word *) next = pattern (seed, inversion);
      seed += STEP;
    }
  for (uint64_t rest = pattern (seed, inversion); size; size--, rest >>= 8)
    *next++ = rest;
}

uint64_t
zzan_unset_word (const char *name)
{
  uint64_t inversion = count_fill (ZZAN_FROM_STACK, 0, name);
  return pattern (zzan_mix (0, zzan_state.fills), inversion);
}
