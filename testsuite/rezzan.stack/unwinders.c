/* A C program opens C++ code.  Each throw reaches the unwinder that the code
   is bound to, which is not in the global scope.  Finding it neither waits for
   the dynamic linker nor disturbs dlerror.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels "-O2" } */
/* { dg-shared-library libshared.so thrower.aux.cc plain } */
/* { dg-shared-library libstatic.so thrower.aux.cc plain -static-libgcc } */
/* { dg-shared-library libother.so thrower.aux.cc plain "-Wl,--no-as-needed -lunwind" } */
/* { dg-timeout 20 } */
/* { dg-run "./libshared.so" } */
/* { dg-run "./libstatic.so" } */
/* { dg-run "./libother.so" } */

#include <dlfcn.h>
#include <string.h>
#include "test.h"

int
main (int argc UNUSED, char **argv)
{
  void *library = dlopen (argv[1], RTLD_NOW);
  assert (library);
  int (*round_trip) (int) = dlsym (library, "round_trip");

  assert (!dlopen ("./missing.so", RTLD_NOW));
  const char *message = dlerror ();
  assert (round_trip (42) == 42 && strstr (message, "missing.so"));
  assert (round_trip (43) == 43 && !dlerror ());
  return 0;
}
