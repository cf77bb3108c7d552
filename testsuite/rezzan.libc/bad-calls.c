/* Overlaps, negative sizes, freed strings, and overflows that go far.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels "-O0 -O2" } */
/* { dg-additional-options -U_FORTIFY_SOURCE } */
/* { dg-run memcpy -report memcpy-param-overlap } */
/* { dg-run wmemcpy -report wmemcpy-param-overlap } */
/* { dg-run strcpy -report strcpy-param-overlap } */
/* { dg-run strncpy -report strncpy-param-overlap } */
/* { dg-run strcat -report strcat-param-overlap } */
/* { dg-run strncat -report strncat-param-overlap } */
/* { dg-run wcscpy -report wcscpy-param-overlap } */
/* { dg-run negative-memset -report negative-size-param } */
/* { dg-run negative-strncpy -report negative-size-param } */
/* { dg-run negative-wmemset -report negative-size-param } */
/* { dg-run freed-printf -report heap-use-after-free } */
/* { dg-run freed-strlen -report heap-use-after-free } */
/* { dg-run freed-large-write -report heap-use-after-free } */
/* { dg-run freed-large-open -report heap-use-after-free } */

/* A string with no end is charged to its own block, whatever follows.  */
/* { dg-run unterminated -report "heap-buffer-overflow.*0 bytes after 20000-byte" } */
/* { dg-run unterminated -env REZZAN_OPTIONS=layout=wide -report "heap-buffer-overflow.*0 bytes after 20000-byte" } */

/* A long write is stopped while the stack can still be walked.  */
/* { dg-run far-sprintf -report "stack-buffer-overflow.*WRITE of size 100000 .* in main " } */
/* { dg-run far-read -report "stack-buffer-overflow.* in main " } */
/* { dg-run far-fread -report "stack-buffer-overflow.* in main " } */
/* { dg-run far-fgets -report "stack-buffer-overflow.* in main " } */
/* { dg-run far-mbstowcs -report "stack-buffer-overflow.* in main " } */

/* This one overwrites the return address before it is judged.  */
/* { dg-run far-sscanf -report "stack-buffer-overflow.* in overflow_far " } */

/* A call that is allowed to go on is reported once, and does its work.  */
/* { dg-run go-on -env REZZAN_OPTIONS=halt_on_error=0 -output "ERROR.*went on: 24" -not "ERROR.*ERROR" } */

#define _GNU_SOURCE
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include <wchar.h>
#include "test.h"

#define FAR 100000

static const char *chosen;
static volatile size_t sink, four = 4, negative = -3;

#define WHEN(name, ...)							\
  if (strcmp (chosen, name) == 0)					\
    sink = (size_t) hide ((void *) (size_t) (__VA_ARGS__))

/* Return a freed block of SIZE that held a string.  */

static char *
freed (size_t size)
{
  char *block = strcpy (hide (malloc (size)), "stale");
  free (hide (block));
  return block;
}

static __attribute__ ((noipa)) void
overflow_far (const char *text, int fd)
{
  _Alignas (wchar_t) char local[16];
  char *p = hide (local);
  WHEN ("far-sprintf", sprintf (p, "%.*s", FAR, text));
  WHEN ("far-read", read (fd, p, FAR));
  WHEN ("far-fread", fread (p, FAR, 1, fdopen (fd, "r")));
  WHEN ("far-fgets", fgets (p, FAR, fdopen (fd, "r")));
  WHEN ("far-sscanf", sscanf (text, "%200s", p));
  WHEN ("far-mbstowcs", mbstowcs ((wchar_t *) p, text, FAR));
}

int
main (int argc, char **argv)
{
  char *p = strcpy (hide (calloc (64, 1)), "abcdef");
  wchar_t *wide = wcscpy (hide (calloc (64, 1)), L"abcdef");
  chosen = argv[argc - 1];
  WHEN ("memcpy", memcpy (hide (p + 3), p, four));
  WHEN ("wmemcpy", wmemcpy (wide, hide (wide + 3), four));
  WHEN ("strcpy", strcpy (hide (p + 6), hide (p)));
  WHEN ("strncpy", strncpy (hide (p + 3), p, four));
  WHEN ("strcat", strcat (hide (p), hide (p + 5)));
  WHEN ("strncat", strncat (hide (p), p, four));
  WHEN ("wcscpy", wcscpy (wide, hide (wide + 1)));
  WHEN ("negative-memset", memset (p, 0, negative));
  WHEN ("negative-strncpy", strncpy (p, hide ("a"), negative));
  WHEN ("negative-wmemset", wmemset (wide, 0, negative));
  WHEN ("freed-printf", printf ("%d %s.", 1, freed (64)));
  WHEN ("freed-strlen", strlen (freed (64)));
  WHEN ("freed-large-write", write (1, freed (1 << 20) + 50000, 1));
  WHEN ("freed-large-open", open (freed (1 << 20) + 50000, O_RDONLY));

  char *endless = memset (hide (malloc (20000)), 'a', 20000);
  freed (20000);
  WHEN ("unterminated", strlen (hide (endless)));

  char *text = memset (hide (calloc (FAR, 1)), 'a', FAR - 1);
  int fd = memfd_create ("text", 0);
  assert (pwrite (fd, text, FAR, 0) == FAR);
  overflow_far (text, fd);
  WHEN ("go-on", printf ("went on: %zd\n", read (fd, hide (malloc (4)), 24)));
  return 0;
}
