/* The format parsers must agree with glibc on random formats.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels -O1 } */

#include "../fuzz/formats.c"

int
main (void)
{
  static const char *const pieces[] = {
    "%", "%", "%", "%", "1$", "2$", "*", ".", "0", "3", "-", "'", "h", "l", "L",
    "z", "q", "m", "a", "c", "d", "f", "n", "p", "s", "S", "[", "^", "]", " "
  };
  srand (1);
  for (int round = 0; round < 100000; round++)
    {
      char data[100] = "", *end = data;
      for (int count = rand () % 10; count > 0; count--)
	end = stpcpy (end, pieces[rand () % ARRAY_SIZE (pieces)]);
      end = stpcpy (end + 1, "12 3.5 abc de");
      LLVMFuzzerTestOneInput (data, end - data);
    }
  return 0;
}
