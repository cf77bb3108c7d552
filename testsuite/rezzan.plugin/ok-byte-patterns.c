/* Heap, stack and global buffers full of each byte value are never mistaken
   for poison.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-do run } */

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static unsigned char global[61];

__attribute__ ((noipa)) static void
check (unsigned char *buffer, size_t n, int value)
{
  volatile unsigned char *p = buffer;
  size_t sum = 0;
  memset (buffer, value, n);
  for (size_t i = 0; i < n; i++)
    sum += p[i];
  for (size_t i = 0; i < n; i++)
    p[i] = value;
  assert (sum == n * value);
}

int
main (void)
{
  for (int value = 0; value < 256; value++)
    {
      unsigned char local[67], *heap = malloc (40 + value);
      check (global, sizeof global, value);
      check (local, sizeof local, value);
      check (heap, 40 + value, value);
      free (heap);
    }
}
