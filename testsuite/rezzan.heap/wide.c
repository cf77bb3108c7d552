/* The wide layout catches far overflows and late uses, in bounded memory.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels "-O2" } */
/* { dg-set-target-env-var REZZAN_OPTIONS "layout=wide" } */
/* { dg-run "far 1000" -report "heap-buffer-overflow.* 0 bytes after 1000-byte" } */
/* { dg-run "far 2500" -report "heap-buffer-overflow.* 1500 bytes after 1000-byte" } */
/* { dg-run "far 31000" -report "heap-buffer-overflow.* 30000 bytes after 1000-byte" } */
/* { dg-run "far 61000" -report "heap-buffer-overflow.* 8632 bytes before 1000-byte" } */
/* { dg-run "far -9000" -report "heap-buffer-overflow.* 9000 bytes before 1000-byte" } */
/* { dg-run "no-guards far 31000" -report "heap-buffer-overflow.* 30000 bytes after 1000-byte" } */
/* { dg-run "no-guards far -9000" -report "heap-buffer-overflow.* 9000 bytes before 1000-byte" } */
/* { dg-run "limited far 31000" -report "heap-buffer-overflow.* 30000 bytes after 1000-byte" } */
/* { dg-run "last 60000" -report "heap-buffer-overflow.* 60000 bytes after 1000-byte" } */
/* { dg-run "no-guards last 60000" -report "heap-buffer-overflow.* 60000 bytes after 1000-byte" } */
/* { dg-run "ahead 1" -report "heap-buffer-overflow|SEGV" } */
/* { dg-run "ahead 20" -report "SEGV" } */
/* { dg-run "gaps" } */
/* { dg-run "no-guards gaps" } */
/* { dg-run "late 1000 1000" -report "heap-use-after-free.*1000-byte" -output BEFORE } */
/* { dg-run "no-guards late 30000 1000" -report "heap-use-after-free.*30000-byte" -output BEFORE } */
/* { dg-run "no-guards late 1000 30" -report "heap-use-after-free.*1000-byte" -output BEFORE } */
/* { dg-run "no-guards hoard 60000" -report "heap-buffer-overflow" -not "compact layout.*compact layout" } */
/* { dg-run "limited hoard 60000" -report "heap-buffer-overflow" -output "compact layout" -not "compact layout.*compact layout" } */

#include <malloc.h>
#include "support.h"

/* Read at offset A from one of many live blocks.  */

SCENARIO (far)
{
  static char *blocks[4000];
  for (int i = 0; i < 4000; i++)
    blocks[i] = get (1000);
  peek (blocks[2000] + a);
}

SCENARIO (last)
{
  peek (get (1000) + 1000 + a);
}

/* Read the place of the block that is to come A blocks after many others.  Its
   page is poisoned if it has been opened in advance, and otherwise closed.  */

SCENARIO (ahead)
{
  churn (100 * 1000, 1000);
  peek (get (1000) + a * 68 * KIB);
}

/* Beyond its own pages, each block has 64 KiB of nothing on both sides.  */

SCENARIO (gaps)
{
  enum { BLOCKS = 300 };
  static uintptr_t start[BLOCKS], end[BLOCKS];
  uint64_t state = 1;
  for (int i = 0; i < BLOCKS; i++)
    {
      size_t size = draw (&state, i % 2 ? 4000 : 20000);
      start[i] = (uintptr_t) memalign (16 << draw (&state, 10), size);
      end[i] = start[i] + size;
    }
  for (int i = 0; i < BLOCKS; i++)
    {
      uintptr_t low = (start[i] - 8) & -4096, high = end[i] & -4096;
      high += readable_p (high + 4096) ? 4096 : 0;
      assert (readable_p (low) && readable_p (high));
      for (size_t distance = 4096; distance <= 64 * KIB; distance += 4096)
	assert (!readable_p (low - distance) && !readable_p (high + distance));
    }
}

/* Read a block of A bytes after B MB of others like it.  */

SCENARIO (late)
{
  char *block = get (a);
  free (hide (block));
  for (long done = 0; done < b * 1000000; done += a)
    {
      char *other = get (a);
      assert (other != block);
      free (other);
    }
  assert (PEAK < 48 * MIB && status_bytes ("VmPTE:") < MIB);
  peek (block);
}

/* Keep A blocks, more than the layout may map.  The last is still guarded,
   and the program can still map memory itself.  */

SCENARIO (hoard)
{
  char *block = get (20);
  for (long i = 1; i < a; i++)
    block = get (20);
  for (int i = 0; i < 1000; i++)
    assert (map (16 * KIB, PROT_READ, MAP_SHARED) != MAP_FAILED);
  peek (block + 20);
}

int
main (int argc __attribute__ ((unused)), char **argv)
{
  return run_scenario (argv, (struct scenario[]) {
      LISTED (far), LISTED (last), LISTED (ahead), LISTED (gaps),
      LISTED (late), LISTED (hoard) });
}
