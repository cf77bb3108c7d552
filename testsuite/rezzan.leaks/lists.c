/* A long list that is scattered over the heap is marked by a sweep, which must
   reach just the nodes that a walk would.  */
/* { dg-levels "-O2" } */
/* { dg-additional-options "-fsanitize=leak" } */
/* { dg-set-target-env-var LSAN_OPTIONS "symbolize=0:malloc_context_size=0" } */
/* { dg-run "1" } */
/* { dg-run "2" -env "REZZAN_OPTIONS=quarantine_size_mb=0" } */

#define _GNU_SOURCE 1
#include <sys/mman.h>
#include <unistd.h>
#include "leaks.aux.h"

#define NODES 20000
#define WORDS 4

/* What is odd about one node of the list, or about the link to it.  */

enum twist
{
  PLAIN, CUT, FREED, PAST_END, IGNORED, LARGE, ALIGNED, DOUBLY_LINKED, RING,
  LEAKED_RING, JOINED, OTHER_WORD, TWISTS
};

static uintptr_t nodes[NODES];	/* Disguised, in the list's order.  */
static void *volatile root;

/* Point WORD of node FROM at OFFSET in node TO.  */

APART static void
link_to (size_t from, size_t word, size_t to, size_t offset)
{
  store ((void **) reveal (nodes[from]) + word, nodes[to], offset);
}

/* Make the nodes, in a random order.  */

APART static void
make_nodes (void)
{
  for (size_t i = 0; i < NODES; i++)
    {
      size_t other = random () % (i + 1);
      nodes[i] = nodes[other];
      nodes[other] = disguise (calloc (1, 8 * WORDS + random () % 64));
    }
}

/* Put BLOCK in the place of node N.  */

APART static void
replace (size_t n, void *block)
{
  release (nodes[n]);
  nodes[n] = disguise (memset (block, 0, 8 * WORDS));
}

/* Make a list that has TWIST at node ODD, and return how many nodes leak.  */

APART static size_t
make_list (enum twist twist, size_t odd)
{
  make_nodes ();
  if (twist == LARGE)
    replace (odd, calloc (1, 100000));
  else if (twist == ALIGNED)
    replace (odd, aligned_alloc (256, 8 * WORDS));
  else if (twist == PAST_END)
    replace (odd, malloc (8 * WORDS));

  size_t word = random () % WORDS, spare = (word + 1) % WORDS;
  size_t offset = random () % (8 * WORDS);
  store (&root, nodes[0], 0);
  for (size_t i = 1; i < NODES; i++)
    {
      link_to (i - 1, twist == OTHER_WORD && i > odd ? spare : word, i, offset);
      if (twist == DOUBLY_LINKED)
	link_to (i, spare, i - 1, offset);
    }

  switch (twist)
    {
    case RING:
      link_to (NODES - 1, word, odd, offset);
      return 0;
    case FREED:
      release (nodes[odd]);
      nodes[odd] = disguise (NULL);
      return NODES - odd - 1;
    case PAST_END:
      link_to (odd - 1, word, odd, 8 * WORDS);
      return NODES - odd;
    case IGNORED:
      __lsan_ignore_object (reveal (nodes[odd]));
      return 0;
    case CUT:
    case LEAKED_RING:
    case JOINED:
      ((void **) reveal (nodes[odd - 1]))[word] = NULL;
      if (twist != CUT)
	link_to (NODES - 1, word, twist == JOINED ? odd / 2 : odd, offset);
      return NODES - odd;
    default:
      return 0;
    }
}

/* Return how many blocks a check reports.  */

APART static size_t
count_leaks (void)
{
  static char text[1 << 14];
  int saved = dup (STDERR_FILENO), log = memfd_create ("log", 0);
  dup2 (log, STDERR_FILENO);
  bool leaky = LEAKY_P ();
  dup2 (saved, STDERR_FILENO);
  text[pread (log, text, sizeof text - 1, 0)] = '\0';
  close (saved);
  close (log);
  return leaky ? strtoul (strstr (text, "leaked in ") + strlen ("leaked in "),
			  NULL, 10) : 0;
}

int
main (int argc UNUSED, char **argv)
{
  srandom (atoi (getenv ("TEST_SEED") ? : argv[1]));
  for (enum twist twist = PLAIN; twist < TWISTS; twist++)
    {
      size_t leaked = make_list (twist, NODES / 4 + random () % (NODES / 2));
      scrub ();
      assert (count_leaks () == leaked);
      for (size_t i = 0; i < NODES; i++)
	release (nodes[i]);
    }
}
