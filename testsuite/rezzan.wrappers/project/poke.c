/* A library that writes where it is told to.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <stdlib.h>

/* Write the byte at INDEX in a block of 13.  */

void
poke (int index)
{
  static volatile char *volatile block;
  block = malloc (13);
  block[index] = 1;
}
