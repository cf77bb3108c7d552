/* A fortified printf formats a freed string; ASan misses it when optimised.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-do run } */
/* { dg-options "-D_FORTIFY_SOURCE=2 -Wno-cpp" } */
/* { dg-shouldfail "rezzan" } */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include "test.h"

int
main (void)
{
  char *block = hide (calloc (64, 1));
  char *text = hide (strcpy (block + 32, "stale"));
  free (hide (block));
  before ();
  printf ("%d: %s\n", 1, text);
}

/* { dg-output "BEFORE.*ERROR: ReZZanSanitizer: heap-use-after-free" } */
