/* What working programs do gets no report.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-do run } */
/* { dg-additional-options "-fplugin-arg-rezzan-bounds=1 -w" } */
/* { dg-levels "-O0 -O2 -O3" } */

#include <netinet/in.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/mman.h>
#include "expect.aux.h"

#define CONTAINER(p, type, member) ((type *) ((char *) (p) - offsetof (type, member)))

/* Fill 40 bytes through ARRAY, of a TYPE that is given more room.  */
#define TRAILING(type, array)						\
  PASSES (type *t = hide (calloc (1, sizeof *t + 64));			\
	  for (long i = 0; i < input (40); i++) t->array[i] = 1;	\
	  memset (t->array, 'a', 39); t->array[39] = 0;			\
	  sink = strlen (t->array); free (t))

static void
trailing_arrays (void)
{
  struct one { int n; char a[1]; };
  struct zero { int n; char a[0]; };
  struct flexible { int n; char a[]; };
  struct padded { long n; char a[3]; };
  struct nested { int n; struct padded inner; };
  struct in_union { int n; union { char a[4]; long l; } u; };
  struct deep { union { struct { int n; char a[4]; } s; long l[2]; }; };
  struct marked { int n; char a[4]; char end[0]; };
  struct with_room { struct one head; char room[50]; };
  struct before_padding { int n; char a[1]; char pad[3]; };
  struct unnamed_padding { int n; char a[2]; int : 16; };
  struct single { int n; struct padded only[1]; };
  TRAILING (struct one, a);
  TRAILING (struct zero, a);
  TRAILING (struct flexible, a);
  TRAILING (struct padded, a);
  TRAILING (struct nested, inner.a);
  TRAILING (struct in_union, u.a);
  TRAILING (struct deep, s.a);
  TRAILING (struct marked, a);
  TRAILING (struct with_room, head.a);
  TRAILING (struct before_padding, a);
  TRAILING (struct unnamed_padding, a);
  TRAILING (struct single, only[0].a);

  struct sockaddr_in6 six = { 0 };
  PASSES (sink = ((struct sockaddr *) &six)->sa_data[input (21)]);
}

struct symbol
{
  int id;
  char name[12], kind[4];
  struct symbol *next;
  short grid[4][4];
  double terms[5];
  long line;
};

__attribute__ ((noipa)) static void
whole_structures (struct symbol *s, struct symbol *copy)
{
  size_t rest = sizeof *s - offsetof (struct symbol, name);
  PASSES (sink = CONTAINER (s->name, struct symbol, name)->line);
  PASSES (char *p = s->name; sink = CONTAINER (p, struct symbol, name)->grid[input (3)][0]);
  PASSES (memset (CONTAINER (s->name, struct symbol, name), 0, input (sizeof *s)));
  PASSES (for (size_t i = 0; i < sizeof *s; i++) sink = ((char *) s)[input (i)]);
  PASSES (memset (&s->id, 0, input (sizeof *s)));
  PASSES (memset (s->name, 0, rest));
  PASSES (memset (s->name, 0, (char *) hide (s + 1) - s->name));
  PASSES (memcpy (copy->name, s->name, rest));
  PASSES (memcpy (s->name, "twelve bytesfou", 16));
  PASSES (sink = memcmp (copy->name, s->name, sizeof s->name + sizeof s->kind));
  PASSES (sink = *(long *) s->kind);

  PASSES (short *flat = s->grid[0]; for (long i = input (16); i--;) *flat++ = 1);
  PASSES (memset (s->grid[1], 0, input (24)));
  PASSES (sink = s->grid[0][input (15)]);

  /* Addresses that are only computed, or are brought back.  */
  PASSES (hide (&s->name[input (12)]); hide (s->name + input (5000)));
  PASSES (char *end = s->name + 12; sink = end[input (-12)]);
  PASSES (double *v = s->terms - 1; for (long i = 1; i <= input (5); i++) v[i] = i);
  PASSES (char *far = s->name + input (5000); sink = far[input (-4995)]);
  PASSES (ptrdiff_t delta = (char *) copy - (char *) s; sink = *(s->name + delta));
}

/* A length that only the run shows is the rest of the structure.  */

static void
rest_of_structure (void)
{
  struct state { long kept; int counts[4], total; char *next; } a = { 0 }, b;
  struct growing { int counts[4], total; char text[]; } *g = malloc (100);
  long rest = input (sizeof a - offsetof (struct state, counts));
  PASSES (memset (a.counts, 0, rest); explicit_bzero (a.counts, rest));
  PASSES (memcpy (b.counts, a.counts, rest); sink = memcmp (a.counts, b.counts, rest));
  PASSES (memset (g->counts, 0, input (100)));
  LEAVES ("counts", memset (a.counts, 0, rest - 1));
  LEAVES ("counts", memset (a.counts, 'x', rest));
  LEAVES ("counts", memcpy (a.counts, g, rest));
  LEAVES ("counts", memset (g->counts, 0, input (17)));
  free (g);
}

/* A structure that is nothing but an array is the row of a matrix.  */

static void
wrapped_rows (void)
{
  struct { struct { float cells[4]; } rows[4]; int rank; } m;
  LIMIT ("rows", 16, 17, float *p = m.rows[0].cells; while (n--) *p++ = 1);
  LIMIT ("rows", 64, 65, memset (&m.rows[0].cells[0], 0, n));
  LIMIT ("cells", 3, 4, m.rows[input (0)].cells[n] = 1);
}

struct big { char bytes[200]; };
static struct big neighbour[2], table[2], other_neighbour[2];

__attribute__ ((noipa)) static void
from_one (struct big *v, long last)
{
  for (long i = 1; i <= last; i++)
    v[i].bytes[input (199)] = 1;
}

__attribute__ ((noipa)) static void
from_end (char *end, long n)
{
  sink = end[-n];
}

#define ENTRY(name) \
  static const long name[8] __attribute__ ((section ("entries"), used, aligned (8))) = { 1 }
ENTRY (entry_1);
ENTRY (entry_2);
extern const long __start_entries[], __stop_entries[];

static void
whole_objects (void)
{
  hide (neighbour), hide (other_neighbour);
  struct big *blocks[4];
  for (int i = 0; i < 4; i++)
    blocks[i] = malloc (sizeof (struct big));
  PASSES (from_one (table - 1, 2));
  PASSES (for (int i = 0; i < 4; i++) from_one (blocks[i] - 1, 1));
  PASSES (from_end ((char *) (blocks[0] + 1), 200));

  /* A bias that the function itself adds may be of any size.  */
  char *a = blocks[1]->bytes, *b = blocks[2]->bytes;
  PASSES (char *p = input (1) ? a - 300 : b - 400; p[input (310)] = 1);

  /* One index serves two blocks; and a pointer is moved from one to the other.  */
  PASSES (ptrdiff_t d = b - a; for (char *p = a; p < a + input (200); p++) p[d] = 1);
  PASSES (char *p = a + 50; p += (uintptr_t) b - (uintptr_t) a; *p = 1);
  PASSES (int *p = hide (a); p += (b - a) / sizeof *p; *p = 1);
  PASSES (int *p = hide (a); long bytes = b - a; p[bytes >> 2] = 1);
  PASSES (long n = (int *) b - (int *) a; a[n * 4] = 1; ((int *) a)[n] = 1);
  PASSES (*(char *) ((uintptr_t) a + input (b - a)) = 1);

  char *old = malloc (100), *cursor = old + 50, *moved = realloc (old, 1000);
  PASSES (cursor[input (moved - old)] = 1);
  free (moved);
  for (int i = 0; i < 4; i++)
    free (blocks[i]);

  /* Memory that the program divides for itself.  */
  char *arena = mmap (NULL, 1 << 20, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  PASSES (arena[input (900000)] = 1; from_end (arena + 8192, 1); from_end (arena + 8192, 8000));
  PASSES (for (long i = 0; i < __stop_entries - __start_entries; i += 5)
	    sink = __start_entries[i]);
  PASSES (sink = (entry_1 < entry_2 ? entry_1 : entry_2)[input (15)]);
}

int
main (void)
{
  struct symbol local = { 0 }, *heap = calloc (1, sizeof *heap);
  trailing_arrays ();
  whole_structures (&local, heap);
  whole_structures (heap, &local);
  rest_of_structure ();
  wrapped_rows ();
  whole_objects ();
  free (heap);
  return failures;
}
