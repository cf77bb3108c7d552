/* Random words, the kernel's start-up random bytes and the first rand
   values are all harmless as data.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-do run } */

#include <assert.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/random.h>

__attribute__ ((noipa)) static void
check (uint64_t value)
{
  static volatile uint64_t words[3];
  for (int low = 0; low < 8; low++)
    {
      words[0] = words[1] = (value & ~7ul) | low;
      words[2] = -words[0];
      assert (words[0] + words[2] == 0
	      && ((volatile unsigned char *) words)[7] == value >> 56);
    }
}

int
main (void)
{
  int unseeded = rand ();
  srand (1);
  assert (unseeded == rand ());
  uint64_t startup[2], pool[32];
  memcpy (startup, (void *) getauxval (AT_RANDOM), 16);
  check (startup[0]), check (startup[1]), check (startup[0] ^ startup[1]);
  for (int round = 0; round < 2000; round++)
    {
      assert (getrandom (pool, sizeof pool, 0) == sizeof pool);
      for (int i = 0; i < 32; i++)
	check (pool[i]);
    }
}
