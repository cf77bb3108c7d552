/* Accesses of every width and string calls touch the first and last bytes
   of a page between two PROT_NONE pages.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-do run } */

#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include "test.h"

#define TRY(type)                                                             \
  do                                                                          \
    {                                                                         \
      typedef type __attribute__ ((aligned (1), may_alias)) loose;            \
      for (int back = 0; back < 9; back++)                                    \
	{                                                                     \
	  volatile loose *last = (loose *)(end - sizeof (type) - back),       \
			 *first = (loose *)(page + back);                     \
	  *last = 7, *first = 8;                                              \
	  assert (*last + *first == 15);                                      \
	}                                                                     \
    }                                                                         \
  while (0)

int
main (void)
{
  char *map
      = mmap (0, 3 * 4096, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  char *page = map + 4096, *end = page + 4096, copy[40];
  assert (mprotect (page, 4096, PROT_READ | PROT_WRITE) == 0);
  TRY (char);
  TRY (short);
  TRY (int);
  TRY (long);
  TRY (__int128);
  TRY (long double);
  for (size_t n = 1; n < 40; n++)
    {
      char *s = hide (end - n);
      memset (s, 'x', n);
      assert (strnlen (s, n) == n && !memchr (s, 0, n));
      s[n - 1] = 0;
      assert (strlen (s) == n - 1 && !strcmp (strcpy (copy, s), s));
      assert (!memcmp (memcpy (s, copy, n), copy, n));
      assert (snprintf (copy, sizeof copy, "%s", s) == (int) n - 1);
    }
}
