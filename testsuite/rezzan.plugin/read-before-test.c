/* A parser reads its fields, and only then tests that they are there.  The
   optimizers would move the reads below the test.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels "-O1 -O2 -O3 -Os" } */
/* { dg-run "2" } */
/* { dg-run "1" -report {heap-buffer-overflow.*READ of size 1 .*#0 [^\n]*read-before-test.c:18} } */

#include <stdlib.h>
#include "test.h"

__attribute__ ((noipa)) static int
parse (const unsigned char *packet, size_t length)
{
  int flags = packet[0];
  int type = packet[1];
  if (length < 2)
    return 0;
  return type * 3 + flags;
}

int
main (int argc __attribute__ ((unused)), char **argv)
{
  size_t length = atoi (argv[1]);
  return parse (calloc (length, 1), length);
}
