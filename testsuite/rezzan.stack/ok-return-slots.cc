/* Objects that point at themselves are built in return slots, passed by
   value and packed into a base's tail padding.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-do run } */

#include <string>
#include <vector>
#include "test.h"

struct Self
{
  char text[11] = "0123456789", *at = text;

  Self () {}

  Self (const Self &) {}

  bool sound () const { return at == text && at[9] == '9'; }
};

struct Base
{
  long wide = 1;
  char narrow = 2;

  virtual ~Base () {}
};

struct Derived : Base
{
  char tucked = 3;
};

struct Large
{
  long cell[9];
};

__attribute__ ((noipa)) static Self
named (void **where)
{
  Self s;
  *where = &s;
  return s;
}

__attribute__ ((noipa)) static bool
by_value (Self s)
{
  return s.sound ();
}

__attribute__ ((noipa)) static Large
rotate (Large in)
{
  Large out;
  for (int i = 0; i < 9; i++)
    out.cell[i] = ((Large *) hide (&in))->cell[(i + 1) % 9];
  return *(Large *) hide (&out);
}

int
main ()
{
  void *where;
  Self s = named (&where);
  assert (where == &s && s.sound () && by_value (s)
	  && by_value (named (&where)));
  Derived d;
  *(Base *) hide (&d) = Base ();
  Large l = { { 0, 1, 2, 3, 4, 5, 6, 7, 8 } };
  l = rotate (rotate (l));
  assert (d.tucked == 3 && l.cell[8] == 1);
  std::vector<std::string> words;
  for (int n = 0; n < 40; n++)
    words.insert (words.begin (), std::string (n, 'w') + "!");
  const std::string &extended = words[39] + words[0];
  assert (extended.size () == 41 && extended.back () == '!');
}
