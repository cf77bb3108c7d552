/* A view into a temporary short string, stored inside the string object,
   outlives the temporary.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-do run } */
/* { dg-shouldfail "rezzan" } */

#include <string>
#include "test.h"

__attribute__ ((noipa)) static std::string
label ()
{
  return "short";
}

int
main ()
{
  volatile char *view = (char *) hide ((void *) label ().data ());
  before ();
  (void) view[2];
}

/* { dg-output "BEFORE.*ERROR: ReZZanSanitizer: stack-use-after-scope" } */
