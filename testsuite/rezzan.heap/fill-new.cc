/* A link that a constructor forgot to set does not pass for null.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-run "" -report "SEGV" } */

#include "test.h"

struct node
{
  node *volatile next;
};

int
main ()
{
  auto list = static_cast<node *> (hide (new node));
  before ();
  while (list)
    list = list->next;
}
