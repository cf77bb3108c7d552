/* The x86-64 side of base/vector.h.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_BASE_X86_64_VECTOR_H
#define ZZAN_BASE_X86_64_VECTOR_H

#include <emmintrin.h>

/* Return a bit for each byte in which COMPARISON is true, the first byte's
   lowest.  */
#define zzan_lane_bits(comparison) \
  ((unsigned) _mm_movemask_epi8 ((__m128i) (comparison)))

#endif /* ZZAN_BASE_X86_64_VECTOR_H */
