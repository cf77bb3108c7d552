/* The library of own-functions.c.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <string.h>

/* Not libc's functions.  */
int err, warn, error;

/* Not libc's, and its first argument is no format.  */

long
warnx (long a, double b)
{
  err = warn = error = a;
  return err + b;
}

static int
one (void)
{
  return 1;
}

/* The dynamic linker calls this while it relocates the library.  */

static int (*resolve (void)) (void)
{
  char text[50];
  memset (text, 0, sizeof text);
  memcpy (text, "abcd", 4);
  memmove (text + 1, text, 4);
  strcpy (text + strnlen (text, 9), "e");
  return (strcmp (text, "aabcde") || memcmp (strchr (text, 'd'), "de", 3)
	  ? NULL : one);
}

static int chosen (void) __attribute__ ((ifunc ("resolve")));

int
resolved_early (void)
{
  return chosen ();
}
