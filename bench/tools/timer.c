/* Run a command, and print what it cost with all the processes that it made.

   Usage: timer COMMAND...  The output is one JSON object, after the command's
   own.  The wall-clock time ends with the command.  The CPU time includes the
   children that it leaves behind, which wait4 alone would not count.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <err.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <time.h>

extern char **environ;

int
main (int argc, char **argv)
{
  if (argc < 2)
    errx (EXIT_FAILURE, "expected a command");
  if (prctl (PR_SET_CHILD_SUBREAPER, 1) != 0)
    err (EXIT_FAILURE, "cannot adopt the command's children");

  struct timespec start, end;
  pid_t child;
  clock_gettime (CLOCK_MONOTONIC, &start);
  int status = posix_spawnp (&child, argv[1], NULL, NULL, argv + 1, environ);
  if (status != 0)
    errx (EXIT_FAILURE, "%s: %s", argv[1], strerror (status));
  waitpid (child, &status, 0);
  clock_gettime (CLOCK_MONOTONIC, &end);
  while (waitpid (-1, NULL, __WALL) > 0)
    continue;
  if (status != 0)
    errx (EXIT_FAILURE, "%s: the wait status is %#x", argv[1], status);

  struct rusage usage;
  struct timeval cpu;
  getrusage (RUSAGE_CHILDREN, &usage);
  timeradd (&usage.ru_utime, &usage.ru_stime, &cpu);
  printf ("{\"wall\": %f, \"cpu\": %f}\n",
	  end.tv_sec - start.tv_sec + (end.tv_nsec - start.tv_nsec) / 1e9,
	  cpu.tv_sec + cpu.tv_usec / 1e6);
  return EXIT_SUCCESS;
}
