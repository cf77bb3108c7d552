/* A target that reads the file that its argument names, or else `fixed.in'.  It
   overflows a block on a `B', if it is run as its variable NEEDS demands.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>

/* The library that is to be preloaded defines this.  */
extern int preloaded __attribute__ ((weak));

int
main (int argc, char **argv)
{
  const char *path = argc > 1 ? argv[1] : "fixed.in";
  const char *pattern = getenv ("NEEDS");
  if (!&preloaded || !pattern || fnmatch (pattern, path, 0) != 0
      || !freopen (path, "r", stdin))
    return 0;
  volatile char *block = malloc (4);
  block[getchar () == 'B' ? 4 : 0] = 1;
  free ((void *) block);
  return 0;
}
