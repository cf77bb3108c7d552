/* Poison that is narrower than a redzone is found in the middle of a range.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels "-O2" } */
/* { dg-set-target-env-var REZZAN_OPTIONS "symbolize=0" } */
/* { dg-run "poison none" } */
/* { dg-run "poison call" -report "use-after-poison.*READ of size 64 " } */
/* { dg-run "poison long" -report "use-after-poison.*WRITE of size 200 " } */
/* { dg-run "poison inline" -report "use-after-poison.*READ of size 64 " } */
/* { dg-run "poison fields" -report "use-after-poison.*WRITE of size 8 " } */
/* { dg-run "front call" -report "use-after-poison" } */
/* { dg-run "back call" -report "use-after-poison" } */

#include <sanitizer/asan_interface.h>
#include <stdlib.h>
#include <string.h>
#include "test.h"

/* Poison the second word of POOL alone, in the way that HOW names.  */

static void
lay_gap (char *pool, const char *how)
{
  if (!strcmp (how, "poison"))
    ASAN_POISON_MEMORY_REGION (pool + 8, 8);
  else if (!strcmp (how, "front"))
    {
      ASAN_POISON_MEMORY_REGION (pool + 8, 248);
      ASAN_UNPOISON_MEMORY_REGION (pool + 16, 240);
    }
  else
    {
      ASAN_POISON_MEMORY_REGION (pool - 64, 80);
      ASAN_UNPOISON_MEMORY_REGION (pool - 64, 72);
    }
}

__attribute__ ((noipa)) static void
set_fields (long *fields)
{
  fields[0] = 5;
  fields[2] = 7;
  fields[1] = 3;
}

int
main (int argc, char **argv)
{
  char copy[64], *pool = (char *) hide (calloc (1, 320)) + 64;
  assert (argc == 3);
  lay_gap (pool, argv[1]);
  hide (memcpy (hide (copy), pool + 16, (size_t) hide ((void *) 64)));

  if (!strcmp (argv[2], "call"))
    hide (memcpy (hide (copy), pool, (size_t) hide ((void *) 64)));
  else if (!strcmp (argv[2], "long"))
    hide (memset (pool, 0, (size_t) hide ((void *) 200)));
  else if (!strcmp (argv[2], "inline"))
    hide (memcpy (hide (copy), pool, 64));
  else if (!strcmp (argv[2], "fields"))
    set_fields ((long *) pool);
  return 0;
}
