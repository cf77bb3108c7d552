/* Use the heap as the input says: it has triples of a step's name and two
   numbers.  Describe every block's address, contents and surroundings.

   $CONDITION is one of those of the heap's tests, or "limited-late", or "usual".
   The server keeps $HOARD more blocks.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <malloc.h>
#include <sys/wait.h>
#include "../../rezzan.heap/support.h"

#define UNCHECKED __attribute__ ((no_sanitize_address, noipa))
#define PAGE (4 * KIB)
#define SLOTS 64

static struct block
{
  char *start;
  size_t size;
} blocks[SLOTS];

static char **hoard;
static uint64_t digest;

static void
note (uint64_t value)
{
  digest = digest * 1000003 + value;
}

static char *
page_of (const char *place)
{
  return (char *) ((uintptr_t) place & -PAGE);
}

/* Note the new BLOCK, and see that the rest of its end pages is tokens.  */

UNCHECKED static void
inspect (struct block block)
{
  note ((uintptr_t) block.start);
  for (size_t i = 0; i < block.size; i++)
    note (block.start[i]);
  for (char *byte = page_of (block.start - 1) + 7; byte < block.start; byte += 8)
    assert (*byte == '\xf7');
  char *end = block.start + block.size;
  for (char *byte = page_of (end + 8) + PAGE - 1; byte > end + 7; byte -= 8)
    assert (*byte == '\xf7');
}

/* Write where no check will find it: at the end of the page of a small block.  */

UNCHECKED static void
scribble (char *start)
{
  page_of (start)[PAGE - 1] = 0;
}

UNCHECKED static void
read_unchecked (const volatile char *place)
{
  (void) *place;
}

/* Make COUNT random changes to the blocks, by SEED.  */

static void
walk (long seed, long count)
{
  uint64_t state = seed;
  while (count--)
    {
      struct block *block = &blocks[draw (&state, SLOTS)];
      free (block->start);
      assert (!readable_p ((uintptr_t) hide (block->start)));

      size_t size = draw (&state, draw (&state, 8) ? 300 : 1 << draw (&state, 19));
      size_t way = draw (&state, 8);
      char *start = (way == 0 ? calloc (size, 1)
		     : way == 1 ? memalign (16 << draw (&state, 11), size)
		     : malloc (size));
      *block = (struct block) { start, size };
      inspect (*block);
      memset (start, seed, size);
      if (size < 300 && way != 1)
	scribble (start);
      for (size_t i = 0; i < 8; i++)
	note (readable_p ((uintptr_t) page_of (start) - 16 * PAGE
			  + draw (&state, 64) * PAGE));
    }
  note (mallinfo2 ().hblkhd);
}

static void
free_all (void)
{
  for (int i = 0; i < SLOTS; i++)
    free (blocks[i].start);
}

/* Send the smallest blocks back to their first cell, by a mapping that is in the way
   of all those past the shelf.  Then free the server's blocks.  */

static void
come_round (void)
{
  char *last = get (100), *obstacle = page_of (last) + 400 * MIB;
  assert (mmap (obstacle, 150 * GIB, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
	  == obstacle);
  for (char *next; (next = get (100)) > last; last = next)
    free (last);
  free_all ();
}

/* Take the step NAME, with the numbers A and B.  */

static void
step (const char *name, long a, long b)
{
  if (!strcmp (name, "walk"))
    walk (a, b);
  else if (!strcmp (name, "churn"))
    churn (a * b, a);
  else if (!strcmp (name, "come_round"))
    come_round ();
  else if (!strcmp (name, "renew"))
    for (long i = 0; i < a; i++)
      {
	free (hoard[i]);
	note ((uintptr_t) (hoard[i] = get (b)));
      }
  else if (!strcmp (name, "beside"))
    peek (get (a) + b);
  else if (!strcmp (name, "unchecked_beside"))
    read_unchecked (get (a) + b);
  else if (!strcmp (name, "unchecked_after_free"))
    {
      char *block = get (a);
      free (hide (block));
      churn (a * b, a);
      read_unchecked (block);
    }
  else if (!strcmp (name, "unchecked_inherited"))
    {
      free_all ();
      read_unchecked (blocks[a].start);
    }
  else if (!strcmp (name, "protect"))
    note (mprotect (memalign (PAGE, a), a, b));
  else if (!strcmp (name, "discard"))
    note (madvise (memalign (PAGE, a), a, MADV_DONTNEED));
  else if (!strcmp (name, "lock"))
    {
      note (status_bytes ("VmLck:"));
      note (mlock (get (a), a));
    }
  else if (!strcmp (name, "hint"))
    note ((uintptr_t) mmap (page_of (get (a)) + b * MIB, PAGE, PROT_READ,
			    MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  else if (!strcmp (name, "fork"))
    {
      int status;
      if (!fork ())
	walk (a, b), _exit (digest % 100);
      wait (&status);
      note (status);
    }
  else
    {
      struct rusage usage;
      assert (!strcmp (name, "usage") && getrusage (RUSAGE_SELF, &usage) == 0);
      dprintf (9, "%ld %zu ", usage.ru_minflt, RESIDENT);
    }
}

int
main (int argc, char **argv)
{
  char *condition = getenv ("CONDITION");
  if (!strcmp (condition, "limited-late"))
    assert (setrlimit (RLIMIT_AS, &(struct rlimit) { 8 * GIB, 8 * GIB }) == 0);
  else if (argc == 1)
    set_conditions ((char *[]) { argv[0], condition, "again", NULL });

  long count = atol (getenv ("HOARD") ? : "0");
  hoard = calloc (count, sizeof *hoard);
  while (count--)
    hoard[count] = get (100);

  /* The runs start in the middle of a group of cells, and of a batch.  An earlier
     group is vacant again.  */
  churn (64 * 100, 100);
  for (int i = 0; i < 44; i++)
    blocks[i].start = get (i == 1 ? 20000 : i % 8 ? 100 : 5000);
  __AFL_INIT ();

  char name[32];
  long a, b;
  while (scanf ("%31s %ld %ld", name, &a, &b) == 3)
    step (name, a, b);
  dprintf (9, "%llu", (unsigned long long) digest);
  return 0;
}
