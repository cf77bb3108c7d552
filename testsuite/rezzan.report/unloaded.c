/* A frame in a library that has been unloaded keeps its name, even when other
   libraries have been at its address before and since.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels "-O2" } */
/* { dg-shared-library libone.so releaser.aux.c rezzan -DNAME=in_one } */
/* { dg-shared-library libtwo.so releaser.aux.c plain -DNAME=in_two } */
/* { dg-run "0" -report {heap-use-after-free.*freed by [^#]*#0 0x\w+ (in in_one |\(./libone)} } */
/* { dg-run "1" -report {heap-use-after-free.*freed by [^#]*#0 0x\w+ (in in_two |\(./libtwo)} } */
/* { dg-run "2" -report {heap-use-after-free.*freed by [^#]*#0 0x\w+ (in in_one |\(./libone)} } */
/* { dg-run "3" -report {heap-use-after-free.*freed by [^#]*#0 0x\w+ (in in_two |\(./libtwo)} } */

#include <dlfcn.h>
#include <stdlib.h>
#include "test.h"

int
main (int argc UNUSED, char **argv)
{
  char *blocks[4];
  for (int i = 0; i < 4; i++)
    {
      void *library = dlopen (i % 2 ? "./libtwo.so" : "./libone.so", RTLD_NOW);
      int (*release) (void *) = dlsym (library, "release");
      release (blocks[i] = malloc (10));
      assert (i == 3 || dlclose (library) == 0);
    }
  return *(volatile char *) blocks[atoi (argv[1])];
}
