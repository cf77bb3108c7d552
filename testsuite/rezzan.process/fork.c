/* `fork' takes the heap's locks last, as glibc does its own allocator's:
   after the locks of streams, and after those of the program's handlers.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels "-O2" } */
/* { dg-additional-options "-pthread -lguarded" } */
/* { dg-shared-library libguarded.so fork.aux.c plain } */
/* { dg-timeout 60 } */
/* { dg-run "streams" } */
/* { dg-run "handlers" } */

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#include "test.h"

void work (void);

static FILE *input;

static void
read_line (void)
{
  char *line = NULL;
  size_t size = 0;
  rewind (input);
  assert (getline (&line, &size, input) > 0);
  free (line);
}

static void
flush_all (void)
{
  fflush (NULL);
}

static void *
repeat (void *job)
{
  for (;;)
    {
      for (int i = 0; i < 20; i++)
	((void (*) (void)) job) ();
      usleep (1);
    }
  return NULL;
}

int
main (int argc UNUSED, char **argv)
{
  pthread_t thread;
  input = tmpfile ();
  fprintf (input, "%5000d\n", 1);
  if (strcmp (argv[1], "streams") == 0)
    {
      pthread_create (&thread, NULL, repeat, read_line);
      pthread_create (&thread, NULL, repeat, flush_all);
    }
  else
    pthread_create (&thread, NULL, repeat, work);

  for (int i = 0; i < 300; i++)
    {
      int status;
      pid_t child = fork ();
      if (child == 0)
	{
	  work ();
	  _exit (!fopen ("/dev/null", "r"));
	}
      assert (waitpid (child, &status, 0) == child && status == 0);
    }
  _exit (0);
}
