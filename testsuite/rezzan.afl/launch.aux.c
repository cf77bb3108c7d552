/* A libFuzzer harness whose variable FAULT says what the input `B!' does.
   Each of the letters a, b and c has an edge.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <assert.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Room for 100,000 more edges, as in a large program.  */
#ifdef LARGE_MAP
__asm__ (".pushsection __sancov_guards, \"aw\"; .zero 400000; .popsection");
#endif

static const char *fault;
static volatile int sink;
static void *volatile block;

int
LLVMFuzzerInitialize (int *argc __attribute__ ((unused)),
		      char ***argv __attribute__ ((unused)))
{
  fault = getenv ("FAULT") ? getenv ("FAULT") : "none";
  if (strcmp (fault, "chdir") == 0 && chdir ("more") != 0)
    abort ();
  return 0;
}

static void
fail (const uint8_t *data, size_t size)
{
  assert (strcmp (fault, "assert") != 0);
  if (strcmp (fault, "overflow") == 0)
    sink = data[size];
  else if (strcmp (fault, "exit") == 0)
    exit (0);
  else if (strcmp (fault, "hang") == 0)
    pause ();
  else if (strcmp (fault, "allocate") == 0)
    free (block = malloc (64 << 20));
  else if (strcmp (fault, "leak") == 0)
    block = malloc (24);
  else if (strcmp (fault, "grow") == 0)
    for (int i = 0; i < 64; i++)
      block = memset (malloc (1 << 20), 1, 1 << 20);
  block = NULL;
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  assert (size > 0 || strcmp (fault, "empty") != 0);
  assert (size <= 3 || strcmp (fault, "long") != 0);
  assert (size < 12 || memcmp (data, "open, sesame", 12) != 0);
  if (size > 1 && data[0] == 'B' && data[1] == '!')
    fail (data, size);
  if (memchr (data, 'a', size))
    sink = 1;
  if (memchr (data, 'b', size))
    sink = 2;
  if (memchr (data, 'c', size))
    sink = 3;
  return 0;
}
