/* An index or a walked pointer leaves a member array.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-do run } */
/* { dg-additional-options "-fplugin-arg-rezzan-bounds=1 -w" } */
/* { dg-levels "-O0 -O2 {-O3 -flto} {-O1 -fplugin-arg-rezzan-layout=wide}" } */

#include <setjmp.h>
#include "expect.aux.h"

struct point { short x, y; };
struct entry { int id; char name[4]; };
struct tables { int used; short codes[6]; };

struct record
{
  long head[2];
  int counts[4];
  char text[8], more[8];
  struct point points[3];
  struct entry entries[3];
  struct tables tables;
  unsigned char grid[3][4];
  union { char bytes[2]; int whole[2]; } either;
  struct { unsigned flag : 3; } flags[2];
  long tail[4];
};

typedef struct { char tag[4]; int size; } chunk;

static struct record global;
static __thread struct record per_thread;

__attribute__ ((noipa)) static void
take_point (struct point point)
{
  sink = point.x;
}

__attribute__ ((noipa)) static struct point
make_point (void)
{
  return (struct point) { 1, 2 };
}

/* GCC may see that this writes only to the array, which the caller never reads.  */

__attribute__ ((noinline)) static void
set_count (struct record *r, long i)
{
  r->counts[i] = 1;
}

/* Variables that live across `setjmp' are on abnormal edges.  */

__attribute__ ((noipa)) static void
after_setjmp (struct record *r, long n)
{
  jmp_buf place;
  if (setjmp (place))
    return;
  char *p = r->text;
  p[n] = 1;
  longjmp (place, 1);
}

#define DIRECTLY(R)							\
  LIMIT ("counts", 3, 4, (R).counts[n] = 1);				\
  LIMIT ("counts", 0, -1, sink = (R).counts[n]);			\
  LIMIT ("counts", 3, 4, *((R).counts + n) += 1);			\
  LIMIT ("text", 8, 9, char *p = (R).text; while (n--) *p++ = 'a');	\
  LIMIT ("text", 8, 9, char *p = (R).text + 8; while (n--) sink = *--p); \
  LEAVES ("counts", (R).counts[4] = 1);					\
  LEAVES ("counts", sink = (R).counts[-1])

__attribute__ ((noipa)) static void
through (struct record *r)
{
  DIRECTLY (*r);
  LIMIT ("counts", 4, 5, for (int i = 0; i < n; i++) r->counts[i] = i);
  LIMIT ("counts", 1, 2, int *p = &r->counts[2]; p[n] = 1);
  LIMIT ("counts", 3, 4, __atomic_fetch_add (&r->counts[n], 1, __ATOMIC_RELAXED));
  LIMIT ("text", 4, 5, *(int *) (r->text + n) = 1);
  LIMIT ("text", 7, 8, after_setjmp (r, n));
  LIMIT ("points", 2, 3, r->points[n].y = 1);
  LIMIT ("points", 2, 3, struct point *p = &r->points[n]; p->y = 1);
  LIMIT ("points", 2, 3, short *p = &r->points[n].y; *p = 1);
  LIMIT ("points", 2, 3, take_point (r->points[n]));
  LIMIT ("points", 2, 3, r->points[n] = make_point ());
  LIMIT ("name", 3, 4, r->entries[1].name[n] = 1);
  LIMIT ("entries", 2, 3, r->entries[n].name[1] = 1);
  LIMIT ("codes", 5, 6, r->tables.codes[n] = 1);
  LIMIT ("codes", 5, 6, struct tables *t = &r->tables; t->codes[n] = 1);
  LIMIT ("name", 3, 4, struct entry *e = &r->entries[input (1)]; e->name[n] = 1);
  LIMIT ("name", 3, 4, struct entry *e = r->entries + input (1); e->name[n] = 1);
  LIMIT ("text", 7, 8, static char *next; next = r->text; next += n; *next = 1);
  LIMIT ("grid", 2, 3, r->grid[n][0] = 1);
  LIMIT ("grid", 3, 4, r->grid[2][n] = 1);
  LIMIT ("bytes", 7, 8, r->either.bytes[n] = 1);
  LIMIT ("flags", 1, 2, r->flags[n].flag = 1);
  LIMIT ("tail", 0, -1, sink = r->tail[n]);

  /* A branch chooses the member, or other memory.  */
  char *other = calloc (32, 1);
  LIMIT ("text", 7, 8, char *p = input (1) ? r->text : r->more; p[n] = 1);
  LIMIT ("more", 0, -1, char *p = input (0) ? r->text : r->more; p[n] = 1);
  LIMIT ("text", 7, 8, char *p = input (1) ? r->text : other; p[n] = 1);
  PASSES (char *p = input (0) ? r->text : other; p[input (20)] = 1);
  free (other);

  /* A loop starts again, or steps only at times.  */
  LIMIT ("text", 8, 9, char *p = r->text;
	 for (int i = 0; i < 20; i++) { if (p - r->text == n) p = r->text; *p++ = 1; });
  LIMIT ("text", 16, 17, char *p = r->text;
	 for (int i = 0; i < n; i++) if (input (i) % 2 == 0) *p++ = 1);
}

int
main (void)
{
  struct record local = { 0 }, *heap = calloc (1, sizeof *heap);
  DIRECTLY (local);
  DIRECTLY (global);
  LIMIT ("counts", 3, 4, per_thread.counts[n] = 1);
  LIMIT ("counts", 3, 4, struct record *r = calloc (1, sizeof *r);
	 set_count (r, n); sink = r->text[0]; free (r));
  through (heap);
  through (&local);

  /* The last member of an element has the next element after it.  */
  struct entry row[3], *entries = hide (row);
  LIMIT ("name", 3, 4, row[0].name[n] = 1);
  LIMIT ("name", 3, 4, entries[input (1)].name[n] = 1);
  LIMIT ("name", 3, 4, for (struct entry *e = entries; e < entries + 2; e++) e->name[n] = 1);

  chunk c;
  REPORTS ("WRITE of size 1 ",
	   "0 bytes after member 'tag' of type 'char[4]' in 'chunk'", c.tag[input (4)] = 1);
  REPORTS ("READ of size 1 ",
	   "2 bytes before member 'grid' of type 'unsigned char[3][4]' in 'struct record'",
	   sink = heap->grid[0][input (-2)]);

  /* An error that leaves the object too keeps its usual name.  */
  REPORTS ("heap-buffer-overflow", "0 bytes after", sink = heap->tail[input (4)]);
  REPORTS ("heap-buffer-overflow", "8 bytes before", sink = heap->head[input (-1)]);
  free (heap);

  /* In the wide layout this would fault, and so be the last.  */
  if (!__asan_get_current_fake_stack ())
    REPORTS ("heap-use-after-free", "READ", sink = heap->counts[input (4)]);
  return failures;
}
