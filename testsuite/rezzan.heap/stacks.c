/* Each block gets its own stack, among many that are much alike and that come
   again and again.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels "-O2" } */
/* { dg-additional-options "-pthread -fno-optimize-sibling-calls" } */
/* { dg-set-target-env-var ASAN_OPTIONS "malloc_context_size=30" } */

#include <pthread.h>
#include <sanitizer/asan_interface.h>
#include "support.h"

enum { MOST_DEPTH = 7, THREADS = 3 };

/* A way down to malloc, and the return addresses on it.  */

struct path
{
  uint64_t state;
  void *returns[MOST_DEPTH];
};

static inline void *step (struct path *, size_t);

/* Two functions with frames of one size, and one whose size varies.  */
#define LINK(name, prologue)						\
  static __attribute__ ((noipa)) void *					\
  name (struct path *path, size_t left)					\
  {									\
    prologue;								\
    path->returns[left] = __builtin_return_address (0);			\
    return left ? step (path, left - 1) : malloc (1);			\
  }

LINK (one, )
LINK (other, )
LINK (varying, hide (__builtin_alloca (1 + 64 * draw (&path->state, 2))))

static inline __attribute__ ((always_inline)) void *
step (struct path *path, size_t left)
{
  static void *(*const links[]) (struct path *, size_t)
    = { one, other, one, other, varying };
  return links[draw (&path->state, 5)] (path, left);
}

static void *
follow_paths (void *seed)
{
  struct path path = { .state = (uintptr_t) seed };
  for (int i = 0; i < 30000; i++)
    {
      size_t depth = 1 + draw (&path.state, MOST_DEPTH);
      void *block = step (&path, depth - 1), *frames[MOST_DEPTH + 1];
      assert (__asan_get_alloc_stack (block, frames, depth + 1, NULL) > depth);
      for (size_t j = 0; j < depth; j++)
	assert ((uintptr_t) path.returns[j] - (uintptr_t) frames[j + 1] <= 1);
      free (block);
    }
  return NULL;
}

int
main (void)
{
  pthread_t threads[THREADS];
  follow_paths (NULL);
  for (uintptr_t i = 0; i < THREADS; i++)
    assert (pthread_create (&threads[i], NULL, follow_paths, (void *) i) == 0);
  for (int i = 0; i < THREADS; i++)
    pthread_join (threads[i], NULL);
  return 0;
}
