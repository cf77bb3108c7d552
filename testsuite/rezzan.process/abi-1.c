/* An object of the first release links with new ones, and is still checked.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels "-O2" } */
/* { dg-additional-sources abi-1.aux.s } */
/* { dg-run "good" } */
/* { dg-run "heap" -report "heap-buffer-overflow" } */
/* { dg-run "global" -report "global-buffer-overflow.*'released_global'" } */
/* { dg-run "own" -report "global-buffer-overflow.*'released_own'" } */
/* { dg-run "local" -report "stack-buffer-overflow.*'local'" } */
/* { dg-run "alloca" -report "dynamic-stack-buffer-overflow" } */
/* { dg-run "scope" -report "stack-use-after-scope.*'inner'" } */
/* { dg-run "wild" -report "SEGV on unknown address 0x0+10 " } */

#include <stdlib.h>
#include <string.h>
#include "test.h"

extern char released_global[];
extern __thread char released_own[];
int released_read (const char *, long);
int released_local (long), released_alloca (long), released_scope (long);

char *
use (char *object)
{
  return object;
}

int
main (int argc UNUSED, char **argv)
{
#define INDEX(name) (strcmp (argv[1], name) == 0 ? 10 : 9)
  released_read (malloc (10), INDEX ("heap"));
  released_read (released_global, INDEX ("global"));
  released_read (released_own, INDEX ("own"));
  released_local (INDEX ("local"));
  released_alloca (INDEX ("alloca"));
  released_scope (INDEX ("scope"));
  if (strcmp (argv[1], "wild") == 0)
    released_read (NULL, 16);
  return 0;
}
