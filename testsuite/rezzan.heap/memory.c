/* Memory follows the live data, and running out of it is no error.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels "-O2" } */
/* { dg-additional-options "-pthread" } */
/* { dg-set-target-env-var ASAN_OPTIONS "malloc_context_size=0:quarantine_size_mb=4" } */
/* { dg-run "short_run" } */
/* { dg-run "many_classes" } */
/* { dg-run "survivors" } */
/* { dg-run "untouched" } */
/* { dg-run "long untouched" } */
/* { dg-run "shift_sizes" } */
/* { dg-run "give_back" } */
/* { dg-run "vast" } */
/* { dg-run "long vast" } */
/* { dg-run "sparse" } */
/* { dg-run "long sparse" } */
/* { dg-run "brief_threads" } */
/* { dg-run "hand_over" } */
/* { dg-run "absurd" } */
/* { dg-run "limited exhaust 100 110" -env "REZZAN_OPTIONS=quarantine_size_mb=256" } */
/* { dg-run "limited exhaust 100000 150" -env "REZZAN_OPTIONS=quarantine_size_mb=256" } */
/* { dg-run "exhaust 5000 20" -env "REZZAN_POOL_SIZE=33554432" } */
/* { dg-run "limited exhaust 5000 0" -env "REZZAN_OPTIONS=allocator_may_return_null=0" -report "out-of-memory" } */
/* { dg-run "no_mmap" } */
/* { dg-run "long no_mmap" } */
/* { dg-run "no_mmap" -env "REZZAN_OPTIONS=layout=wide:malloc_context_size=5" } */
/* { dg-run "no_mappings" } */
/* { dg-run "no-guards no_mappings" } */
/* { dg-run "long no_mappings" } */
/* { dg-run "no_mappings" -env "REZZAN_OPTIONS=layout=wide" } */

#include <malloc.h>
#include <pthread.h>
#include <stdbool.h>
#include <sys/wait.h>
#include "support.h"

/* Allocate up to BYTES in blocks of SIZE, and return them as a list.  Set
   *GOT to the bytes that there were.  */

static void **
hoard (size_t bytes, size_t size, size_t *got)
{
  void **list = NULL, **block;
  for (*got = 0; *got < bytes && (block = malloc (size)); *got += size)
    {
      *block = list;
      list = block;
    }
  return list;
}

static void
release (void **list)
{
  for (void **next; list; list = next)
    {
      next = *list;
      free (list);
    }
}

/* Call RUN in a child, once this process has become a fork server.  */

static void
in_child (void (*run) (void))
{
  for (int i = 0; i < 5; i++)
    {
      int status;
      if (fork () == 0)
	{
	  if (i == 4)
	    run ();
	  _exit (0);
	}
      assert (wait (&status) > 0 && status == 0);
    }
}

/* A short run needs no more of the kernel than the pages of its blocks,
   records and code.  */

static void
run_briefly (void)
{
  deny (SYS_mmap, 0, 0, ENOMEM);
  long faults = page_faults ();
  for (int i = 0; i < 1000; i++)
    free (get (64));
  get (900 * KIB);
  assert (page_faults () - faults <= 1000 * (96 + 4) / 4096 + 15);
}

SCENARIO (short_run)
{
  in_child (run_briefly);
}

/* Nor does it pay for the moats between classes.  */

static void
use_many_classes (void)
{
  free (get (1));
  long faults = page_faults ();
  for (size_t size = 32; size <= 192; size += 16)
    free (get (size));
  assert (page_faults () - faults <= 11 + 2);
}

SCENARIO (many_classes)
{
  in_child (use_many_classes);
}

/* A few blocks that outlive their fellows do not hold the memory between.  */

SCENARIO (survivors)
{
  size_t got;
  for (size_t size = 3000; size < 50000; size *= 2)
    {
      void **list = hoard (24 * MIB, size, &got), **next;
      for (size_t i = 0; list; list = next, i++)
	{
	  next = *list;
	  if (i % (MIB / size) != 0)
	    free (list);
	}
    }
  assert (PEAK < 64 * MIB);
}

/* Return true if the kernel is told to keep huge pages from ADDRESS.  */

static bool
huge_pages_refused_p (const char *address)
{
  char line[512];
  FILE *file = fopen ("/proc/self/smaps", "r");
  for (bool inside = false; fgets (line, sizeof line, file);)
    {
      uintptr_t low, high;
      if (sscanf (line, "%lx-%lx", &low, &high) == 2)
	inside = (uintptr_t) address >= low && (uintptr_t) address < high;
      else if (inside && !strncmp (line, "VmFlags:", 8))
	break;
    }
  fclose (file);
  return strstr (line, " nh");
}

/* Large blocks stay sparse, even where huge pages are the default.  */

SCENARIO (untouched)
{
  size_t resident = RESIDENT;
  char *first = hide (malloc (8 * MIB)), *block = NULL;
  for (int i = 1; i < 100; i++)
    block = hide (malloc (8 * MIB));
  assert (RESIDENT - resident < 3 * MIB);
  assert (access ("/sys/kernel/mm/transparent_hugepage", F_OK) != 0
	  || (huge_pages_refused_p (block + 4 * MIB)
	      && huge_pages_refused_p (first)
	      && huge_pages_refused_p (first + 8 * MIB)));
}

SCENARIO (shift_sizes)
{
  size_t got;
  for (size_t size = 200; size < MIB; size *= 2)
    release (hoard (24 * MIB, size, &got));
  assert (PEAK < 64 * MIB);
}

SCENARIO (give_back)
{
  size_t got;
  release (hoard (100 * MIB, 3000, &got));
  assert (RESIDENT < 28 * MIB);
  assert (malloc_trim (0) == 1 && malloc_trim (0) == 0);
  assert (RESIDENT < 20 * MIB);
  free (hide (memset (get (50 * MIB), 1, 50 * MIB)));
  assert (RESIDENT < 20 * MIB);
}

/* Hold 16 GiB in blocks of each of two sizes.  */

SCENARIO (vast)
{
  for (size_t size = 2 * MIB; size <= GIB; size *= 512)
    {
      size_t got;
      void **list = hoard (16 * GIB, size, &got);
      assert (got == 16 * GIB && RESIDENT < 150 * MIB);
      release (list);
    }
}

SCENARIO (sparse)
{
  size_t got;
  hoard (GIB, 512 * KIB, &got);
  char *block = get (128 * MIB);
  block[77 * MIB + 5] = 7;
  block = hide (realloc (block, 129 * MIB));
  assert (block[0] == 1 && block[77 * MIB + 5] == 7);
  assert (block[128 * MIB - 1] == 1 && PEAK < 64 * MIB);
}

static void
free_late (void *block)
{
  free (block);
  free (get (50));
}

/* Use many classes, and the heap once more while the thread ends.  */

static void *
use_briefly (void *key)
{
  for (size_t size = 16; size < 20000; size += size / 2)
    free (get (size));
  pthread_setspecific (*(pthread_key_t *) key, get (70));
  return NULL;
}

SCENARIO (brief_threads)
{
  pthread_key_t key;
  pthread_key_create (&key, free_late);
  for (int i = 0; i < 2000; i++)
    {
      pthread_t thread;
      assert (pthread_create (&thread, NULL, use_briefly, &key) == 0);
      pthread_join (thread, NULL);
    }
  assert (PEAK < 32 * MIB);
}

/* Free each list that comes down the pipe at ENDS.  */

static void *
consume (void *ends)
{
  for (void **list; read (*(int *) ends, &list, sizeof list) > 0;)
    {
      release (list);
      assert (write (((int *) ends)[3], "", 1) == 1);
    }
  return NULL;
}

/* One thread only allocates, and another only frees.  */

SCENARIO (hand_over)
{
  int ends[4];
  pthread_t thread;
  assert (pipe (ends) == 0 && pipe (ends + 2) == 0);
  assert (pthread_create (&thread, NULL, consume, ends) == 0);
  for (int i = 0; i < 150; i++)
    {
      size_t got;
      void **list = hoard (MIB, 300, &got);
      assert (write (ends[1], &list, sizeof list) == sizeof list);
      assert (read (ends[2], &got, 1) == 1);
    }
  close (ends[1]);
  pthread_join (thread, NULL);
  assert (PEAK < 32 * MIB);
}

#define FAILS(call)					\
  do							\
    {							\
      errno = 0;					\
      assert (!hide (call) && errno == ENOMEM);		\
    }							\
  while (0)

SCENARIO (absurd)
{
  char *block = get (10);
  for (size_t size = SIZE_MAX; size > (size_t) 1 << 46; size = size / 2 + 1)
    {
      void *result = NULL;
      FAILS (malloc (size));
      FAILS (calloc (size, 1));
      FAILS (calloc (size, size));
      FAILS (realloc (hide (block), size));
      FAILS (reallocarray (hide (block), size, size));
      FAILS (memalign (4096, size));
      FAILS (pvalloc (size));
      assert (posix_memalign (&result, 64, size) == ENOMEM && !result);
    }
  FAILS (memalign ((size_t) 1 << 50, 1));
  assert (block[9] == 1);
  free (block);
}

/* Get at least B MiB in blocks of A bytes before memory runs out.  Once
   they are freed, that memory serves one large block.  */

SCENARIO (exhaust)
{
  size_t got;
  void **list = hoard (GIB, a, &got);
  assert (errno == ENOMEM && got >= b * MIB / 8 * 7 && got < GIB);
  release (list);
  free (get (b * MIB));
}

/* With no more memory to be had, use what there is, fail, and recover.  */

static void
make_do (void)
{
  for (int round = 0; round < 2; round++)
    {
      size_t got;
      void **list = hoard (GIB, 700, &got);
      assert (errno == ENOMEM && got < GIB && (round || got > MIB));
      FAILS (malloc (10 * MIB));
      release (list);
    }
}

SCENARIO (no_mmap)
{
  deny (SYS_mmap, 0, 0, ENOMEM);
  make_do ();
}

/* Reach vm.max_map_count, unless it is too high to be reached quickly.  */

SCENARIO (no_mappings)
{
  const size_t pages = 1200000;
  char *large = get (100000);
  char *area = map (pages * 4096, PROT_NONE, MAP_PRIVATE);
  size_t page = 1;
  while (page < pages && mprotect (area + page * 4096, 4096, PROT_READ) == 0)
    page += 2;
  while (page < pages && map (4096, PROT_READ, MAP_SHARED) != MAP_FAILED)
    continue;

  free (large);
  size_t got;
  release (hoard (50 * MIB, 700, &got));
  assert (got > MIB);
  assert (munmap (area, pages * 4096) == 0);
  churn (20 * MIB, 7000);
  free (get (10 * MIB));
}

int
main (int argc __attribute__ ((unused)), char **argv)
{
  return run_scenario (argv, (struct scenario[]) {
      LISTED (short_run), LISTED (many_classes), LISTED (survivors),
      LISTED (untouched), LISTED (shift_sizes), LISTED (give_back),
      LISTED (vast), LISTED (sparse), LISTED (brief_threads),
      LISTED (hand_over), LISTED (absurd), LISTED (exhaust), LISTED (no_mmap),
      LISTED (no_mappings) });
}
