/* A libFuzzer harness whose inputs end in a hash of the rest, which only its
   own mutator can supply.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

size_t LLVMFuzzerMutate (uint8_t *data, size_t size, size_t max_size);

static volatile int sink;

static uint64_t
hash (const uint8_t *data, size_t size)
{
  uint64_t sum = 1;
  while (size--)
    sum = (sum + data[size]) * 0x9e3779b97f4a7c15;
  return sum;
}

size_t
LLVMFuzzerCustomMutator (uint8_t *data, size_t size, size_t max_size,
			 unsigned seed __attribute__ ((unused)))
{
  if (getenv ("OVERRUN"))
    data[max_size] = 0;
  size = LLVMFuzzerMutate (data, size > 8 ? size - 8 : 0, max_size - 8);
  uint64_t sum = hash (data, size);
  memcpy (data + size, &sum, 8);
  return size + 8;
}

size_t
LLVMFuzzerCustomCrossOver (const uint8_t *first, size_t first_size,
			   const uint8_t *second, size_t second_size,
			   uint8_t *result, size_t max_size, unsigned seed)
{
  if (getenv ("CROSS") && max_size >= 5)
    return memcpy (result, "cross", 5), 5;
  size_t size = seed % 2 ? first_size : second_size;
  memcpy (result, seed % 2 ? first : second, size);
  return size;
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  if (size == 5 && memcmp (data, "cross", 5) == 0 && getenv ("CROSS"))
    abort ();
  if (size < 10 || getenv ("CROSS"))
    return 0;
  uint64_t sum;
  memcpy (&sum, data + size - 8, 8);
  /* Keep CmpLog from seeing the answer.  */
  sum ^= hash (data, size - 8);
  if (__builtin_popcountll (sum * 3) == 0 && data[0] / 4 == 'G' / 4)
    sink = data[size];
  return 0;
}
