/* On random graphs of blocks, the report lists just those that a model finds
   unreachable, each as the right kind of leak.  With a fuzzer's variable set,
   the searches use the tally and the hints.  */
/* { dg-levels "-O2" } */
/* { dg-additional-options "-fsanitize=leak" } */
/* { dg-set-target-env-var LSAN_OPTIONS "report_objects=1:symbolize=0" } */
/* { dg-run "1 150" } */
/* { dg-run "2 150" -env "REZZAN_OPTIONS=quarantine_size_mb=0:malloc_context_size=0" } */
/* { dg-run "3 40" -env "REZZAN_OPTIONS=layout=wide" } */
/* { dg-run "4 150" -env "__AFL_SHM_ID=0" } */

#define _GNU_SOURCE 1
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>
#include "leaks.aux.h"

#define NODES 200
#define EDGES 3
#define ROOTS 6
#define NONE (-1)

enum verdict { REACHED, DIRECT, INDIRECT };

static struct node
{
  uintptr_t block;		/* Disguised, or 0.  */
  size_t size;
  bool ignored;
  int targets[EDGES];
  enum verdict verdict;
} nodes[NODES];

/* The roots are so far apart that each needs a hint of its own.  */
static void *roots[ROOTS][512];
static int root_targets[ROOTS];

static int
below (size_t limit)
{
  return random () % limit;
}

/* Return how many pointers NODE has room for.  */

static size_t
edges_of (const struct node *node)
{
  return !node->block ? 0 : node->size / 8 < EDGES ? node->size / 8 : EDGES;
}

/* Point PLACE at some byte of node TARGET, or at nothing, and return which.  */

APART static int
aim (void *place, int target)
{
  memset (place, 0, sizeof (void *));
  if (target == NONE || !nodes[target].block)
    return NONE;
  store (place, nodes[target].block, below (nodes[target].size ? : 1));
  return target;
}

/* Point EDGE of NODE at TARGET.  The edges include the last word.  */

APART static void
link_to (struct node *node, size_t edge, int target)
{
  size_t words = node->size / 8;
  size_t word = words <= EDGES ? edge : edge * (words - 1) / (EDGES - 1);
  node->targets[edge] = aim ((void **) reveal (node->block) + word, target);
}

/* Free node N, and clear the pointers to it, as its place may be reused.  */

APART static void
remove_node (int n)
{
  if (nodes[n].block)
    release (nodes[n].block);
  nodes[n].block = 0;
  for (struct node *node = nodes; node < nodes + NODES; node++)
    for (size_t edge = 0; edge < edges_of (node); edge++)
      if (node->targets[edge] == n)
	link_to (node, edge, NONE);
  for (int root = 0; root < ROOTS; root++)
    if (root_targets[root] == n)
      root_targets[root] = aim (roots[root], NONE);
}

APART static void
add_node (int n)
{
  static const size_t limits[] = { 9, 64, 64, 64, 64, 500, 500, 9000 };
  size_t size = below (below (100) ? limits[below (8)] : 1500000);
  void *block = below (8) ? malloc (size) : aligned_alloc (32 << below (8), size);
  nodes[n] = (struct node) { disguise (block), size, below (60) == 0,
			     { NONE, NONE, NONE }, DIRECT };
  if (nodes[n].ignored)
    __lsan_ignore_object (block);
}

APART static void
mutate (void)
{
  int n = below (NODES);
  if (below (2))
    {
      remove_node (n);
      add_node (n);
    }
  for (int tries = 0; tries < 3; tries++)
    {
      struct node *node = &nodes[below (NODES)];
      if (edges_of (node))
	link_to (node, below (edges_of (node)), n);
    }
  int root = below (8 * ROOTS);
  if (root < ROOTS)
    root_targets[root] = aim (roots[root], n);
}

static void
reach (int n)
{
  if (n == NONE || nodes[n].verdict == REACHED)
    return;
  nodes[n].verdict = REACHED;
  for (size_t edge = 0; edge < edges_of (&nodes[n]); edge++)
    reach (nodes[n].targets[edge]);
}

/* Give each node its verdict, and return how many are leaked.  */

static int
judge (void)
{
  for (int n = 0; n < NODES; n++)
    nodes[n].verdict = nodes[n].block ? DIRECT : REACHED;
  for (int root = 0; root < ROOTS; root++)
    reach (root_targets[root]);
  for (int n = 0; n < NODES; n++)
    if (nodes[n].ignored)
      reach (n);

  int leaked = 0;
  for (int n = 0; n < NODES; n++)
    if (nodes[n].verdict != REACHED)
      {
	leaked++;
	for (size_t edge = 0; edge < edges_of (&nodes[n]); edge++)
	  {
	    int target = nodes[n].targets[edge];
	    if (target != NONE && target != n && nodes[target].verdict == DIRECT)
	      nodes[target].verdict = INDIRECT;
	  }
      }
  return leaked;
}

/* Check the report in the file LOG, which must list LEAKED blocks.  */

APART static void
compare (int log, int leaked)
{
  static char text[1 << 16];
  ssize_t length = pread (log, text, sizeof text - 1, 0);
  text[length] = '\0';
  enum verdict kind = REACHED;
  for (char *line = strtok (text, "\n"); line; line = strtok (NULL, "\n"))
    {
      uintptr_t start;
      size_t size;
      if (strstr (line, "irect leak of"))
	kind = *line == 'D' ? DIRECT : INDIRECT;
      if (*line != '0' || sscanf (line, "%lx (%zu", &start, &size) != 2)
	continue;
      struct node *node = nodes;
      while (node < nodes + NODES && node->block != ~start)
	node++;
      assert (node < nodes + NODES);
      assert (node->size == size && node->verdict == kind);
      leaked--;
    }
  assert (leaked == 0);
}

/* Return true if a check finds leaks, with its report in the file LOG.  Under a
   fuzzer that ends the process, so there a child looks.  */

APART static bool
check (int log)
{
  int saved = dup (STDERR_FILENO), status = 0;
  assert (ftruncate (log, 0) == 0 && lseek (log, 0, SEEK_SET) == 0);
  dup2 (log, STDERR_FILENO);
  if (!getenv ("__AFL_SHM_ID"))
    status = LEAKY_P ();
  else if (_Fork () == 0)
    _exit (LEAKY_P ());
  else
    wait (&status);
  dup2 (saved, STDERR_FILENO);
  close (saved);
  return status;
}

int
main (int argc UNUSED, char **argv)
{
  srandom (atoi (getenv ("TEST_SEED") ? : argv[1]));
  memset (root_targets, NONE, sizeof root_targets);
  int log = memfd_create ("log", 0), leaky_rounds = 0;
  for (int round = atoi (argv[2]); round > 0; round--)
    {
      for (int changes = below (150); changes > 0; changes--)
	mutate ();
      int leaked = judge ();
      scrub ();
      assert (check (log) == (leaked > 0));
      compare (log, leaked);
      leaky_rounds += leaked > 0;

      /* With the leaks freed, there must be none.  */
      for (int n = 0; n < NODES; n++)
	if (nodes[n].verdict != REACHED)
	  remove_node (n);
      assert (!LEAKY_P ());
    }
  assert (leaky_rounds > atoi (argv[2]) / 2);
}
