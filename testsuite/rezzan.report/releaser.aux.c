/* A library that frees a block, in a function named NAME.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <stdlib.h>

__attribute__ ((noipa)) static int
NAME (void *block)
{
  free (block);
  return 0;
}

int
release (void *block)
{
  return NAME (block) + 1;
}
