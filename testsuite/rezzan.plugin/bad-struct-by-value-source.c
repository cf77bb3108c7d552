/* A struct is passed by value straight from a block that is four bytes too
   short.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-do run } */
/* { dg-shouldfail "rezzan" } */

#include <stdlib.h>
#include "test.h"

struct five
{
  int cell[5];
};

__attribute__ ((noipa)) static int
first (struct five f)
{
  return f.cell[0];
}

int
main (void)
{
  struct five *p = hide (calloc (4, sizeof (int)));
  before ();
  return first (*p);
}

/* { dg-output "BEFORE.*ERROR: ReZZanSanitizer: heap-buffer-overflow" } */
