/* LLVMFuzzerMutate stays within its buffer, and both grows and shrinks.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-do run } */
/* { dg-levels "-O1" } */

#include <assert.h>

#include "../../afl-glue/harness/mutate.c"

int
main (void)
{
  assert (LLVMFuzzerMutate (NULL, 0, 0) == 0);
  for (size_t room = 1; room < 200; room += 1 + room / 4)
    {
      uint8_t *data = calloc (room, 1), *before = malloc (room);
      int grown = 0, shrunk = 0, changed = 0;
      for (int round = 0; round < 1000; round++)
	{
	  size_t size = round % (room + 1);
	  memcpy (before, data, room);
	  size_t result = LLVMFuzzerMutate (data, size, room);
	  assert (result >= 1 && result <= room);
	  grown += result > size;
	  shrunk += result < size;
	  changed += result == size && memcmp (data, before, size) != 0;
	}
      assert (grown > 20 && changed > 200 && (shrunk > 20 || room == 1));
      free (data);
      free (before);
    }
  return 0;
}
