/* Run seeded programs of allocations that end in one access far from a block,
   and print the error that each is reported as, or "missed".

   The arguments are the first seed, the number of programs, the most calls in
   one, and the MiB to allocate and free first.  Each program runs in a child.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <sys/wait.h>
#include "support.h"

enum { MOST_CALLS = 5000 };

static struct
{
  char *start;
  size_t size;
} blocks[MOST_CALLS];

/* Return a number up to 2 to the LOG, each order of magnitude as likely.  */

static size_t
draw_any_order (uint64_t *state, size_t log)
{
  size_t order = (size_t) 1 << draw (state, log);
  return order + draw (state, order);
}

static void
run_program (uint64_t state, size_t most_calls)
{
  /* Like real programs, each has a few sizes that it asks for most.  */
  size_t usual[4], live = 0;
  for (size_t i = 0; i < 4; i++)
    usual[i] = 8 + draw_any_order (&state, 10);

  for (size_t calls = 1 + draw (&state, most_calls); calls > 0; calls--)
    if (live > 1 && draw (&state, 3) == 0)
      {
	size_t victim = draw (&state, live);
	free (blocks[victim].start);
	blocks[victim] = blocks[--live];
      }
    else
      {
	size_t size = (draw (&state, 2) ? usual[draw (&state, 4)]
		       : draw_any_order (&state, draw (&state, 10) ? 13 : 18));
	blocks[live].start = get (size);
	blocks[live++].size = size;
      }

  size_t chosen = draw (&state, live);
  size_t distance = (draw (&state, 2) ? draw_any_order (&state, 16)
		     : 1 + draw (&state, 64 * KIB));
  char *start = blocks[chosen].start, *last = start + blocks[chosen].size - 1;
  (void) *(volatile char *) (draw (&state, 4) ? last + distance
			     : start - distance);
}

/* Print the name of the error in the report that comes down INPUT.  */

static void
print_error (int input)
{
  static char text[64 * KIB];
  size_t length = 0;
  for (ssize_t got; (got = read (input, text + length,
				 sizeof text - 1 - length)) > 0;)
    length += got;
  text[length] = 0;

  char *name = strstr (text, "Sanitizer: ");
  name = name ? strchr (name, ' ') + 1 : strcpy (text, "missed ");
  length = strcspn (name, " ");
  name[length++] = '\n';
  assert (write (1, name, length) == (ssize_t) length);
}

int
main (int argc __attribute__ ((unused)), char **argv)
{
  churn (atol (argv[4]) * MIB, 4000);
  for (long i = 0; i < atol (argv[2]); i++)
    {
      int ends[2];
      assert (pipe (ends) == 0);
      if (fork () == 0)
	{
	  dup2 (ends[1], 2);
	  run_program ((atol (argv[1]) + i) * 0x9e3779b97f4a7c15,
		       atol (argv[3]));
	  _exit (0);
	}
      close (ends[1]);
      print_error (ends[0]);
      close (ends[0]);
      wait (NULL);
    }
  return 0;
}
