/* A libFuzzer harness with a `main' of its own.  It adds to the file `calls'
   a line for each input: how many calls its process has had, and the size.
   Its cleanup makes the file `clean'.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>

int LLVMFuzzerRunDriver (int *, char ***, int (*) (const uint8_t *, size_t));
size_t LLVMFuzzerMutate (uint8_t *, size_t, size_t);

size_t (*volatile mutate) (uint8_t *, size_t, size_t) = LLVMFuzzerMutate;
static int record, calls;

static int
try_input (const uint8_t *data __attribute__ ((unused)), size_t size)
{
  dprintf (record, "%d %zu\n", ++calls, size);
  return 0;
}

void
LLVMFuzzerCleanup (void)
{
  creat ("clean", 0644);
}

int
main (int argc, char **argv)
{
  record = open ("calls", O_WRONLY | O_CREAT | O_APPEND, 0644);
  return LLVMFuzzerRunDriver (&argc, &argv, try_input);
}
