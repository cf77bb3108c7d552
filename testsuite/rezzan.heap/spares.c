/* The pages of a large block pass to the next one, and nothing else does.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels "-O2" } */
/* { dg-additional-options "-pthread" } */
/* { dg-run "loaded no_faults 300000" } */
/* { dg-run "no_faults 6000000" } */
/* { dg-run "loaded contents" } */
/* { dg-run "loaded refused" } */
/* { dg-run "loaded in_threads" } */
/* { dg-run "loaded altered" } */
/* { dg-run "loaded altered_whole" } */
/* { dg-run "bounded" } */
/* { dg-run "loaded stale" -report "heap-use-after-free" } */
/* { dg-run "loaded beyond 0" -report "heap-buffer-overflow" } */
/* { dg-run "loaded beyond 30000" -report "heap-buffer-overflow" } */

#include <malloc.h>
#include <pthread.h>
#include <stdbool.h>
#include <sys/wait.h>
#include "support.h"

/* Return a block of SIZE bytes that is written all over.  */

static char *
get_full (size_t size)
{
  return hide (memset (get (size), 1, size));
}

/* Return true if the kernel can leave a mapping in place as it moves pages.  */

static bool
pages_move_p (void)
{
  return syscall (SYS_mremap, map (4096, PROT_READ, MAP_PRIVATE), 4096, 4096,
		  /* MREMAP_MAYMOVE | MREMAP_DONTUNMAP */ 5, 0) != -1;
}

/* Blocks of A bytes that are filled again and again cost few faults.  */

SCENARIO (no_faults)
{
  free (get_full (a));
  long faults = page_faults ();
  for (int i = 0; i < 10; i++)
    free (get_full (a));
  assert (page_faults () - faults < a / 4096 || !pages_move_p ());
}

/* Check what new blocks hold, whose sizes follow from SEED.  */

static void *
check_contents (void *seed)
{
  static const char zeros[2 * MIB];
  uint64_t state = (uintptr_t) seed;
  for (int i = 0; i < 60; i++)
    {
      size_t size = 130 * KIB + draw (&state, i % 3 ? 100 * KIB : MIB);
      size_t filled = draw (&state, 2) ? 4096 : 0;
      char *block = hide (filled ? malloc (size) : calloc (size, 1));
      for (size_t j = 0; j < filled; j++)
	assert (block[j] == (char) 0xbe);
      assert (!memcmp (block + filled, zeros, size - filled));
      memset (block, 1, draw (&state, 4) ? size : draw (&state, size));
      free (hide (block));
    }
  return NULL;
}

SCENARIO (contents)
{
  check_contents (NULL);
}

/* The kernel refuses to move a spare, and then to make any.  */

SCENARIO (refused)
{
  deny (SYS_mremap, 3, /* MREMAP_FIXED */ 2, ENOMEM);
  check_contents (NULL);
  deny (SYS_mremap, 0, 0, EINVAL);
  check_contents (NULL);
}

SCENARIO (in_threads)
{
  pthread_t threads[3];
  for (uintptr_t i = 0; i < 3; i++)
    assert (pthread_create (&threads[i], NULL, check_contents, (void *) i) == 0);
  for (int i = 0; i < 3; i++)
    pthread_join (threads[i], NULL);
}

/* What the program did to a block's pages ends with the block.  */

SCENARIO (altered)
{
  for (int how = 0; how < 3; how++)
    {
      char *block = get_full (MIB);
      char *page = block + 500 * KIB - (uintptr_t) block % 4096;
      if (how == 0)
	assert (mprotect (page, 4096, PROT_NONE) == 0);
      else if (how == 1)
	assert (mmap (page, 4096, PROT_READ,
		      MAP_SHARED | MAP_ANONYMOUS | MAP_FIXED, -1, 0) == page);
      else
	madvise (page, 4096, /* MADV_GUARD_INSTALL */ 102);
      free (block);
      free (get_full (MIB));
    }
}

/* Likewise if it did that to all of them, and to the redzones that share them.  */

SCENARIO (altered_whole)
{
  static const int advice[] = { MADV_NORMAL, MADV_DONTFORK, MADV_WIPEONFORK };
  for (int i = 0; i < 3; i++)
    {
      char *block = get_full (MIB), *page = block - (uintptr_t) block % 4096;
      assert (mprotect (page, MIB + 4096, PROT_READ) == 0);
      assert (madvise (page, MIB + 4096, advice[i]) == 0);
      mlock (page, MIB + 4096);
      free (block);
      assert (status_bytes ("VmLck:") == 0);

      int status;
      block = get_full (MIB);
      if (fork () == 0)
	_exit (block[MIB / 2] != 1);
      assert (wait (&status) > 0 && status == 0);
    }
}

/* Few pages wait, and blocks that do not use them let them go.  */

SCENARIO (bounded)
{
  size_t resident = RESIDENT;
  char *blocks[20];
  for (int i = 0; i < 20; i++)
    blocks[i] = get_full (2 * MIB);
  for (int i = 0; i < 20; i++)
    free (blocks[i]);
  assert (RESIDENT < resident + 18 * MIB);
  malloc_trim (0);
  assert (RESIDENT < resident + 2 * MIB);

  free (get_full (8 * MIB));
  free (hide (malloc (8 * MIB)));
  assert (RESIDENT < resident + 2 * MIB);
}

SCENARIO (stale)
{
  char *old = get_full (300 * KIB);
  free (hide (old));
  get_full (300 * KIB);
  peek (old + 100 * KIB);
}

/* Read A bytes past a block that got the pages of a longer one.  */

SCENARIO (beyond)
{
  free (get_full (400 * KIB));
  peek (get (300 * KIB + 1) + 300 * KIB + 1 + a);
}

int
main (int argc __attribute__ ((unused)), char **argv)
{
  return run_scenario (argv, (struct scenario[]) {
      LISTED (no_faults), LISTED (contents), LISTED (refused),
      LISTED (in_threads), LISTED (altered), LISTED (altered_whole),
      LISTED (bounded), LISTED (stale), LISTED (beyond) });
}
