/* A destroyed std::string's characters are appended to another string, so
   the bad read is made inside the C++ library.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-do run } */
/* { dg-shouldfail "rezzan" } */

#include <string>
#include "test.h"

int
main ()
{
  std::string *gone = new std::string (50, 'x'), out;
  out.reserve (100);
  const char *text = (char *) hide ((void *) gone->data ());
  delete gone;
  before ();
  out.append (text, 50);
  hide (&out);
}

/* { dg-output "BEFORE.*ERROR: ReZZanSanitizer: heap-use-after-free" } */
