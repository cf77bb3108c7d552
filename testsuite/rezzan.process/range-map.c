/* Seeded random ranges, of all sizes and packed tightly, are found as a list
   of them says.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels "-O2" } */
/* { dg-compiler plain } */
/* { dg-additional-options "-D_GNU_SOURCE -iquote [file dirname $::srcdir]/libzzan" } */

#include <assert.h>
#include <stdlib.h>
#include "base/pages.c"
#include "base/range-map.c"

enum { COUNT = 2000 };

static struct zzan_range ranges[COUNT];
static bool added[COUNT];
static struct zzan_range_map all;

/* Assert that ADDRESS is found in the range that has it, if any does.  */

static void
compare (uintptr_t address)
{
  struct zzan_range *expected = NULL;
  for (int i = 0; i < COUNT; i++)
    if (added[i] && zzan_in_range_p (&ranges[i], address))
      expected = &ranges[i];
  assert (zzan_range_find (&all, address, NULL) == expected);
}

int
main (void)
{
  srand (1);
  uintptr_t next = 0;
  for (int i = 0; i < COUNT; i++)
    {
      size_t scale = (size_t) 4096 << rand () % (i % 50 ? 3 : 24);
      next += rand () % 2 ? 0 : rand ();
      if (i == COUNT / 2)
	next = (uintptr_t) 0x7e << 40;
      ranges[i] = (struct zzan_range) { next, next + scale + rand () % scale };
      next = ranges[i].high;
    }

  for (int round = 0; round < 3 * COUNT; round++)
    {
      int i = rand () % COUNT;
      added[i] = !added[i];
      (added[i] ? zzan_range_add : zzan_range_remove) (&all, &ranges[i]);
      const struct zzan_range *range = &ranges[rand () % 2 ? i : rand () % COUNT];
      compare (range->low - 1);
      compare (range->low);
      compare (range->low + rand () % (range->high - range->low));
      compare (range->high - 1);
      compare (range->high);
    }
  compare (UINTPTR_MAX);
  return 0;
}
