/* The dynamic linker holds no lock over the constructors at start-up, so a
   thread may open a library while the executable is being registered.  Both
   are then checked.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels "-O2" } */
/* { dg-additional-options "-pthread" } */
/* { dg-plain-sources loading.aux.c } */
/* { dg-shared-library libtls.so tls.aux.c } */

#include <dlfcn.h>
#include <rezzan.h>
#include "test.h"

extern void *library;
static char own[8];

int
main (void)
{
  assert (library);
  assert (rezzan_is_poisoned (own + sizeof own));
  assert (rezzan_is_poisoned ((char *) dlsym (library, "shared") + 8));
  return 0;
}
