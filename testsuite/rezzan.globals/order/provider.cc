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
const int *pointer = compute () ? &constant : NULL;
only_destroyed destroyed = { 42 }, zeroed[2];
int numbers[2] = { 1, compute () };
only_destroyed listed[2] = { { 1 }, { compute () } };

/* The optimizer finds that nothing writes to this, and makes it read-only.  */
static struct blank
{
  blank () {} // cppcheck-suppress uninitMemberVar
  int values[8];
} unwritten;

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
  return hidden ? hidden + unwritten.values[std::rand () % 8] : 0;
}

char
get_element (unsigned index)
{
  return record.kept[index % 8];
}

int
get_local ()
{
  static int local = compute ();
  return local;
}
