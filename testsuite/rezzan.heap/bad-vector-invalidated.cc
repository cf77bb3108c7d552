/* A reference into a std::vector is read after push_back has moved the
   elements.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-do run } */
/* { dg-shouldfail "rezzan" } */

#include <vector>
#include "test.h"

static volatile int sink;

int
main ()
{
  std::vector<int> numbers (8, 1);
  int &kept = *(int *) hide (&numbers[6]);
  numbers.push_back (2);
  before ();
  sink = kept;
}

/* { dg-output "BEFORE.*ERROR: ReZZanSanitizer: heap-use-after-free" } */
