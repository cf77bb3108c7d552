/* The malloc family keeps glibc's promises, also across fork.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels "-O2" } */
/* { dg-additional-options "-pthread -fno-builtin -Wno-deprecated-declarations" } */
/* { dg-run "alignments" } */
/* { dg-run "long alignments" } */
/* { dg-run "alignments" -env "REZZAN_OPTIONS=layout=wide" } */
/* { dg-run "edges" } */
/* { dg-run "figures" } */
/* { dg-run "long figures" } */
/* { dg-run "forks" -env "REZZAN_OPTIONS=quarantine_size_mb=1:check_at_exit=1" } */
/* { dg-run "long stranger" -report "heap-use-after-free.*freed by thread T1 .*allocated by thread T0 " } */
/* { dg-run "stranger" -env "ASAN_OPTIONS=malloc_context_size=0" -report "heap-use-after-free.*freed by thread T1" } */

#include <malloc.h>
#include <pthread.h>
#include <sys/wait.h>
#include "support.h"

/* Check that BLOCK has SIZE usable bytes and ALIGN, and free it.  */

static void
use (void *block, size_t size, size_t align)
{
  assert (block && (uintptr_t) block % align == 0);
  assert (malloc_usable_size (block) == size);
  memset (block, 3, size);
  free (block);
}

SCENARIO (alignments)
{
  for (size_t align = 8; align <= 64 * MIB; align *= 2)
    {
      void *block;
      assert (posix_memalign (&block, align, 37) == 0);
      use (block, 37, align);
      use (aligned_alloc (align, 0), 0, align);
      use (memalign (align / 4 * 3, 101), 101, align);
    }
  use (valloc (5), 5, 4096);
  use (pvalloc (0), 4096, 4096);
  use (pvalloc (4097), 8192, 4096);
  use (reallocarray (NULL, 7, 9), 63, 16);
}

SCENARIO (edges)
{
  void *block = NULL;
  assert (posix_memalign (&block, 24, 8) == EINVAL && !block);
  assert (posix_memalign (&block, 4, 8) == EINVAL && !block);
  assert (!memalign (SIZE_MAX, 1) && errno == EINVAL);
  assert (malloc_usable_size (NULL) == 0 && get (0) != get (0));
  assert (!hide (realloc (get (5), 0)));
  use (realloc (NULL, 0), 0, 16);

  errno = EDOM;
  free (NULL);
  free (get (50000));
  free (get (5 * MIB));
  assert (errno == EDOM);
}

SCENARIO (figures)
{
  size_t used = mallinfo2 ().uordblks;
  char *small = get (1000), *large = get (5 * MIB);
  assert (mallinfo2 ().uordblks == used + 1000 + 5 * MIB);
  assert (mallinfo2 ().arena >= mallinfo2 ().uordblks);
  free (large);
  assert ((size_t) mallinfo ().uordblks == used + 1000);
  free (small);
  assert (mallinfo2 ().uordblks == used && mallopt (M_TRIM_THRESHOLD, 1) == 1);
}

static void *
hammer (void *seed)
{
  for (uint64_t state = (uintptr_t) seed;;)
    free (get (draw (&state, draw (&state, 200) ? 5000 : 2 * MIB)));
  return NULL;
}

static void
allocate_in_handler (void)
{
  free (get (200000));
}

/* This handler is older than the runtime's, so it runs while the heap is
   locked.  */

static void
register_early (void)
{
  pthread_atfork (allocate_in_handler, allocate_in_handler,
		  allocate_in_handler);
}

static void (*early) (void)
  __attribute__ ((used, section (".preinit_array"))) = register_early;

/* Fork, and in the end exit, while other threads allocate.  */

SCENARIO (forks)
{
  pthread_t thread;
  for (long i = 1; i <= 2; i++)
    assert (pthread_create (&thread, NULL, hammer, (void *) i) == 0);
  for (int i = 0; i < 30; i++)
    {
      int status;
      if (fork () == 0)
	{
	  for (size_t size = 1; size < 3 * MIB; size += size / 4 + 1)
	    free (get (size));
	  _exit (0);
	}
      assert (wait (&status) > 0 && status == 0);
    }
}

static void *
release (void *block)
{
  free (block);
  return NULL;
}

/* Use a block that a thread freed before it ended.  */

SCENARIO (stranger)
{
  pthread_t thread;
  char *block = get (40);
  assert (pthread_create (&thread, NULL, release, block) == 0);
  pthread_join (thread, NULL);
  for (int i = 0; i < 2000; i++)
    get (40);
  peek (block);
}

int
main (int argc __attribute__ ((unused)), char **argv)
{
  return run_scenario (argv, (struct scenario[]) {
      LISTED (alignments), LISTED (edges), LISTED (figures), LISTED (forks),
      LISTED (stranger) });
}
