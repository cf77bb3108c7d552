/* A fortified strcpy reads a freed string; ASan misses it when optimised.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-do run } */
/* { dg-options "-D_FORTIFY_SOURCE=2 -Wno-cpp" } */
/* { dg-shouldfail "rezzan" } */

#include <stdlib.h>
#include <string.h>
#include "test.h"

int
main (void)
{
  char local[4096], *block = hide (calloc (64, 1));
  char *text = hide (strcpy (block + 32, "stale"));
  free (hide (block));
  before ();
  strcpy (local, text);
  hide (local);
}

/* { dg-output "BEFORE.*ERROR: ReZZanSanitizer: heap-use-after-free" } */
