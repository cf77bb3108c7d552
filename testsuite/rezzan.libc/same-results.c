/* The wrappers that do libc's work themselves must give its results and
   keep errno.  The strings are random, are rich in TAG, and end where their
   heap blocks or their mappings do.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels -O1 } */
/* { dg-additional-options "-fno-builtin -ldl" } */

#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <wchar.h>
#include "test.h"

#define LONGEST 9000
#define AREA (10 * 4096)

static void *libc;

/* libc's own NAME.  */
#define OWN(name)							\
  ({									\
    static __typeof__ (&name) own;					\
    if (!own)								\
      own = dlsym (libc, #name);					\
    assert (own && own != name);					\
    own;								\
  })

#define SAME(name, ...)							\
  assert (name (__VA_ARGS__) == OWN (name) (__VA_ARGS__))

static _Alignas (wchar_t) char ours[8 * LONGEST + 99], theirs[sizeof ours];

/* NAME must leave the same first SIZE bytes in a buffer that holds a short
   string, and return the same place in it.  */
#define SAME_COPY(type, size, name, ...)				\
  do									\
    {									\
      memset (ours, 'x', size);						\
      memset (ours + 4 * (rand () % 3), 0, 4);				\
      memcpy (theirs, ours, size);					\
      char *x = (char *) name ((type *) ours, __VA_ARGS__);		\
      char *y = (char *) OWN (name) ((type *) theirs, __VA_ARGS__);	\
      assert (x && y ? x - ours == y - theirs : x == y);		\
      assert (OWN (memcmp) (ours, theirs, size) == 0);			\
    }									\
  while (0)

/* One letter in so many may be other than `a'.  */
static int spacing;

static int
random_letter (void)
{
  return rand () % spacing ? 'a' : "aaaab,\xf7\xf7"[rand () % 8];
}

static size_t
random_length (void)
{
  return rand () % (rand () % 20 ? 40 : LONGEST);
}

/* Return SIZE bytes that end at the end of AREA, or else of a block, which
   is put in *BLOCK.  */

static void *
place (size_t size, char *area, void **block)
{
  size_t before = rand () % 8 * (size % 4 ? 1 : 4);
  *block = malloc (before + size);
  return rand () % 3 ? (char *) *block + before : area + AREA - size;
}

/* Split copies of STRING at SET in each way.  */

static void
try_splitting (const char *string, const char *set)
{
  char *a = strcpy (ours, string), *b = strcpy (theirs, string), *x, *y;
  char *rest_a = NULL, *rest_b = NULL;
  do
    {
      x = strtok_r (a, set, &rest_a);
      y = OWN (strtok_r) (b, set, &rest_b);
      assert (x && y ? x - ours == y - theirs && !strcmp (x, y) : x == y);
      assert (rest_a - ours == rest_b - theirs);
      a = b = NULL;
    }
  while (x);

  rest_a = strcpy (ours, string), rest_b = strcpy (theirs, string);
  do
    {
      x = strsep (&rest_a, set);
      y = OWN (strsep) (&rest_b, set);
      assert (x && y ? x - ours == y - theirs && !strcmp (x, y) : x == y);
    }
  while (x);
}

static void
try_narrow (const char *a, const char *b, size_t length)
{
  size_t limit = rand () % (length + 20), size = 2 * length + 60;
  int letter = "ab,\xf7z"[rand () % 6];
  const char *tail = b + strlen (b) - rand () % (strlen (b) + 1) % 30;
  assert (strlen (a) == length);
  SAME (strnlen, a, limit);
  SAME (strchr, a, letter);
  SAME (strchrnul, a, letter);
  SAME (memchr, a, letter, limit % (length + 2));
  SAME (rawmemchr, a, 0);
  SAME (strcmp, a, b);
  SAME (strncmp, a, b, limit);
  SAME (strcspn, a, tail);
  SAME (strpbrk, a, tail);
  SAME (strstr, a, tail);
  SAME (strstr, a, b);
  SAME_COPY (char, size, strcpy, a);
  SAME_COPY (char, size, stpcpy, a);
  SAME_COPY (char, size, strncpy, a, limit);
  SAME_COPY (char, size, stpncpy, a, limit);
  SAME_COPY (char, size, strcat, a);
  SAME_COPY (char, size, strncat, a, limit);
  SAME_COPY (char, size, memccpy, a, letter, limit % (length + 2));
  if (length < 40)
    try_splitting (a, tail);
  char *copy = strndup (a, limit);
  assert (strlen (copy) == strnlen (a, limit) && !strncmp (copy, a, limit));
  free (copy);
}

static void
try_wide (const wchar_t *a, size_t length)
{
  size_t limit = rand () % (length + 20), size = (2 * length + 24) * sizeof *a;
  wchar_t letter = "ab,\xf7z"[rand () % 6];
  assert (wcslen (a) == length);
  SAME (wcsnlen, a, limit);
  SAME (wcschr, a, letter);
  SAME (wcschrnul, a, letter);
  SAME (wmemchr, a, letter, limit % (length + 2));
  SAME_COPY (wchar_t, size, wcscpy, a);
  SAME_COPY (wchar_t, size, wcpncpy, a, limit);
  SAME_COPY (wchar_t, size, wcsncat, a, limit);
}

int
main (void)
{
  libc = dlopen ("libc.so.6", RTLD_NOW);
  char *areas = mmap (NULL, 6 * AREA, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS,
		      -1, 0);
  for (int i = 0; i < 3; i++)
    mprotect (areas + 2 * i * AREA, AREA, PROT_READ | PROT_WRITE);

  srand (1);
  for (int round = 0; round < 10000; round++)
    {
      void *blocks[3];
      spacing = round % 2 ? 1 : 200;
      size_t length = random_length ();
      size_t other_length = rand () % 2 ? length : random_length ();
      char *a = place (length + 1, areas, &blocks[0]);
      char *b = place (other_length + 1, areas + 2 * AREA, &blocks[1]);
      wchar_t *wide = place ((length + 1) * sizeof *wide, areas + 4 * AREA,
			     &blocks[2]);
      size_t common = rand () % (length + 9);
      for (size_t i = 0; i < length; i++)
	wide[i] = a[i] = random_letter ();
      for (size_t i = 0; i < other_length; i++)
	b[i] = i < common && i < length ? a[i] : random_letter ();
      wide[length] = a[length] = b[other_length] = 0;

      errno = EDOM;
      try_narrow (a, b, length);
      try_wide (wide, length);
      assert (errno == EDOM);
      for (int i = 0; i < 3; i++)
	free (blocks[i]);
    }
  return 0;
}
