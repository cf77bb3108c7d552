/* The static array of an inline function, a comdat object, is overrun by
   one; ASan misses it.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-do run } */
/* { dg-options "-fplugin-arg-rezzan-layout=wide" } */
/* { dg-shouldfail "rezzan" } */

#include "test.h"

inline char *
scratch ()
{
  static char buffer[18];
  return buffer;
}

int
main ()
{
  volatile char *p = (char *) hide (scratch ());
  p[17] = 1;
  before ();
  (void) p[18];
}

/* { dg-output "BEFORE.*ERROR: ReZZanSanitizer: global-buffer-overflow" } */
