/* Hand a harness's command line to the launcher, the script that fuzzes or
   merges by running AFL++'s tools on the harness.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#define _GNU_SOURCE 1

#include <argz.h>
#include <err.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "driver.h"

/* A list of strings, in the form of <argz.h>.  */

struct words
{
  char *text;
  size_t size;
};

/* Append WORD to WORDS.  */

static void
add (struct words *words, const char *word)
{
  if (!word || argz_add (&words->text, &words->size, word) != 0)
    err (EXIT_FAILURE, "cannot start to fuzz");
}

/* Append to WORDS the command that started this process.  The program may
   have shown the driver other arguments.  */

static void
add_own_command (struct words *words)
{
  FILE *file = fopen ("/proc/self/cmdline", "re");
  if (!file)
    err (EXIT_FAILURE, "/proc/self/cmdline");
  add (words, realpath ("/proc/self/exe", NULL));
  char *word = NULL;
  size_t room = 0;
  for (bool first = true; getdelim (&word, &room, 0, file) > 0; first = false)
    if (!first)
      add (words, word);
  fclose (file);
}

/* Become the launcher, for a harness that started in FOLDER and has the ARGC
   arguments in ARGV.  Its cli.py describes what it takes.  */

void
launch (const char *folder, int argc, char **argv)
{
  struct words words = { NULL, 0 };
  char count[16];
  snprintf (count, sizeof count, "%d", argc - 1);
  add (&words, LAUNCHER);
  add (&words, has_mutator_p () ? "mutator" : "plain");
  add (&words, folder);
  add (&words, count);
  for (int i = 1; i < argc; i++)
    add (&words, argv[i]);
  add_own_command (&words);

  char *command[argz_count (words.text, words.size) + 1];
  argz_extract (words.text, words.size, command);
  fflush (NULL);
  execv (LAUNCHER, command);
  warn ("cannot run %s, which starts afl-fuzz", LAUNCHER);
  _exit (EXIT_FAILURE);
}
