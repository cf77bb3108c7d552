/* An access within a variable is checked in a unit that poisons memory.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-run "static 3" } */
/* { dg-run "static 40" -report "use-after-poison.*READ of size 1 " } */
/* { dg-run "local 3" } */
/* { dg-run "local 40" -report "use-after-poison.*READ of size 1 " } */

#include <rezzan.h>
#include <stdlib.h>
#include "test.h"

static char pool[64] __attribute__ ((aligned (8)));

int
main (int argc UNUSED, char **argv)
{
  char local[64] __attribute__ ((aligned (8))) = "";
  unsigned index = atoi (argv[2]) % 64u;
  rezzan_poison (pool + 32, 32);
  rezzan_poison (local + 32, 32);
  int value = argv[1][0] == 's' ? pool[index] : local[index];
  rezzan_unpoison (local + 32, 32);
  return value;
}
