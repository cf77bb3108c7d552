/* The unit of init-order.sh that defines the globals.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <cstdlib>
#include "provider.h"

__attribute__ ((noipa)) int
compute ()
{
  return 42;
}

int computed = compute (), constant = 42;
static int hidden = compute ();
made record;
only_destroyed destroyed = { 42 };

made::~made ()
{
  if (value != 42)
    std::abort ();
}

only_destroyed::~only_destroyed ()
{
  compute ();
}

int
get_private ()
{
  return hidden;
}

int
get_local ()
{
  static int local = compute ();
  return local;
}
