/* A program may define libc's functions, and call the checking ones by
   AddressSanitizer's names.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels "-O2" } */
/* { dg-additional-options "-fno-builtin" } */
/* { dg-run "" } */
/* { dg-run "freed" -report "heap-use-after-free" } */

#include <stdlib.h>
#include <string.h>
#include "test.h"

extern __typeof__ (malloc) __interceptor_malloc;
extern __typeof__ (free) __interceptor_free;
extern __typeof__ (strlen) __interceptor_strlen;

static volatile int calls;

void *
malloc (size_t size)
{
  calls++;
  return __interceptor_malloc (size);
}

void
free (void *block)
{
  calls++;
  __interceptor_free (block);
}

size_t
strlen (const char *string)
{
  calls++;
  return __interceptor_strlen (string);
}

int
main (int argc, char **argv)
{
  (void) argv;
  calls = 0;
  char *text = strcpy (malloc (5), "text");
  assert (strlen (text) == 4);
  free (hide (text));
  assert (calls == 3);
  return argc > 1 && strlen (text);
}
