/* Have the library write at the index in the argument.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <stdlib.h>

void poke (int index);

int
main (int argc, char **argv)
{
  poke (argc > 1 ? atoi (argv[1]) : 0);
  return 0;
}
