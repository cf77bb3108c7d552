/* Read what the command line and the environment ask of a harness.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#define _GNU_SOURCE 1

#include <err.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "driver.h"

/* How many inputs one process runs, unless the user says otherwise.  */
#define DEFAULT_LOOP_COUNT 100000

/* libFuzzer's defaults for -timeout and -timeout_exitcode.  */
#define DEFAULT_TIMEOUT 1200
#define DEFAULT_TIMEOUT_STATUS 70

/* Stands for a number that was not given.  */
#define ABSENT LONG_MIN

/* The options of libFuzzer's that the driver looks at, and the paths.  */

struct arguments
{
  long runs, seconds, merge, minimize, timeout, timeout_status, ignore_rest;
  bool artifacts;		/* One says where failing inputs go.  */
  bool options;			/* There is any of the form -NAME=VALUE.  */
  int paths, files;		/* How many paths, and how many are files.  */
};

/* Return the number in TEXT, the value of NAME.  Exit unless it is from
   LEAST to MOST.  */

static long
read_number (const char *name, const char *text, long least, long most)
{
  char *end;
  long number = strtol (text, &end, 10);
  if (end == text || end[strspn (end, " \t\r\n")]
      || number < least || number > most)
    errx (EXIT_FAILURE, "%s is `%s', not a number from %ld to %ld",
	  name, text, least, most);
  return number;
}

/* Return the digits of ARGUMENT if it is a loop count, N or -N, or else
   null.  */

static const char *
count_digits (const char *argument)
{
  const char *digits = argument + (argument[0] == '-');
  if (!*digits || digits[strspn (digits, "0123456789")])
    return NULL;

  /* An input to replay may have such a name.  */
  if (digits == argument && !getenv ("__AFL_SHM_ID")
      && access (argument, F_OK) == 0)
    return NULL;
  return digits;
}

/* Return the value in ARGUMENT if it is the option NAME, or else null.  */

static const char *
value_of (const char *argument, const char *name)
{
  size_t length = strlen (name);
  return (strncmp (argument, name, length) == 0 && argument[length] == '='
	  ? argument + length + 1 : NULL);
}

/* Note ARGUMENT, which starts with a dash, in *GIVEN.  It may be the
   harness's own.  */

static void
read_option (const char *argument, struct arguments *given)
{
  const struct { const char *name; long *value, least, most; } numbers[] = {
    { "-ignore_remaining_args", &given->ignore_rest, 0, INT_MAX },
    { "-max_total_time", &given->seconds, 0, INT_MAX },
    { "-merge", &given->merge, 0, INT_MAX },
    { "-minimize_crash", &given->minimize, 0, INT_MAX },
    { "-runs", &given->runs, -1, LONG_MAX },
    { "-set_cover_merge", &given->merge, 0, INT_MAX },
    { "-timeout", &given->timeout, 0, INT_MAX },
    { "-timeout_exitcode", &given->timeout_status, 0, 255 }
  };
  for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
    {
      const char *text = value_of (argument, numbers[i].name);
      if (text)
	*numbers[i].value = read_number (numbers[i].name, text,
					 numbers[i].least, numbers[i].most);
    }
  given->artifacts |= (value_of (argument, "-artifact_prefix")
		       || value_of (argument, "-exact_artifact_path"));
  given->options |= argument[1] != '-' && strchr (argument, '=');
}

/* Return what the ARGC arguments in ARGV say, and put the paths among them
   in PATHS.  */

static struct arguments
read_arguments (int argc, char **argv, char **paths)
{
  struct arguments given = {
    .runs = ABSENT, .seconds = ABSENT, .timeout = ABSENT,
    .timeout_status = DEFAULT_TIMEOUT_STATUS
  };
  for (int i = 1; i < argc && !given.ignore_rest; i++)
    if (argv[i][0] == '-')
      read_option (argv[i], &given);
    else
      {
	struct stat status;
	paths[given.paths++] = argv[i];
	given.files += stat (argv[i], &status) == 0 && !S_ISDIR (status.st_mode);
      }
  return given;
}

/* Fill in REQUEST for a process that a user has started with GIVEN.  */

static void
obey_user (struct request *request, const struct arguments *given)
{
  if (given->merge || given->minimize)
    request->launch = true;
  else if (given->paths && given->files == given->paths)
    request->runs = given->runs > 0 ? given->runs : 1;
  else if (given->runs == 0)
    request->launch = given->artifacts || !given->paths;
  else if (given->runs != ABSENT || given->seconds != ABSENT)
    request->launch = true;
  else if (given->options)
    warnx ("this only replays; to fuzz, add -max_total_time=N or -runs=-1");
}

/* Fill in REQUEST for JOB, from the launcher.  It is `fuzz', or a descriptor
   for the progress, a colon, and the path to replay.  */

static void
obey_launcher (struct request *request, char *job)
{
  request->launched = true;
  request->paths[0] = NULL;
  char *colon = strchr (job, ':');
  if (!colon)
    return;
  request->paths[0] = colon + 1;
  request->paths[1] = NULL;
  request->progress = fdopen (atoi (job), "w");
  if (!request->progress)
    err (EXIT_FAILURE, "cannot tell the launcher of progress");
}

/* Return what the ARGC arguments in ARGV and the environment ask for.  */

struct request
read_request (int argc, char **argv)
{
  struct request request = {
    .loop_count = DEFAULT_LOOP_COUNT,
    .paths = calloc (argc + 2, sizeof *request.paths),
    .progress = stderr,
    .runs = 1
  };
  if (!request.paths)
    err (EXIT_FAILURE, "cannot read the arguments");

  const char *count = argc == 2 ? count_digits (argv[1]) : NULL;
  if (count)
    request.loop_count = read_number ("the loop count", count, 1, UINT_MAX);
  const char *setting = getenv ("AFL_FUZZER_LOOPCOUNT");
  if (setting && *setting)
    request.loop_count
      = read_number ("AFL_FUZZER_LOOPCOUNT", setting, 1, UINT_MAX);

  struct arguments given = read_arguments (count ? 1 : argc, argv,
					   request.paths);
  char *job = getenv ("__REZZAN_JOB");
  if (job)
    obey_launcher (&request, job);

  /* A fuzzer has its own limits.  */
  if (getenv ("__AFL_SHM_ID"))
    return request;
  if (!job)
    obey_user (&request, &given);
  request.timeout = (given.timeout != ABSENT ? given.timeout
		     : job ? DEFAULT_TIMEOUT : 0);
  request.timeout_status = given.timeout_status;
  return request;
}
