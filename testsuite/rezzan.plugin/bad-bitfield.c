/* A bitfield is written that lies wholly past the end of a truncated
   header.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-do run } */
/* { dg-shouldfail "rezzan" } */

#include <stdlib.h>
#include "test.h"

struct header
{
  int length;
  unsigned version : 3, flags : 9;
};

__attribute__ ((noipa)) static void
mark (struct header *h)
{
  h->flags = 5;
}

int
main (void)
{
  struct header *h = hide (calloc (4, 1));
  h->length = 1;
  before ();
  mark (h);
}

/* { dg-output "BEFORE.*ERROR: ReZZanSanitizer: heap-buffer-overflow" } */
