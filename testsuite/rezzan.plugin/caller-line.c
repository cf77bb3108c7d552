/* A report from the C library names the line of the call that was made, even
   if that is a function's last act and another branch has the same call.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels "-O2 -Os" } */
/* { dg-run "0" -report "\[^\n\]*double-free.*#\[01\] \[^\n\]* in release \[^\n\]*:100" } */
/* { dg-run "1" -report "\[^\n\]*double-free.*#\[01\] \[^\n\]* in release \[^\n\]*:200" } */

#include <stdlib.h>
#include "test.h"

static __attribute__ ((noipa)) void
release (void *block, int which)
{
  if (which == 0)
    {
      hide ("first");
#line 100
      free (block);
    }
  else
    {
      hide ("second");
#line 200
      free (block);
    }
}

int
main (int argc UNUSED, char **argv)
{
  void *block = malloc (1);
  free (hide (block));
  release (block, atoi (argv[1]));
  return 0;
}
