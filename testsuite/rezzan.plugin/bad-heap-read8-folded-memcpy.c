/* A fixed-size memcpy, folded to one misaligned eight-byte load, ends one
   byte past a 12-byte block.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-do run } */
/* { dg-shouldfail "rezzan" } */

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include "test.h"

__attribute__ ((noipa)) static uint64_t
load (const char *p)
{
  uint64_t value;
  memcpy (&value, p, sizeof value);
  return value;
}

int
main (void)
{
  char *p = hide (calloc (12, 1));
  load (p + 4);
  before ();
  load (p + 5);
}

/* { dg-output "BEFORE.*ERROR: ReZZanSanitizer: heap-buffer-overflow" } */
