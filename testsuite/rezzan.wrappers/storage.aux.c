/* Write the last byte of an object in each kind of storage.  For the kind
   that the argument names, write the next byte instead.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#define _GNU_SOURCE 1

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char global[13];
static __thread char own[13];
static const char *chosen;

__attribute__ ((noipa)) static void
touch (const char *kind, volatile char *object)
{
  object[12 + (strcmp (kind, chosen) == 0)] = 0;
}

int
main (int argc, char **argv)
{
  char local[13], *text;
  chosen = argc > 1 ? argv[1] : "";
  if (asprintf (&text, "%12d", argc) < 0)
    return 2;
  touch ("global", global);
  touch ("tls", own);
  touch ("stack", local);
  touch ("heap", text);
  free (text);
  return 0;
}
