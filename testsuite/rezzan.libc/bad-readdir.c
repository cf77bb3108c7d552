/* A directory stream cannot be read once it is closed.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-run "" -report "heap-use-after-free.*READ" } */

#include <dirent.h>
#include "test.h"

int
main (void)
{
  DIR *stream = opendir (".");
  closedir (hide (stream));
  return !readdir (stream);
}
