/* A new block starts with the fill, from whichever call and whichever part of
   the heap.  The arguments of `filled' are the fill and its greatest length.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels "-O2" } */
/* { dg-run "filled 190 4096" } */
/* { dg-run "long filled 190 4096" } */
/* { dg-run "filled 190 4096" -env "REZZAN_OPTIONS=layout=wide" } */
/* { dg-run "filled 7 21" -env "ASAN_OPTIONS=malloc_fill_byte=7:max_malloc_fill_size=21" } */
/* { dg-run "long filled 170 2000000" -env "REZZAN_OPTIONS=malloc_fill_byte=0xAa:max_malloc_fill_size=2000000" } */
/* { dg-run "filled 247 4096" -env "REZZAN_OPTIONS=malloc_fill_byte=247" } */
/* { dg-run "filled 0 0" -env "REZZAN_OPTIONS=max_malloc_fill_size=0" } */
/* { dg-run "filled 190 4096" -env "REZZAN_OPTIONS=malloc_fill_byte=256" -output "ignoring malloc_fill_byte.*0 to 255" } */
/* { dg-run "unterminated 4096" -report "heap-buffer-overflow" } */
/* { dg-run "long unterminated 24" -report "heap-buffer-overflow" } */

#include <malloc.h>
#include "support.h"

static long fill, most;

/* Check the SIZE bytes at START, of which up to LENGTH are to be the fill.  */

static void
check (const void *start, size_t size, size_t length)
{
  const unsigned char *bytes = hide (start);
  for (size_t i = 0; i < size; i++)
    assert (bytes[i] == (i < length ? fill : 0));
}

/* Likewise for the whole of BLOCK, and free it.  */

static void
check_block (void *block, size_t size, size_t length)
{
  check (block, size, length);
  free (block);
}

SCENARIO (filled)
{
  static const size_t sizes[]
    = { 1, 13, 21, 22, 128, 129, 4095, 4096, 4097, 70001, 300000, 2100000 };
  fill = a, most = b;
  for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++)
    {
      size_t size = sizes[i];
      check_block (malloc (size), size, most);
      check_block (calloc (size, 1), size, 0);
      check_block (memalign (256, size), size, most);
      check_block (realloc (hide (NULL), size), size, most);

      char *grown = realloc (hide (calloc (size, 1)), 2 * size);
      check (grown + size, size, most);
      check_block (grown, size, 0);
    }
}

SCENARIO (unterminated)
{
  const char *text = hide (malloc (a));
  before ();
  assert (strlen (text) < (size_t) a);
}

int
main (int argc __attribute__ ((unused)), char **argv)
{
  return run_scenario (argv, (struct scenario[]) {
      LISTED (filled), LISTED (unterminated) });
}
