/* Load the library in the first argument, and have it write at the index
   in the second.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

int
main (int argc, char **argv)
{
  void *library = argc == 3 ? dlopen (argv[1], RTLD_NOW) : NULL;
  if (!library)
    {
      puts (dlerror ());
      return 1;
    }
  void (*poke) (int) = dlsym (library, "poke");
  poke (atoi (argv[2]));
  return 0;
}
