/* Print a digest of the addresses that a seeded run of calls is given.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support.h"

int
main (void)
{
  static char *blocks[256];
  uint64_t state = 7, digest = 0;
  for (int i = 0; i < 20000; i++)
    {
      char **block = &blocks[draw (&state, 256)];
      free (*block);
      *block = get (draw (&state, draw (&state, 300) ? 2000 : 3 * MIB));
      digest = digest * 31 + (uintptr_t) *block;
    }
  printf ("%lx\n", digest);
  return 0;
}
