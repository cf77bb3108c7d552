/* A fortified snprintf overruns a block whose size the compiler cannot see.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-do run } */
/* { dg-options "-D_FORTIFY_SOURCE=2 -Wno-cpp" } */
/* { dg-shouldfail "rezzan" } */

#include <stdio.h>
#include <stdlib.h>
#include "test.h"

int
main (int argc, char **argv UNUSED)
{
  char *p = hide (malloc (10));
  volatile size_t claimed = 20;
  snprintf (p, claimed, "%09d", argc);
  before ();
  snprintf (p, claimed, "%010d", argc);
}

/* { dg-output "BEFORE.*ERROR: ReZZanSanitizer: heap-buffer-overflow" } */
