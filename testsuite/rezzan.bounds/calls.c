/* A call of the C library leaves a member array.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-do run } */
/* { dg-additional-options "-fplugin-arg-rezzan-bounds=1 -w" } */
/* { dg-levels "-O0 -O2 {-O2 -D_FORTIFY_SOURCE=1}" } */

#define _GNU_SOURCE
#include <stdarg.h>
#include <unistd.h>
#include <wchar.h>
#include "expect.aux.h"

struct record
{
  long head;
  char name[8];
  char after[24];
  wchar_t wide[4];
  int count;
  void *link;
  struct { char label[4]; int value; } items[2];
  long tail[2];
};

static struct record global;
static char buffer[64];

/* Return a string of N letters.  */

__attribute__ ((noipa)) static const char *
letters (long n)
{
  return "aaaaaaaaaaaaaaaa" + 16 - n;
}

__attribute__ ((noipa)) static const wchar_t *
wide_letters (long n)
{
  return L"aaaaaaaa" + 8 - n;
}

/* Make R's name a string of N letters, whether that fits or not.  */

__attribute__ ((noipa)) static void
set_name (struct record *r, long n)
{
  strcpy (hide (r->name), letters (n));
}

/* Return a stream that holds N letters.  */

static FILE *
stream (long n)
{
  static FILE *file;
  file = file ? file : tmpfile ();
  rewind (file);
  assert (ftruncate (fileno (file), 0) == 0);
  fputs (letters (n), file);
  fflush (file);
  rewind (file);
  return file;
}

static void
print (struct record *r, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  vsnprintf (r->name, 20, format, arguments);
  va_end (arguments);
}

__attribute__ ((noipa)) static void
writes (struct record *r)
{
  LIMIT ("name", 8, 9, memcpy (r->name, buffer, n));
  LIMIT ("name", 5, 6, memmove (r->name + 3, buffer, n));
  LIMIT ("name", 0, -1, memcpy (r->name + n, buffer, 2));
  LIMIT ("name", 4, 5, memcpy (&r->name[n], buffer, 4));
  LIMIT ("name", 8, 32, memset (r->name, 0, n));
  LIMIT ("name", 8, 9, bzero (r->name, n));
  LIMIT ("name", 8, 9, __builtin___memcpy_chk (r->name, buffer, n, -1));
  LIMIT ("name", 7, 8, strcpy (r->name, letters (n)));
  LIMIT ("name", 7, 8, sink = *stpcpy (r->name, letters (n)));
  LIMIT ("name", 4, 5, strcpy (stpcpy (r->name, letters (3)), letters (n)));
  LIMIT ("name", 4, 5, strcpy (r->name, "abc.d"); strchr (r->name, '.')[n] = 0);
  LIMIT ("name", 4, 5, strcat (strcpy (r->name, letters (3)), letters (n)));
  LIMIT ("name", 8, 9, strncpy (r->name, "a", n));
  LIMIT ("name", 4, 5, set_name (r, 3); strcat (r->name, letters (n)));
  LIMIT ("name", 4, 5, set_name (r, 3); strncat (r->name, letters (12), n));
  LIMIT ("name", 7, 8, sprintf (r->name, "%s", letters (n)));
  LIMIT ("name", 9999999, 10000000, sprintf (r->name, "%ld", n));
  LIMIT ("name", 7, 8, snprintf (r->name, 20, "%s", letters (n)));
  LIMIT ("name", 8, 9, snprintf (r->name, n, "%s", letters (12)));
  LIMIT ("name", 7, 8, print (r, "%s", letters (n)));
  LIMIT ("name", 7, 8, sscanf (letters (n), "%*d%s", r->after);
	 sscanf (letters (n), "%n%[a-z]", &r->count, r->name));
  LIMIT ("name", 7, 8, fgets (r->name, 20, stream (n)));
  LIMIT ("name", 4, 5, fread (r->name, 2, n, stream (12)));
  LIMIT ("name", 8, 9, pread (fileno (stream (n)), r->name, input (20), 0));
  LIMIT ("name", 8, 9, char *p = r->name; while (n--) p = p + 1, memset (p - 1, 0, 1));
  LIMIT ("wide", 3, 4, wcscpy (r->wide, wide_letters (n)));
  LIMIT ("wide", 4, 5, wmemset (r->wide, 0, n));
  LIMIT ("wide", 3, 4, swprintf (r->wide, 6, L"%ls", wide_letters (n)));
  LIMIT ("items", 1, 2, strcpy (r->items[n].label, "abc"));

  /* GCC would turn these into moves.  */
  LEAVES ("name", memcpy (r->name, buffer, 16));
  LEAVES ("name", memset (r->name + 4, 0, 8));
  LEAVES ("name", strcpy (r->name, "12345678"));
  LEAVES ("name", sprintf (r->name, "12345678"));
  LEAVES ("name", strncpy (r->name, "a", 32));
  LEAVES ("label", memcpy (r->items[0].label, "abcdefg", 8));

  /* The size of the wrong thing, which reaches a pointer.  */
  LEAVES ("name", memcpy (r->name, buffer, 64));
  PASSES (memcpy (r->name + input (50), buffer, input (0)));
  PASSES (sscanf ("", "%s", r->name + input (9)));
}

__attribute__ ((noipa)) static void
reads (struct record *r)
{
  LIMIT ("name", 8, 9, memcpy (buffer, r->name, n));
  LIMIT ("name", 8, 9, sink = memcmp (buffer, r->name, n));
  LIMIT ("name", 8, 9, fwrite (r->name, 1, n, stream (0)));
  LIMIT ("name", 8, 9, write (fileno (stream (0)), r->name, n));
  LIMIT ("name", 7, 8, set_name (r, n); sink = strlen (r->name));
  LIMIT ("name", 7, 8, set_name (r, n); strcpy (buffer, r->name));
  LIMIT ("name", 7, 8, set_name (r, n); free (hide (strdup (r->name))));
  LIMIT ("name", 7, 8, set_name (r, n); fprintf (stream (0), "%*d%%%s", 1, 2, r->name));
  LIMIT ("name", 7, 8, set_name (r, n); sink = strcmp (letters (12), r->name));
  LIMIT ("name", 7, 8, set_name (r, n); sink = !strchr (r->name, 'b'));

  /* Each of these may stop in time.  */
  set_name (r, 12);
  LIMIT ("name", 8, 9, sink = strnlen (r->name, n));
  LIMIT ("name", 8, 9, sink = strncasecmp (r->name, "AAAAAAAAAAAA", n));
  LIMIT ("name", 8, 9, sprintf (buffer, "%.*s", (int) n, r->name));
  LIMIT ("name", 'a', 0, sink = !memchr (r->name, n, 20));
  PASSES (sprintf (buffer, "%.8s", r->name));
  PASSES (sink = strcmp (r->name, "aaab"));
}

int
main (void)
{
  struct record local = { 0 }, *heap = calloc (1, sizeof *heap);
  writes (heap);
  reads (heap);
  LIMIT ("name", 7, 8, strcpy (local.name, letters (n)));
  LEAVES ("name", strcpy (global.name, "12345678"));
  LEAVES ("name", memcpy (global.name + 6, buffer, 4));
  REPORTS ("WRITE of size 11 ", "0 bytes after member", strcpy (heap->name, letters (10)));
  free (heap);
  return failures;
}
