/* Fortified code passes SIZE_MAX for a buffer of unknown size, which the
   snprintf of glibc 2.37 and later cannot take.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-do run } */
/* { dg-levels "-O2" } */

#include <stdint.h>
#include <string.h>

int
main (void)
{
  char text[16];
  volatile size_t unknown = SIZE_MAX;
  return (__builtin___sprintf_chk (text, 1, unknown, "%s %d ", "ab", 1) != 5
	  || strcmp (text, "ab 1 ") != 0);
}
