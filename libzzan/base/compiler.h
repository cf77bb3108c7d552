/* Attributes and arithmetic that the whole runtime uses.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_BASE_COMPILER_H
#define ZZAN_BASE_COMPILER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The runtime is built with hidden visibility.  An interposer is weak, so
   that a program's own definition wins in a static link too.  */
#define ZZAN_EXPORT __attribute__ ((visibility ("default")))
#define ZZAN_INTERPOSE __attribute__ ((visibility ("default"), weak))

/* For a call that libubsan.a defines too, which must not clash with ours.  */
#define ZZAN_SHARED_CALL ZZAN_INTERPOSE

/* For declarations of variables, which would otherwise be reached
   through the GOT.  */
#define ZZAN_HIDDEN __attribute__ ((visibility ("hidden")))

/* For a large array of zeros of which few programs use much.  It lies apart,
   lest it spread the other variables over more pages and page tables.  */
#define ZZAN_RARE_ARRAY __attribute__ ((section (".bss.rare")))

/* Likewise for one of hundreds of KiB, which lies after those.  */
#define ZZAN_VAST_ARRAY __attribute__ ((section (".bss.vast")))

#define ZZAN_THREAD_LOCAL __thread __attribute__ ((tls_model ("initial-exec")))

#define UNUSED __attribute__ ((unused))
#define ALWAYS_INLINE inline __attribute__ ((always_inline))
#define LIKELY(x) __builtin_expect (!!(x), 1)
#define UNLIKELY(x) __builtin_expect (!!(x), 0)
#define ARRAY_SIZE(array) (sizeof (array) / sizeof *(array))

#define KIB ((size_t) 1 << 10)
#define MIB ((size_t) 1 << 20)
#define GIB ((size_t) 1 << 30)

/* A word at any address, in memory of any type.  */
typedef uint64_t __attribute__ ((aligned (1), may_alias)) zzan_any_word;

/* The addresses from LOW up to, but not including, HIGH.  */

struct zzan_range
{
  uintptr_t low, high;
};

static inline bool
zzan_in_range_p (const struct zzan_range *range, uintptr_t address)
{
  return address >= range->low && address < range->high;
}

/* Round X to a multiple of ALIGN, a power of two.  */

static inline uintptr_t
align_down (uintptr_t x, size_t align)
{
  return x & -align;
}

static inline uintptr_t
align_up (uintptr_t x, size_t align)
{
  return align_down (x + align - 1, align);
}

static inline size_t
min_size (size_t a, size_t b)
{
  return a < b ? a : b;
}

static inline size_t
max_size (size_t a, size_t b)
{
  return a > b ? a : b;
}

/* Return what A and B have in common.  If that is nothing, its low bound is
   not below its high one.  */

static inline struct zzan_range
zzan_intersection (struct zzan_range a, struct zzan_range b)
{
  return (struct zzan_range) { max_size (a.low, b.low),
			       min_size (a.high, b.high) };
}

/* Make *COUNT at least LEAST, and publish what the caller has written.  */

static inline void
raise_count (size_t *count, size_t least)
{
  size_t old = __atomic_load_n (count, __ATOMIC_RELAXED);
  while (old < least
	 && !__atomic_compare_exchange_n (count, &old, least, true,
					  __ATOMIC_RELEASE, __ATOMIC_RELAXED))
    continue;
}

#endif /* ZZAN_BASE_COMPILER_H */
