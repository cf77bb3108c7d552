/* The optimizers still know what a pinned call reads and writes.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels "-O1 -O2 {-O2 -fplugin-arg-rezzan-scope=0} {-O2 -D_FORTIFY_SOURCE=2}" } */

#include <string.h>
#include "test.h"

#define OPAQUE static __attribute__ ((noipa))

struct text { char bytes[40]; };

OPAQUE void
from_local (char *to, size_t size)
{
  char local[40];
  local[0] = 'L';
  __builtin_memmove (to, local, size);
}

OPAQUE void
from_parameter (char *to, size_t size, struct text text)
{
  text.bytes[0] = 'P';
  memcpy (to, text.bytes, size);
  text.bytes[0] = 'Q';
  __builtin_memcpy (to + 1, text.bytes, size);
}

OPAQUE size_t
length_after_clearing (size_t size, struct text text)
{
  strcpy (text.bytes, "hello");
  memset (text.bytes + 2, 0, size);
  return strlen (text.bytes);
}

int
main (void)
{
  struct text text = { "" };
  char result[3] = "";
  from_local (result, 1);
  assert (strcmp (result, "L") == 0);
  from_parameter (result, 1, text);
  assert (strcmp (result, "PQ") == 0);
  assert (length_after_clearing (1, text) == 2);
  return 0;
}
