/* Annotated containers are exact to the byte in each kind of storage, keep the
   contents of their spare capacity, and may change in a signal handler.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels "-O2" } */
/* { dg-run "exact" } */
/* { dg-run "large" } */
/* { dg-run "handler" } */
/* { dg-run "unchecked" } */
/* { dg-run "read 16 12 12" -report {container-overflow.*READ of size 1 .*12 bytes inside of 16-byte region.*elements end at} } */
/* { dg-run "read 14 12 13" -report {container-overflow.*13 bytes inside of 14-byte} } */
/* { dg-run "read 14 12 14" -report {heap-buffer-overflow.*0 bytes after} } */
/* { dg-run "read 14 8 14" -report {heap-buffer-overflow.*0 bytes after} } */
/* { dg-run "read 14 12 11" } */
/* { dg-run "read 16 12 12" -env "ASAN_OPTIONS=detect_container_overflow=0" } */
/* { dg-run "write 100 0 70" -report {container-overflow.*WRITE of size 1 } } */
/* { dg-run "memset 4000 1001 1002" -report {container-overflow.*WRITE of size 1002 } } */
/* { dg-run "sprintf 64 5 5" -report {container-overflow.*WRITE of size 6 } } */
/* { dg-run "sprintf 64 5 4" } */
/* { dg-run "strlen 64 5 0" -report {container-overflow.*READ of size 6 } } */
/* { dg-run "read 16 17 0" -report {bad parameters to __sanitizer_annotate.*SUMMARY: \w+: bad-__sanitizer_annotate_contiguous_container} } */

#include <rezzan.h>
#include <sanitizer/common_interface_defs.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include "test.h"

struct container
{
  unsigned char *start;
  size_t capacity, size;
};

static void
resize (struct container *c, size_t size)
{
  __sanitizer_annotate_contiguous_container (c->start, c->start + c->capacity,
					     c->start + c->size,
					     c->start + size);
  c->size = size;
}

static int
verify (const struct container *c, size_t size)
{
  return __sanitizer_verify_contiguous_container (c->start, c->start + size,
						  c->start + c->capacity);
}

/* Half the bytes are what the poison itself is made of.  */

static unsigned char
content (size_t i)
{
  return i % 2 ? 0xf7 : i;
}

static struct container
fill (void *start, size_t capacity)
{
  struct container c = { hide (start), capacity, capacity };
  for (size_t i = 0; i < capacity; i++)
    c.start[i] = content (i);
  return c;
}

/* Check each byte of C, whose poison cannot reach beyond offset LIMIT.  */

static void
check (const struct container *c, size_t limit)
{
  for (size_t i = 0; i < c->size; i++)
    assert (!rezzan_is_poisoned (c->start + i) && c->start[i] == content (i));
  for (size_t i = c->size; i < limit; i++)
    assert (rezzan_is_poisoned (c->start + i));
}

/* Try each change of size in a whole object, of CAPACITY bytes at START.  */

static void
try_all (void *start, size_t capacity)
{
  struct container c = fill (start, capacity);
  for (size_t from = 0; from <= capacity; from++)
    {
      for (size_t to = 0; to <= capacity; to++)
	{
	  resize (&c, from);
	  resize (&c, to);
	  check (&c, capacity + 1);
	}
      resize (&c, from);
      assert (verify (&c, from));
      assert (from == 0 || !verify (&c, from - 1));
      assert (from == capacity
	      || (__sanitizer_contiguous_container_find_bad_address
		  (c.start, c.start + from + 1, c.start + capacity)
		  == c.start + from));
    }
}

static void
exact (void)
{
  for (size_t capacity = 1; capacity <= 25; capacity++)
    {
      try_all (malloc (capacity), capacity);

      /* A container need not be made whole before it is freed.  */
      for (size_t size = 0; size <= capacity; size++)
	{
	  struct container c = fill (malloc (capacity), capacity);
	  resize (&c, size);
	  free (size % 2 ? c.start : realloc (c.start, 100));
	}
    }

  static char global[21];
  char local[21];
  try_all (global, sizeof global);
  try_all (local, sizeof local);

  /* Within an object, the neighbours stay usable.  */
  unsigned char *object = memset (malloc (64), 0xf7, 64);
  struct container c = fill (object + 3, 42);
  for (size_t size = 0; size <= c.capacity; size++)
    {
      resize (&c, size);
      check (&c, size <= 29 ? 37 : 0);
      assert (verify (&c, size));
      assert (!rezzan_find_poison (object, 3)
	      && !rezzan_find_poison (object + 45, 19));
      assert (object[2] == 0xf7 && object[45] == 0xf7);
    }
}

/* The poison moves along a reservation that is too large for it.  */

static void
large (void)
{
  const size_t mib = 1 << 20;
  struct container c = { calloc (1024, mib), 1024 * mib, 1024 * mib };
  for (size_t size = 1; size < 16 * mib; size += 3 * mib)
    {
      resize (&c, size);
      assert (!rezzan_find_poison (c.start, size) && c.start[size - 1] == 0);
      assert (rezzan_is_poisoned (c.start + size + 4 * mib - 1));
      assert (verify (&c, size));
    }
}

static struct container ticked;
static volatile sig_atomic_t ticks;

static void
tick (int signal UNUSED)
{
  resize (&ticked, ++ticks * 7 % ticked.capacity);
  check (&ticked, ticked.capacity);
}

static void
handler (void)
{
  ticked = fill (malloc (40), 40);
  signal (SIGALRM, tick);
  setitimer (ITIMER_REAL, &(struct itimerval) { { 0, 200 }, { 0, 200 } }, NULL);
  for (size_t i = 0; ticks < 200; i++)
    {
      struct container c = fill (malloc (30), 30);
      resize (&c, i % 30);
      check (&c, 30);
      free (c.start);
    }
  signal (SIGALRM, SIG_IGN);
}

__attribute__ ((noipa, no_sanitize_address)) static void
append_unchecked (struct container *c, size_t count)
{
  for (size_t i = c->size; i < c->size + count; i++)
    ((volatile unsigned char *) c->start)[i] = 'a' + i;
}

/* Unchecked code fills the spare capacity, and may or may not say so.  */

static void
unchecked (void)
{
  for (size_t size = 0; size < 21; size++)
    for (size_t count = 1; size + count <= 21; count++)
      {
	struct container c = fill (malloc (21), 21);
	resize (&c, size);
	append_unchecked (&c, count);
	if (count % 2)
	  resize (&c, size + count);
	for (size_t i = size; i < size + count; i++)
	  assert (c.start[i] == 'a' + i);
	free (c.start);
      }
}

int
main (int argc, char **argv)
{
  if (argc == 2)
    {
      char mode = argv[1][0];
      (mode == 'e' ? exact : mode == 'l' ? large
       : mode == 'h' ? handler : unchecked) ();
      return 0;
    }

  size_t capacity = atoi (argv[2]), offset = atoi (argv[4]);
  struct container c = { memset (malloc (capacity), 'x', capacity), capacity,
			 capacity };
  resize (&c, atoi (argv[3]));
  volatile unsigned char *bytes = c.start;
  if (strcmp (argv[1], "read") == 0)
    bytes[offset];
  else if (strcmp (argv[1], "write") == 0)
    bytes[offset] = 1;
  else if (strcmp (argv[1], "memset") == 0)
    memset (c.start, 1, offset);
  else if (strcmp (argv[1], "sprintf") == 0)
    sprintf ((char *) c.start, "%*d", (int) offset, 1);
  else
    return strlen ((char *) c.start);
  free (hide (c.start));
}
