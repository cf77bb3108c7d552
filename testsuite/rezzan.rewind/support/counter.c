/* Count the inputs that this process has seen, and log its id in $PIDS.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifdef REFUSED
# include <errno.h>
# include "../../rezzan.leaks/seccomp.aux.h"
#endif

/* Return how many inputs there have been.  */

static int
count (void)
{
  static int runs;
  dprintf (9, "run %d\n", ++runs);
  FILE *log = getenv ("PIDS") ? fopen (getenv ("PIDS"), "a") : NULL;
  if (log)
    {
      fprintf (log, "%d\n", getpid ());
      fclose (log);
    }
  return runs;
}

#ifdef HARNESS

int
LLVMFuzzerTestOneInput (const uint8_t *input, size_t size)
{
  if (count () != 1)
    abort ();
  return size && *input == 'x' ? -1 : 0;
}

#else

int
main (int argc, char **argv)
{
#ifdef THREAD
  pthread_t thread;
  pthread_create (&thread, NULL, (void *(*) (void *)) (void *) pause, NULL);
  __AFL_INIT ();
#endif
#ifdef REFUSED
  filter_calls (REFUSED, SECCOMP_RET_ERRNO | EPERM, SECCOMP_RET_ALLOW);
  __AFL_INIT ();
#endif
#ifdef LOOP
  while (__AFL_LOOP (100))
#endif
    count ();

  char input[9] = "";
  FILE *in = argc > 1 ? fopen (argv[1], "r") : stdin;
  if (in && fread (input, 1, 8, in) && memcmp (input, "OVERFLOW", 8) == 0)
    ((volatile char *) input)[strlen (input) + argc] = 0;
  if (*input == 'x')
    exit (42);
  return 0;
}

#endif
