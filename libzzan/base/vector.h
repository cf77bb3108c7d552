/* Compare the bytes of a short vector, for the searches in strings.

   A target's header defines zzan_lane_bits.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_BASE_VECTOR_H
#define ZZAN_BASE_VECTOR_H

#include "base/compiler.h"

typedef char zzan_vector
  __attribute__ ((vector_size (16), aligned (1), may_alias));

#ifdef __x86_64__
# include "base/x86_64/vector.h"
#endif

/* Of an aligned vector's bytes, those in which a probe looks for TAG.  */
#define ZZAN_PROBED_LANES 0x8888u

/* Return a bit for each byte of VECTOR that equals BYTE.  */

static ALWAYS_INLINE unsigned
zzan_lanes_equal (zzan_vector vector, int byte)
{
  return zzan_lane_bits (vector == (char) byte);
}

/* Likewise for those that equal A or B.  */

static ALWAYS_INLINE unsigned
zzan_lanes_either (zzan_vector vector, int a, int b)
{
  return zzan_lane_bits ((vector == (char) a) | (vector == (char) b));
}

/* Likewise for all bytes of the words in the aligned VECTOR whose low half is
   that of a token with KEY.  */

static ALWAYS_INLINE unsigned
zzan_token_lanes (zzan_vector vector, uint64_t key)
{
  typedef uint32_t halves __attribute__ ((vector_size (sizeof vector)));
  uint32_t half = key | 0xff;
  return (zzan_lane_bits (((halves) vector | 0xff) == half) & 0x0f0f) * 0x11;
}

#endif /* ZZAN_BASE_VECTOR_H */
