/* Read what the command line and the environment ask of a harness.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#define _GNU_SOURCE 1

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "driver.h"

/* How many inputs one process runs, unless the user says otherwise.  */
#define DEFAULT_LOOP_COUNT 100000

/* Return the number in TEXT, the value of NAME.  Exit unless it is from
   LEAST to MOST.  */

static long
read_number (const char *name, const char *text, long least, long most)
{
  char *end;
  long number = strtol (text, &end, 10);
  if (end == text || end[strspn (end, " \t\r\n")]
      || number < least || number > most)
    {
      fprintf (stderr, "%s: %s is `%s', not a number from %ld to %ld\n",
	       program_invocation_name, name, text, least, most);
      exit (EXIT_FAILURE);
    }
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

/* Return what the ARGC arguments in ARGV and the environment ask for.  */

struct request
read_request (int argc, char **argv)
{
  struct request request = {
    .loop_count = DEFAULT_LOOP_COUNT,
    .paths = calloc (argc + 1, sizeof *request.paths)
  };
  if (!request.paths)
    {
      perror (program_invocation_name);
      exit (EXIT_FAILURE);
    }

  const char *count = argc == 2 ? count_digits (argv[1]) : NULL;
  if (count)
    request.loop_count = read_number ("the loop count", count, 1, UINT_MAX);
  else
    /* What has a dash is an option of libFuzzer's or the harness's own.  */
    for (int i = 1, paths = 0; i < argc; i++)
      if (argv[i][0] != '-')
	request.paths[paths++] = argv[i];

  count = getenv ("AFL_FUZZER_LOOPCOUNT");
  if (count && *count)
    request.loop_count
      = read_number ("AFL_FUZZER_LOOPCOUNT", count, 1, UINT_MAX);
  return request;
}
