/* A bad access stays although GCC knows what a good one would find there.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels "-O1 -O2 -O3" } */
/* { dg-run "element 0" } */
/* { dg-run "element 1" -report "stack-buffer-overflow.*READ of size 4 " } */
/* { dg-run "loop 8" } */
/* { dg-run "loop 9" -report "heap-buffer-overflow.*WRITE of size " } */
/* { dg-run "memset 8" } */
/* { dg-run "memset 9" -report "heap-buffer-overflow.*WRITE of size 9 " } */

#include <stdlib.h>
#include <string.h>
#include "test.h"

#define OPAQUE static __attribute__ ((noipa))

OPAQUE int
only_element (int index, int value)
{
  int array[1] = { value };
  return array[index];
}

OPAQUE void
clear_by_loop (int size)
{
  char *block = calloc (8, 1);
  for (int i = 0; i < size; i++)
    block[i] = 0;
  hide (block);
}

OPAQUE void
clear_by_memset (int size)
{
  hide (memset (calloc (8, 1), 0, size));
}

int
main (int argc, char **argv)
{
  int number = atoi (argv[2]);
  if (argv[1][0] == 'e')
    assert (only_element (number, argc) == argc);
  else if (argv[1][0] == 'l')
    clear_by_loop (number);
  else
    clear_by_memset (number);
  return 0;
}
