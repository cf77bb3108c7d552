/* The hooks that a program defines for comparisons and for the allocator.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels "-O2" } */
/* { dg-additional-options "-D_GNU_SOURCE -fno-builtin" } */

#include <sanitizer/common_interface_defs.h>
#include <stdlib.h>
#include <string.h>
#include "test.h"

static const char a[] = "haystack", b[] = "st";

/* What the last hook was told.  */
static void *volatile called;
static volatile long seen_result, seen_size;
static const volatile void *volatile seen_block;

#define HOOK(function, size, ...)					\
  void									\
  __sanitizer_weak_hook_##function (void *pc, __VA_ARGS__)		\
  {									\
    assert (pc && x == a && y == b);					\
    called = __sanitizer_weak_hook_##function;				\
    seen_size = size, seen_result = (long) result;			\
  }

HOOK (memcmp, n, const void *x, const void *y, size_t n, int result)
HOOK (strcmp, 0, const char *x, const char *y, int result)
HOOK (strncmp, n, const char *x, const char *y, size_t n, int result)
HOOK (strcasecmp, 0, const char *x, const char *y, int result)
HOOK (strncasecmp, n, const char *x, const char *y, size_t n, int result)
HOOK (strstr, 0, const char *x, const char *y, char *result)
HOOK (strcasestr, 0, const char *x, const char *y, char *result)
HOOK (memmem, m + n, const void *x, size_t m, const void *y, size_t n,
      void *result)

void
__sanitizer_malloc_hook (const volatile void *block, size_t size)
{
  seen_block = block, seen_size = size;
}

void
__sanitizer_free_hook (const volatile void *block)
{
  seen_block = block, seen_size = -1;
}

#define CHECK(function, size, ...)					\
  do									\
    {									\
      volatile long result = (long) function (__VA_ARGS__);		\
      assert (called == __sanitizer_weak_hook_##function);		\
      assert (result && seen_result == result && seen_size == size);	\
    }									\
  while (0)

int
main (void)
{
  CHECK (memcmp, 2, a, b, 2);
  CHECK (strcmp, 0, a, b);
  CHECK (strncmp, 5, a, b, 5);
  CHECK (strcasecmp, 0, a, b);
  CHECK (strncasecmp, 4, a, b, 4);
  CHECK (strstr, 0, a, b);
  CHECK (strcasestr, 0, a, b);
  CHECK (memmem, 10, a, 8, b, 2);

  void *block = malloc (13);
  assert (seen_block == block && seen_size == 13);
  free (hide (block));
  assert (seen_block == block && seen_size == -1);
  return 0;
}
