/* The last bytes of a one-page file are read through a longer mapping,
   whose next page would raise SIGBUS.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-do run } */

#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include "test.h"

int
main (void)
{
  FILE *file = tmpfile ();
  assert (file);
  for (int i = 0; i < 4096; i++)
    fputc (i % 7, file);
  fflush (file);
  volatile char *p = mmap (0, 8192, PROT_READ, MAP_SHARED, fileno (file), 0);
  assert (p != MAP_FAILED);
  long sum = 0;
  for (int i = 0; i < 4096; i++)
    sum += p[i];
  assert (sum == 585 * 21);
  char tail[5];
  memcpy (tail, hide ((char *) p + 4091), 5);
  assert (tail[4] == 4095 % 7);
}
