/* A struct copy from a short block starts and ends in live blocks, with
   only its middle in a redzone; ASan misses it.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-do run } */
/* { dg-shouldfail "rezzan" } */

#include <stdlib.h>
#include "test.h"

struct record
{
  char bytes[400];
};
static struct record copy;

__attribute__ ((noipa)) static void
fetch (struct record *to, const struct record *from)
{
  *to = *from;
}

int
main (void)
{
  char *block[16];
  for (int i = 0; i < 16; i++)
    block[i] = hide (calloc (200, 1));
  before ();
  fetch (&copy, (struct record *)block[8]);
}

/* { dg-output "BEFORE.*ERROR: ReZZanSanitizer: heap-buffer-overflow" } */
