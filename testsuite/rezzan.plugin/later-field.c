/* A field is checked if the source compares it, although GCC has merged that
   comparison with the one before.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels "-O0 -O1 -O2 -Os" } */
/* { dg-run "0 1 0" } */
/* { dg-run "0 1 1" -report "heap-buffer-overflow.*READ of size " } */
/* { dg-run "0 2 1" } */
/* { dg-run "1 2 0" } */
/* { dg-run "1 2 1" -report "heap-buffer-overflow.*READ of size " } */
/* { dg-run "1 4 1" } */
/* { dg-run "2 2 0" } */
/* { dg-run "2 2 1" -report "heap-buffer-overflow.*READ of size " } */
/* { dg-run "3 4 0" } */
/* { dg-run "3 4 1" -report "heap-buffer-overflow.*READ of size " } */

#include <stdlib.h>
#include <string.h>
#include "test.h"

#define TEST static __attribute__ ((noipa)) int

struct __attribute__ ((aligned (8))) message
{
  char kind, flags;
  short length;
  char version, extra;
};

static struct message model = { 1, 1, 1, 1, 1 };

TEST two (struct message *m) { return m->kind == 1 && m->flags == 1; }
TEST three (struct message *m) { return m->kind != 1 || m->flags != 1 || m->length != 1; }

TEST
same (struct message *m)
{
  struct message *other = hide (&model);
  return m->kind == other->kind && m->flags == other->flags && m->length == other->length;
}

TEST apart (struct message *m) { return m->flags == 1 && m->extra == 1; }

/* The arguments are the test, the size of its block, and what that holds.  */

int
main (int argc UNUSED, char **argv)
{
  int (*tests[]) (struct message *) = { two, three, same, apart };
  size_t size = atoi (argv[2]);
  tests[atoi (argv[1])] (memset (malloc (size), atoi (argv[3]), size));
  return 0;
}
