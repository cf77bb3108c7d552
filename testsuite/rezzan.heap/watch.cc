/* The allocator's hooks and figures, and the limits on resident memory.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels "-O2" } */
/* { dg-set-target-env-var REZZAN_OPTIONS "symbolize=0" } */
/* { dg-run "hooks" } */
/* { dg-run "figures" -output "allocations: " } */
/* { dg-run "not-owned" -report "attempting to call __sanitizer_get_allocated_size" } */
/* { dg-run "grow" -env "ASAN_OPTIONS=hard_rss_limit_mb=500" -output GROWN } */
/* { dg-run "grow" -env "ASAN_OPTIONS=hard_rss_limit_mb=20" -report "rss-limit-exceeded: hard rss limit exhausted .20Mb vs 2\[0-3\]Mb" -not GROWN } */
/* { dg-run "leap" -env "ASAN_OPTIONS=hard_rss_limit_mb=20" -report "rss-limit-exceeded" } */
/* { dg-run "grow" -env "ASAN_OPTIONS=soft_rss_limit_mb=20" -report "rss-limit-exceeded: cannot get" } */
/* { dg-run "recover" -env "ASAN_OPTIONS=soft_rss_limit_mb=20:allocator_may_return_null=1" -output "soft rss limit exhausted" } */

#include <cstdlib>
#include <cstring>
#include <sanitizer/asan_interface.h>
#include <sys/single_threaded.h>
#include "test.h"

/* GCC does not install the header that has these.  */
extern "C" {
int __sanitizer_install_malloc_and_free_hooks
  (void (*) (const volatile void *, size_t), void (*) (const volatile void *));
int __sanitizer_get_ownership (const volatile void *);
size_t __sanitizer_get_allocated_size (const volatile void *);
const void *__sanitizer_get_allocated_begin (const void *);
size_t __sanitizer_get_estimated_allocated_size (size_t);
size_t __sanitizer_get_current_allocated_bytes ();
size_t __sanitizer_get_heap_size ();
size_t __sanitizer_get_free_bytes ();
size_t __sanitizer_get_unmapped_bytes ();
void __sanitizer_purge_allocator ();
}

const size_t MiB = 1 << 20;

/* The bytes that the hooks have seen come and not go.  */
static volatile long bytes;

static void
on_malloc (const volatile void *block, size_t size)
{
  assert (__sanitizer_get_allocated_size (block) == size);
  bytes = bytes + size;
}

static void
on_free (const volatile void *block)
{
  bytes = bytes - __sanitizer_get_allocated_size (block);
}

static void
hooks ()
{
  assert (!__sanitizer_install_malloc_and_free_hooks (on_malloc, NULL));
  assert (__sanitizer_install_malloc_and_free_hooks (on_malloc, on_free) == 1);
  void *block = hide (calloc (3, 5));
  assert (bytes == 15);
  block = hide (realloc (block, 100000));
  assert (bytes == 100000);
  char *array = (char *) hide (new char[7]);
  assert (bytes == 100007);
  free (block);
  delete[] array;
  free (hide (NULL));
  assert (!hide (malloc ((size_t) hide ((void *) -1))) && bytes == 0);

  assert (__sanitizer_install_malloc_and_free_hooks (on_malloc, on_free) == 2);
  hide (aligned_alloc (64, 64));
  assert (bytes == 128);
}

static void
figures ()
{
  size_t before = __sanitizer_get_current_allocated_bytes ();
  char *block = (char *) hide (malloc (8 * MiB)), local;
  assert (__sanitizer_get_current_allocated_bytes () == before + 8 * MiB);
  assert (__sanitizer_get_heap_size () >= 8 * MiB);
  assert (__sanitizer_get_free_bytes () <= __sanitizer_get_heap_size () - MiB);
  assert (__sanitizer_get_estimated_allocated_size (13) == 13);
  assert (__sanitizer_get_allocated_begin (block + 5) == block);
  assert (__sanitizer_get_ownership (block));
  assert (__sanitizer_get_ownership (hide (malloc (0))));
  assert (!__sanitizer_get_ownership (block + 1));
  assert (!__sanitizer_get_ownership (hide (&local)));
  free (hide (block));
  assert (!__sanitizer_get_ownership (block));
  assert (__sanitizer_get_current_allocated_bytes () == before);

  for (int i = 0; i < 20000; i++)
    free (hide (malloc (1000)));
  size_t held = __sanitizer_get_heap_size () - __sanitizer_get_free_bytes ();
  __sanitizer_purge_allocator ();
  assert (__sanitizer_get_heap_size () - __sanitizer_get_free_bytes ()
	  < held / 2);
  assert (__sanitizer_get_unmapped_bytes () > 0);
  __asan_print_accumulated_stats ();
}

/* Return SIZE resident bytes, or null.  */

static void *
take (size_t size)
{
  void *block = hide (malloc (size));
  return block ? hide (memset (block, 1, size)) : NULL;
}

static void
recover ()
{
  void *taken[40];
  int count = 0;
  while ((taken[count] = take (MiB)))
    count++, assert (count < 40);
  while (count--)
    free (taken[count]);
  __sanitizer_purge_allocator ();
  assert (take (MiB));
}

int
main (int, char **argv)
{
  if (!strcmp (argv[1], "hooks"))
    hooks ();
  else if (!strcmp (argv[1], "figures"))
    figures ();
  else if (!strcmp (argv[1], "not-owned"))
    __sanitizer_get_allocated_size (argv);
  else if (!strcmp (argv[1], "leap"))
    take (40 * MiB);
  else if (!strcmp (argv[1], "recover"))
    recover ();
  else
    {
      for (int i = 0; i < 400; i++)
	take (MiB / 10);
      fputs ("GROWN\n", stderr);
    }
  assert (__libc_single_threaded);
}
