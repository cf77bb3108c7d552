/* The last word before a PROT_NONE page, a hole and a file's end holds each
   byte value in turn, with signals blocked.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-do run } */

#include <assert.h>
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

__attribute__ ((noipa)) static void
exercise (unsigned char *end)
{
  volatile unsigned char *p = end - 8;
  for (int value = 0; value < 256; value++)
    {
      unsigned char copy[8];
      *(volatile int *) &errno = 77;
      for (int i = 7; i >= 0; i--)
	p[i] = value;
      for (int i = 0; i < 8; i++)
	assert (p[i] == value);
      for (int n = 1; n <= 8; n++)
	assert (!memcmp (memcpy (copy, end - n, n), end - n, n));
      assert (*(volatile int *) &errno == 77);
    }
}

int
main (void)
{
  int rw = PROT_READ | PROT_WRITE;
  sigset_t all;
  sigfillset (&all);
  sigprocmask (SIG_BLOCK, &all, 0);
  FILE *file = tmpfile ();
  assert (file && ftruncate (fileno (file), 4096) == 0);
  unsigned char *shared = mmap (0, 8192, rw, MAP_SHARED, fileno (file), 0);
  unsigned char *map
      = mmap (0, 5 * 4096, rw, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  assert (mprotect (map + 4096, 4096, PROT_NONE) == 0
	  && munmap (map + 3 * 4096, 4096) == 0);
  exercise (map + 4096);
  exercise (map + 3 * 4096);
  exercise (shared + 4096);
}
