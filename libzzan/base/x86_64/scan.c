/* Find and write runs of tokens, with vector instructions.

   Each routine lets a vector loop do the bulk, and does the rest word by
   word.  The loops are compiled for SSE2 and for AVX2.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include <immintrin.h>
#include "base/token.h"

#define LOOP(name) sse2_##name
#define LOOP_TARGET "sse2"
#define LOOP_WIDTH 16
#define LOOP_PLACES { 0, 8 }
#define LOOP_SIGNS(v) _mm_movemask_ps ((__m128) (v))
#include "base/x86_64/scan-loops.h"

#define LOOP(name) avx2_##name
#define LOOP_TARGET "avx2"
#define LOOP_WIDTH 32
#define LOOP_PLACES { 0, 8, 16, 24 }
#define LOOP_SIGNS(v) _mm256_movemask_ps ((__m256) (v))
#include "base/x86_64/scan-loops.h"

/* A shorter range does not repay the wider registers.  */
#define AVX2_THRESHOLD 128

static bool have_avx2;
bool zzan_have_avx;

/* Return true if the bytes from START to END are work for AVX2.  */

static inline bool
avx2_p (uintptr_t start, uintptr_t end)
{
  return end - start >= AVX2_THRESHOLD && have_avx2;
}

void
zzan_scan_start (void)
{
  __builtin_cpu_init ();
  have_avx2 = __builtin_cpu_supports ("avx2");
  zzan_have_avx = __builtin_cpu_supports ("avx");
}

void
zzan_fill (uintptr_t start, uintptr_t end, enum rezzan_kind kind)
{
  start = (avx2_p (start, end)
	   ? avx2_fill (start, end, kind) : sse2_fill (start, end, kind));
  for (; start < end; start += REZZAN_WORD)
    *(zzan_word *) start = zzan_token (start, kind, 0);
}

void
zzan_fill_uncached (uintptr_t start, uintptr_t end, enum rezzan_kind kind)
{
  uint64_t token = zzan_token (0, kind, 0);
  sse2_words homes = { start, start + REZZAN_WORD };
  homes <<= REZZAN_HOME_SHIFT;
  for (; start < end; start += sizeof homes)
    {
      _mm_stream_si128 ((__m128i *) start,
			(__m128i) ((homes & REZZAN_HOME_MASK) ^ token));
      homes += sizeof homes << REZZAN_HOME_SHIFT;
    }
}

uintptr_t
zzan_find_token (uintptr_t start, uintptr_t end)
{
  while (start < end)
    {
      start = (avx2_p (start, end)
	       ? avx2_skip_data (start, end) : sse2_skip_data (start, end));
      if (start == end || zzan_token_like_p (*(zzan_word *) start))
	return start;
      start += REZZAN_WORD;
    }
  return end;
}

uintptr_t
zzan_find_damage (uintptr_t start, uintptr_t end)
{
  start = (avx2_p (start, end)
	   ? avx2_skip_tokens (start, end) : sse2_skip_tokens (start, end));
  while (start < end && zzan_token_for_p (*(zzan_word *) start, start))
    start += REZZAN_WORD;
  return start;
}

/* As zzan_skip_text.  */

static ALWAYS_INLINE __attribute__ ((target ("avx2"))) size_t
skip_blocks (const __m256i *start, size_t count, int a, int b)
{
  __m256i all_a = _mm256_set1_epi8 (a), all_b = _mm256_set1_epi8 (b);
  /* A token's bytes 2 and 3 are one of the nonce and TAG.  */
  __m256i marks = _mm256_set1_epi16 (zzan_key >> 16);
  const __m256i *next = start;
  for (; count != 0; count--, next += 2)
    {
      __m256i hits = _mm256_setzero_si256 ();
#pragma GCC unroll 2
      for (int i = 0; i < 2; i++)
	hits |= (_mm256_cmpeq_epi8 (next[i], all_a)
		 | _mm256_cmpeq_epi8 (next[i], all_b)
		 | _mm256_cmpeq_epi16 (next[i], marks));
      if (_mm256_movemask_epi8 (hits))
	break;
    }
  return (next - start) * sizeof *next;
}

/* Likewise, with one comparison less where that will do.  */

static __attribute__ ((target ("avx2"))) size_t
avx2_skip_text (const __m256i *start, size_t count, int a, int b)
{
  return (a == b ? skip_blocks (start, count, a, a)
	  : skip_blocks (start, count, a, b));
}

size_t
zzan_skip_text (uintptr_t start, size_t count, int a, int b)
{
  _Static_assert (ZZAN_TEXT_BLOCK == 2 * sizeof (__m256i), "two vectors");
  return have_avx2 ? avx2_skip_text ((const __m256i *) start, count, a, b) : 0;
}
