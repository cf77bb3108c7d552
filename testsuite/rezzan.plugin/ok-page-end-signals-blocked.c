/* With all signals blocked, the last byte before an unmapped hole is used,
   and the hole stays free afterwards.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-do run } */

#include <assert.h>
#include <signal.h>
#include <sys/mman.h>

int
main (void)
{
  int rw = PROT_READ | PROT_WRITE, anonymous = MAP_PRIVATE | MAP_ANONYMOUS;
  char *map = mmap (0, 3 * 4096, rw, anonymous, -1, 0);
  volatile char *last = map + 4095;
  sigset_t all;
  sigfillset (&all);
  sigprocmask (SIG_BLOCK, &all, 0);
  assert (munmap (map + 4096, 4096) == 0);
  *last = 6;
  assert (*last == 6);
  assert (mmap (map + 4096, 4096, rw, anonymous | MAP_FIXED_NOREPLACE, -1, 0)
	  == map + 4096);
  assert (last[1] == 0);
}
