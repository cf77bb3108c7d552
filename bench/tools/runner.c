/* Run a subject's harness on files, and print what that cost.

   runner once FILE               One input and no output, for afl-fuzz.
   runner loop COUNT FILE...      COUNT inputs, in this process.
   runner fork COUNT FILE...      COUNT inputs, each in a new child.
   runner work COUNT FILE...      As `loop', for a caller that does the timing.

   The files take turns.  The output is one JSON object, which leaves out the
   start of the process and a fork server's first few children.  For `work' it
   is the digest alone, so that nothing differs between a program and its twin.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <err.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../subjects/harness.h"

/* A sanitizer may take these to prepare for the millions that follow.  */
#define FIRST_CHILDREN 8

/* Give the harness the file at PATH, in a heap block of its size.  */

static void
run_file (const char *path)
{
  struct stat status;
  int fd = open (path, O_RDONLY);
  if (fd < 0 || fstat (fd, &status) != 0)
    err (EXIT_FAILURE, "%s", path);
  uint8_t *data = malloc (status.st_size);
  if (!data || read (fd, data, status.st_size) != status.st_size)
    err (EXIT_FAILURE, "%s", path);
  close (fd);
  LLVMFuzzerTestOneInput (data, status.st_size);
  free (data);
}

/* Likewise in a child, which ends as a program does, by `exit'.  */

static void
run_child (const char *path)
{
  int status;
  pid_t child = fork ();
  if (child == 0)
    {
      run_file (path);
      exit (EXIT_SUCCESS);
    }
  if (child < 0 || waitpid (child, &status, 0) != child)
    err (EXIT_FAILURE, "cannot run a child");
  if (status != 0)
    errx (EXIT_FAILURE, "%s: the child's wait status is %#x", path, status);
}

/* Return the CPU seconds of WHO, as for getrusage.  */

static double
cpu_seconds (int who)
{
  struct rusage usage;
  getrusage (who, &usage);
  return (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec
	  + (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6);
}

/* Return the page faults of the children so far.  */

static long
children_faults (void)
{
  struct rusage usage;
  getrusage (RUSAGE_CHILDREN, &usage);
  return usage.ru_minflt + usage.ru_majflt;
}

/* Return the most KiB that this program has had resident.  ru_maxrss would
   count the process before its `exec' too.  */

static long
peak_kibibytes (void)
{
  char line[256];
  long peak = 0;
  FILE *file = fopen ("/proc/self/status", "r");
  if (!file)
    err (EXIT_FAILURE, "/proc/self/status");
  while (fgets (line, sizeof line, file))
    sscanf (line, "VmHWM: %ld", &peak);
  fclose (file);
  return peak;
}

int
main (int argc, char **argv)
{
  if (argc == 3 && strcmp (argv[1], "once") == 0)
    {
      run_file (argv[2]);
      return EXIT_SUCCESS;
    }
  long count = argc > 3 ? strtol (argv[2], NULL, 10) : 0;
  bool forks = count > 0 && strcmp (argv[1], "fork") == 0;
  bool untimed = count > 0 && strcmp (argv[1], "work") == 0;
  if (count <= 0 || (!forks && !untimed && strcmp (argv[1], "loop") != 0))
    errx (EXIT_FAILURE,
	  "expected `once FILE' or `loop|fork|work COUNT FILE...'");

  if (untimed)
    {
      for (long i = 0; i < count; i++)
	run_file (argv[3 + i % (argc - 3)]);
      printf ("%" PRIu64 "\n", bench_digest);
      return EXIT_SUCCESS;
    }

  for (long i = 0; forks && i < FIRST_CHILDREN; i++)
    run_child (argv[3 + i % (argc - 3)]);

  long faults = children_faults ();
  double start = cpu_seconds (RUSAGE_SELF) + cpu_seconds (RUSAGE_CHILDREN);
  for (long i = 0; i < count; i++)
    (forks ? run_child : run_file) (argv[3 + i % (argc - 3)]);
  double end = cpu_seconds (RUSAGE_SELF) + cpu_seconds (RUSAGE_CHILDREN);

  printf ("{\"seconds\": %f, \"faults\": %ld, \"peak\": %ld,"
	  " \"digest\": %" PRIu64 "}\n", end - start,
	  children_faults () - faults, peak_kibibytes (), bench_digest);
  return EXIT_SUCCESS;
}
