/* Eight wide accesses with no alignment need more probes than there are
   registers.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels "-O2" } */
/* { dg-run "" } */
/* { dg-run "overread" -report "heap-buffer-overflow.*READ of size 64 " } */

#include <stdlib.h>

struct line
{
  char bytes[64];
};

struct line a, b, c, d, e, f, g, h;

__attribute__ ((noipa)) static void
spread (const struct line *lines)
{
  a = lines[0], b = lines[1], c = lines[2], d = lines[3];
  e = lines[4], f = lines[5], g = lines[6], h = lines[7];
}

int
main (int argc, char **argv)
{
  (void) argv;
  spread (calloc (1, 8 * sizeof (struct line) - (argc > 1)));
  return 0;
}
