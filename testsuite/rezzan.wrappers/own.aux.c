/* A function with the name of one that the runtime wraps.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <stdio.h>

int
atoi (const char *text)
{
  printf ("own atoi of %s\n", text);
  return 0;
}
