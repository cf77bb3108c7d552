/* Time one check for leaks of a heap whose blocks are all reachable.

   Usage: graph SHAPE BLOCKS.  It prints the check's CPU time in milliseconds.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <sanitizer/lsan_interface.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <time.h>

struct node
{
  struct node *links[2];
};

static void *volatile root;

/* Return COUNT nodes of mixed sizes, in a table.  */

static struct node **
make_nodes (size_t count)
{
  struct node **nodes = malloc (count * sizeof *nodes);
  for (size_t i = 0; i < count; i++)
    nodes[i] = calloc (1, sizeof **nodes + random () % 64);
  return nodes;
}

static void
shuffle (struct node **nodes, size_t count)
{
  for (size_t i = count; i > 1; i--)
    {
      size_t other = random () % i;
      struct node *last = nodes[i - 1];
      nodes[i - 1] = nodes[other];
      nodes[other] = last;
    }
}

/* Give each of the COUNT NODES up to WIDTH children, from the first on.  */

static void
connect (struct node **nodes, size_t count, size_t width)
{
  for (size_t i = 1; i < count; i++)
    nodes[(i - 1) / width]->links[(i - 1) % width] = nodes[i];
  root = nodes[0];
  free (nodes);
}

/* Return the CPU time so far.  LeakSanitizer scans in a child process.  */

static double
milliseconds (void)
{
  struct timespec own;
  struct rusage children;
  struct timeval theirs;
  clock_gettime (CLOCK_PROCESS_CPUTIME_ID, &own);
  getrusage (RUSAGE_CHILDREN, &children);
  timeradd (&children.ru_utime, &children.ru_stime, &theirs);
  return ((own.tv_sec + theirs.tv_sec) * 1e3 + own.tv_nsec / 1e6
	  + theirs.tv_usec / 1e3);
}

int
main (int argc, char **argv)
{
  if (argc != 3)
    return 2;
  size_t count = atol (argv[2]);
  struct node **nodes = make_nodes (count);
  if (strstr (argv[1], "shuffled"))
    shuffle (nodes, count);
  if (strstr (argv[1], "table"))
    root = nodes;
  else
    connect (nodes, count, strstr (argv[1], "tree") ? 2 : 1);

  double start = milliseconds ();
  int leaked = __lsan_do_recoverable_leak_check ();
  printf ("%f\n", milliseconds () - start);
  return leaked;
}
