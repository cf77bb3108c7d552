/* A derived object is deleted through a base class with no virtual
   destructor.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-do run } */
/* { dg-shouldfail "rezzan" } */

#include "test.h"

struct Base
{
  int id;
};

struct Derived : Base
{
  int extra;
};

int
main ()
{
  Base *b = (Base *) hide (static_cast<Base *> (new Derived ()));
  before ();
  delete b;
}

/* { dg-output "BEFORE.*ERROR: ReZZanSanitizer: new-delete-type-mismatch" } */
