/* Each heap error is reported, in each part of the heap, and names its
   block.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels "-O2" } */

/* { dg-run "beside 13 13" -report "heap-buffer-overflow.* 0 bytes after 13-byte" } */
/* { dg-run "long beside 13 13" -report "heap-buffer-overflow.* 0 bytes after 13-byte" } */
/* { dg-run "long beside 0 0" -report "heap-buffer-overflow.* 0 bytes after 0-byte" } */
/* { dg-run "beside 32 63" -report "heap-buffer-overflow" } */
/* { dg-run "long beside 32 -32" -report "heap-buffer-overflow" } */
/* { dg-run "beside 400 -1" -report "heap-buffer-overflow.* 1 bytes before 400-byte" } */
/* { dg-run "long beside 400 -1" -report "heap-buffer-overflow.* 1 bytes before 400-byte" } */
/* { dg-run "long beside 200000 201000" -report "heap-buffer-overflow.* 1000 bytes after 200000-byte" } */
/* { dg-run "beside 3000000 -2048" -report "heap-buffer-overflow.* 2048 bytes before 3000000-byte" } */
/* { dg-run "beside 3000000 3050000" -report "heap-buffer-overflow.* 50000 bytes after 3000000-byte" } */
/* { dg-run "long sent_beyond 200000" -report "heap-buffer-overflow.*READ of size " } */
/* { dg-run "past_last" -report "heap-buffer-overflow.* 1000 bytes after 8-byte" } */
/* { dg-run "long past_last" -report "heap-buffer-overflow.* 1000 bytes after 8-byte" } */

/* { dg-run "stale 40 0" -report "heap-use-after-free.* 20 bytes inside of 40-byte" } */
/* { dg-run "long stale 40 40" -report "heap-use-after-free.* 20 bytes inside of 40-byte" } */
/* { dg-run "stale 100000 0" -report "heap-use-after-free" } */
/* { dg-run "no-guards stale 100000 0" -report "heap-use-after-free" } */
/* { dg-run "no-guards no-mprotect stale 100000 0" -report "heap-use-after-free" } */
/* { dg-run "long stale 500000 10" -report "heap-use-after-free" } */
/* { dg-run "long stale 500000 0" -env "ASAN_OPTIONS=handle_segv=0" -report "heap-use-after-free" } */
/* { dg-run "long stale 500000 0" -env "ASAN_OPTIONS=halt_on_error=0" -output "heap-use-after-free" } */
/* { dg-run "loaded stale 500000 10" -report "heap-use-after-free" } */
/* { dg-run "crowded stale 500000 10" -report "heap-use-after-free" } */
/* { dg-run "stale 9000000 0" -report "heap-use-after-free" } */
/* { dg-run "no-munmap stale 9000000 0" -report "heap-use-after-free" } */
/* { dg-run "no-guards no-mprotect no-munmap stale 1500000 0" -report "heap-use-after-free" } */
/* { dg-run "stale 9000000 0" -env "ASAN_OPTIONS=handle_segv=0" -status failure -output BEFORE } */
/* { dg-run "moved 17" -report "heap-use-after-free.*freed by.* in moved " } */
/* { dg-run "measured 0" -report "attempting to call malloc_usable_size.*freed by" } */
/* { dg-run "measured 1" -report "attempting to call malloc_usable_size.* 1 bytes inside" } */
/* { dg-run "measured 2" -report "attempting to call malloc_usable_size" } */

/* { dg-run "twice 0" -report "attempting double-free" } */
/* { dg-run "long twice 0" -report "attempting double-free" } */
/* { dg-run "long twice 300000" -report "attempting double-free" } */
/* { dg-run "twice 5000000" -report "attempting double-free.*5000000-byte" } */
/* { dg-run "resize_freed" -report "attempting double-free" } */
/* { dg-run "inside 128 32" -report "attempting free on address which was not" } */
/* { dg-run "long inside 128 -16" -report "attempting free on address which was not" } */
/* { dg-run "inside 5000000 4096" -report "attempting free on address which was not" } */
/* { dg-run "not_heap 0" -report "attempting free on address which was not" } */
/* { dg-run "not_heap 1" -report "attempting free on address which was not" } */
/* { dg-run "not_heap 2" -report "attempting free on address which was not" } */

/* { dg-run "scribble 13 13" -report "heap-buffer-overflow.* 0 bytes after 13-byte" } */
/* { dg-run "scribble 13 13" -env "REZZAN_NONCE_SIZE=64" } */
/* { dg-run "long scribble 32 32" -report "heap-buffer-overflow.* 0 bytes after 32-byte" } */
/* { dg-run "long scribble 1000 1103" -report "heap-buffer-overflow" } */
/* { dg-run "scribble 64 -1" -report "heap-buffer-overflow.* before 64-byte" } */
/* { dg-run "scribble 5000000 5000000" -report "heap-buffer-overflow" } */
/* { dg-run "flood 5000" -report "heap-buffer-overflow.* 0 bytes after 48-byte" } */
/* { dg-run "long flood 5000" -report "heap-buffer-overflow.* 0 bytes after 48-byte" } */
/* { dg-run "flood -100000000" -report "heap-buffer-overflow" } */
/* { dg-run "long flood 100000000" -report "(heap-buffer-overflow|SEGV)" } */
/* { dg-run "abandon 24" } */
/* { dg-run "abandon 24" -env "REZZAN_OPTIONS=check_at_exit=1" -report "heap-buffer-overflow.* 0 bytes after 24-byte" } */
/* { dg-run "long abandon 24" -env "REZZAN_OPTIONS=check_at_exit=1" -report "heap-buffer-overflow.* 0 bytes after 24-byte" } */
/* { dg-run "abandon 5000000" -env "REZZAN_OPTIONS=check_at_exit=1" -report "heap-buffer-overflow" } */
/* { dg-run "long survive" -env "REZZAN_OPTIONS=halt_on_error=0:quarantine_size_mb=0" -output "double-free.*heap-buffer-overflow.*survived" -not "(ERROR: .*){3}" } */

#include <malloc.h>
#include "support.h"

/* Write the byte at PLACE as unchecked code would.  */

__attribute__ ((no_sanitize_address, noipa)) static void
poke (volatile char *place)
{
  *place = 'x';
}

/* Read at offset B from the middle one of three blocks of A bytes.  */

SCENARIO (beside)
{
  get (a);
  char *block = get (a);
  get (a);
  peek (block + b);
}

SCENARIO (past_last)
{
  peek ((char *) hide (aligned_alloc (2048, 8)) + 1008);
}

/* Have the kernel read from the end of a block of A bytes to well past it.  */

SCENARIO (sent_beyond)
{
  int ends[2];
  char *block = get (a);
  assert (pipe (ends) == 0);
  before ();
  hide ((void *) write (ends[1], block + a - 10, 10000));
}

/* Read a block of A bytes after B MiB of others have been freed.  */

SCENARIO (stale)
{
  char *block = get (a);
  free (hide (block));
  churn (b * MIB, 1000);
  for (int i = 0; i < 5000 && a < 1000; i++)
    get (a);
  peek (block + a / 2);
}

SCENARIO (moved)
{
  char *block = get (a);
  hide (realloc (hide (block), a - 1));
  peek (block);
}

SCENARIO (measured)
{
  char *block = get (10);
  if (a == 0)
    free (hide (block));
  assert (malloc_usable_size (a < 2 ? block + a : (char *) 0x123) == 0);
}

SCENARIO (twice)
{
  char *block = get (a);
  free (hide (block));
  free (get (a));
  free (block);
}

SCENARIO (resize_freed)
{
  char *block = get (10);
  free (hide (block));
  hide (realloc (block, 20));
}

SCENARIO (inside)
{
  free (get (a) + b);
}

SCENARIO (not_heap)
{
  static _Alignas (16) char global[32];
  _Alignas (16) char local[32];
  char *page = map (4096, PROT_READ, MAP_PRIVATE);
  free (hide (a == 0 ? global : a == 1 ? local : page + 16));
}

SCENARIO (scribble)
{
  char *block = get (a);
  poke (block + b);
  free (block);
}

/* Overwrite A bytes from a block on, and with them its neighbors.  */

SCENARIO (flood)
{
  char *block = get (48);
  for (int i = 0; i < 100; i++)
    get (48);
  for (long i = 0; i != a; i += a < 0 ? -1 : 1)
    poke (block + i);
  free (block);
}

SCENARIO (abandon)
{
  poke (get (a) + a);
}

/* Errors that do not halt leave the heap sound, and cause no others.  */

SCENARIO (survive)
{
  char *block = get (40);
  free (hide (block));
  free (block);
  block = get (40);
  poke (block + 40), poke (block + 63), poke (block - 1);
  free (block);
  churn (MIB, 40);
  fputs ("survived\n", stderr);
}

int
main (int argc __attribute__ ((unused)), char **argv)
{
  return run_scenario (argv, (struct scenario[]) {
      LISTED (beside), LISTED (past_last), LISTED (sent_beyond), LISTED (stale),
      LISTED (moved), LISTED (measured), LISTED (twice), LISTED (resize_freed),
      LISTED (inside), LISTED (not_heap), LISTED (scribble), LISTED (flood),
      LISTED (abandon), LISTED (survive) });
}
