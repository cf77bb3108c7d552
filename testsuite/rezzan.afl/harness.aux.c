/* A libFuzzer harness.  The input `x' and more reads one byte too far, `k'
   keeps the pointer for the next input, and `-' asks to be left out.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <stdint.h>
#include <stdio.h>

static const volatile uint8_t *kept;
static volatile int sink, ready;

int
LLVMFuzzerInitialize (int *argc, char ***argv)
{
  printf ("initialized with %s\n", (*argv)[*argc - 1]);
  return 0;
}

void
LLVMFuzzerCleanup (void)
{
  puts ("cleaned up");
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  if (!ready)
    ready = 1;
  printf ("input of %zu\n", size);
  if (kept)
    sink = *kept;
  if (size == 0)
    return 0;
  if (data[0] == '-')
    return -1;
  if (size > 1 && data[0] == 'x')
    sink = data[size];
#ifdef KEEP
  if (data[0] == 'k')
    kept = data;
#endif
  return 0;
}
