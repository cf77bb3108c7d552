/* A program and its libraries may define functions that we wrap, and may
   call the commonest before the runtime has been relocated.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels -O1 } */
/* { dg-shared-library libown.so own-functions.aux.c plain -Wl,-z,now } */
/* { dg-additional-options "-fno-builtin -lown" } */

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include "test.h"

extern long warnx (long, double);
extern int resolved_early (void);

static volatile int calls;

size_t
strlen (const char *string)
{
  calls++;
  return (const char *) memchr (string, 0, 99) - string;
}

int
vsnprintf (char *to, size_t size, const char *format, va_list arguments)
{
  (void) to, (void) size, (void) format, (void) arguments;
  abort ();
}

int
main (void)
{
  char text[9];
  calls = 0;
  char *copy = strdup ("abc");
  assert (snprintf (text, sizeof text, "%s", copy) == 3);
  free (copy);
  assert (strcat (text, "d") && calls == 0);
  size_t length = strlen (text);
  assert (length == 4 && calls == 1);
  assert (warnx (8, 2.0) == 10);
  assert (resolved_early () == 1);
  return 0;
}
