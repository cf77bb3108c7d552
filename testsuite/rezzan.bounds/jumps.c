/* An offset clears the redzones, and lands in another object.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-do run } */
/* { dg-additional-options "-fplugin-arg-rezzan-bounds=1 -w -pthread" } */
/* { dg-levels "-O0 -O2 {-O3 -flto} {-O1 -fplugin-arg-rezzan-layout=wide}" } */

#include <alloca.h>
#include <pthread.h>
#include <stdint.h>
#include "expect.aux.h"

struct row { int id; char cells[12]; int sum; };

int first[64], second[64];
static char large[5000], larger[9000];

/* Return how far B is from A.  */

__attribute__ ((noipa)) static long
distance (const void *a, const void *b)
{
  return (intptr_t) b - (intptr_t) a;
}

/* Each of these touches P[N] or near it, in its own way.  */
#define WAY(name, ...) \
  __attribute__ ((noipa)) static void name (char *p, long n) { __VA_ARGS__; }

WAY (store, p[n] = 0)
WAY (load_int, sink = ((int *) p)[n / 4])
WAY (field, sink = ((struct row *) p)[n / (long) sizeof (struct row)].id)
WAY (member, sink = ((struct row *) p)->cells[n < 0 || n > 99 ? n : 0])
WAY (copy, char bytes[4]; memcpy (bytes, p + n, input (4)); hide (bytes))
WAY (loop, for (long i = 0, end = input (4); i < end; i++) sink = p[n + i])
WAY (walk, p += n; for (long i = input (4); i--;) sink = *p++)
WAY (stride, for (long i = input (2); i--; p += n) sink = *p)
WAY (skip, for (long i = n / 16; i > 0; i--) p += 16;
     for (long i = n / 16; i < 0; i++) p -= 16; sink = *p)
WAY (cursor, static char *next; next = p; hide (&next); next += n; sink = *next)
WAY (choose, char *q = input (1) ? p + n : large; sink = *q)

/* From A, which holds 64 bytes or more, jump into B.  That is an ERROR, whose report
   has WORDS.  */

static void
jump (void *a, void *b, const char *error, const char *words)
{
  static void (*const ways[]) (char *, long)
    = { store, load_int, field, member, copy, loop, walk, stride, skip, cursor,
	choose };
  for (size_t i = 0; i < sizeof ways / sizeof *ways; i++)
    {
      long n = distance (a, (char *) b + 40);
      if ((ways[i] == skip && labs (n) > 1 << 24) || (ways[i] == member && n >= 0 && n <= 99))
	continue;
      PASSES (ways[i] (a, 40));
      REPORTS (error, words, ways[i] (a, n));
    }
}

/* An index is a difference of pointers, yet cannot be meant to lead elsewhere.  */

__attribute__ ((noipa)) static void
count_length (int *counts, const char *start, const char *end)
{
  counts[end - start]++;
}

__attribute__ ((noipa)) static void
end_copy (char *copy, const char *text)
{
  const char *end = text;
  while (*end)
    end++;
  copy[end - text] = 0;
}

/* Each of these goes a little too far, from one block to the next.  */

static void
near_jumps (void)
{
  struct slot { long id; char text[504]; };
  struct shelf { struct slot slots[2]; int count; };
  char *blocks[16], text[2048] = "";
  for (int i = 0; i < 16; i++)
    blocks[i] = calloc (1, sizeof (struct shelf));
  char *a = blocks[8];
  long far = distance (a, blocks[9] + 8);

  /* In the wide layout no block is that near.  */
  if (far > 0 && far < 1536)
    {
      const char *error = "heap-buffer-overflow", *words = "1032-byte region";
      REPORTS (error, words, count_length ((int *) a, text, text + far / 4));
      REPORTS (error, words, end_copy (a, memset (text, 'a', far)));
      REPORTS (error, words, sink = ((struct slot *) a)[input (2)].text[far - 1032]);
      REPORTS (error, words, sink = ((struct shelf *) a)->slots[input (2)].text[far - 1032]);
    }
  else
    assert (__asan_get_current_fake_stack ());
  for (int i = 0; i < 16; i++)
    free (blocks[i]);

  /* A variable is too small for the structure that it is taken for.  */
  char before[256], small[16], after[256];
  hide (before), hide (after);
  REPORTS ("stack-buffer-overflow", "variable 'small' defined",
	   sink = ((struct { char skipped[200], field; } *) small)->field);
}

/* One frame has an array where the next has two.  */

__attribute__ ((noipa)) static void
one_array (void)
{
  char whole[2048];
  PASSES (store (whole, 2000));
}

__attribute__ ((noipa)) static void
two_arrays (void)
{
  char low[128], high[128];
  REPORTS ("stack-buffer-overflow", "variable 'low' defined", store (low, distance (low, high + 64)));
}

static void *
in_thread (void *arrays)
{
  char **pair = arrays;
  REPORTS ("stack-buffer-overflow", "variable 'mine' defined",
	   store (pair[0], distance (pair[0], pair[1] + 64)));
  return NULL;
}

int
main (void)
{
  char *a = calloc (200, 1), *b = calloc (208, 1), *huge = calloc (1 << 21, 1);
  char mine[128] = "", yours[128] = "", *block = alloca (input (128));
  jump (a, b, "heap-buffer-overflow", "200-byte region");
  jump (b, a, "heap-buffer-overflow", "208-byte region");
  jump (a, huge, "heap-buffer-overflow", "200-byte region");
  jump (huge, first, "heap-buffer-overflow", "2097152-byte region");
  jump (mine, yours, "stack-buffer-overflow", "variable 'mine' defined");
  jump (yours, mine, "stack-buffer-overflow", "variable 'yours' defined");
  jump (mine, a, "stack-buffer-overflow", "variable 'mine' defined");
  jump (block, a, "dynamic-stack-buffer-overflow", "128-byte alloca");
  jump (first, second, "global-buffer-overflow", "variable 'first' defined");
  jump (second, first, "global-buffer-overflow", "lands in the variable 'first'");
  jump (large, larger, "global-buffer-overflow", "variable 'large' defined");

  /* Here the compiler knows the object.  */
  REPORTS ("global-buffer-overflow", "variable 'first' defined",
	   first[distance (first, second + 8) / 4] = 1);
  REPORTS ("stack-buffer-overflow", "variable 'mine' defined",
	   mine[distance (mine, yours + 64)] = 1);

  near_jumps ();
  one_array ();
  two_arrays ();
  pthread_t thread;
  pthread_create (&thread, NULL, in_thread, (char *[]) { mine, yours });
  pthread_join (thread, NULL);

  /* The block that it lands in is not the one at fault.  */
  long to_freed = distance (a, b + 64);
  free (b);
  if (!__asan_get_current_fake_stack ())
    REPORTS ("heap-buffer-overflow", "200-byte region", load_int (a, to_freed));

  /* An error that the redzone shows gets one report.  */
  load_int (a, 200);
  assert (reports == 1);
  free (a);
  free (huge);
  return failures;
}
