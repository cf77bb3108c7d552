/* An overlap is found in a `memcpy' of any size, however GCC expands it, and
   only there.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels "-O0 -O2 {-O2 -D_FORTIFY_SOURCE=2} {-Os -flto}" } */
/* { dg-additional-options "-Wno-restrict" } */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#include "test.h"

#define OPAQUE static __attribute__ ((noipa))

static inline void
helper (char *to, const char *from, size_t size)
{
  memcpy (to, from, size);
}

#define COPIERS(n)							\
  OPAQUE void plain_##n (char *to, char *from) { memcpy (to, from, n); }	\
  OPAQUE void inlined_##n (char *to, char *from) { helper (to, from, n); } \
  OPAQUE void restricted_##n (char *restrict to, char *restrict from)	\
  { memcpy (to, from, n); }
#define ROWS(n) { n, plain_##n }, { n, inlined_##n }, { n, restricted_##n },
#define SIZES(x) x (2) x (3) x (4) x (8) x (16) x (32) x (40)

SIZES (COPIERS)

static const struct
{
  int size;
  void (*copy) (char *, char *);
} copiers[] = { SIZES (ROWS) };

struct pair { long first, second; };

OPAQUE void assign (struct pair *to, struct pair *from) { *to = *from; }
OPAQUE void move (char *to, char *from) { memmove (to, from, 16); }

/* Return whether COPY reports an overlap, given TO and FROM.  */

static int
reports (void (*copy) (char *, char *), char *to, char *from)
{
  int ends[2], status;
  assert (pipe (ends) == 0);
  if (fork () == 0)
    {
      dup2 (ends[1], STDERR_FILENO);
      copy (to, from);
      _exit (0);
    }
  close (ends[1]);
  char text[8192] = "";
  FILE *output = fdopen (ends[0], "r");
  size_t length = fread (text, 1, sizeof text - 1, output);
  fclose (output);
  wait (&status);
  assert ((status != 0) == (length != 0));
  assert (length == 0 || strstr (text, "memcpy-param-overlap"));
  return status != 0;
}

/* { dg-set-target-env-var REZZAN_OPTIONS "symbolize=0" } */

int
main (void)
{
  char *middle = (char *) calloc (256, 1) + 128;
  for (size_t i = 0; i < sizeof copiers / sizeof *copiers; i++)
    {
      int size = copiers[i].size;
      int distances[] = { -size, 1 - size, -1, 0, 1, size - 1, size };
      for (size_t j = 0; j < sizeof distances / sizeof *distances; j++)
	assert (reports (copiers[i].copy, middle + distances[j], middle)
		== (distances[j] != 0 && abs (distances[j]) < size));
    }
  assign ((struct pair *) middle, (struct pair *) middle);
  move (middle, middle + 1);
  return 0;
}
