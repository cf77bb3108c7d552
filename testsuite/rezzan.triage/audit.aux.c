/* A target with bugs that a fuzzer runs through.  The first letter of its input
   chooses one.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

struct record
{
  char name[8];
  int flags;
};

static char text[64];
static char *volatile block;
static volatile int sink, one = 1;

/* Write past the redzone of one block, into another if that is close by.  */

static void
jump (void)
{
  char *blocks[8];
  long distance = 4096;
  for (int i = 0; i < 8; i++)
    {
      blocks[i] = malloc (16);
      if (i > 0 && labs (blocks[i] - blocks[0]) < 4096)
	distance = blocks[i] - blocks[0];
    }
  block = blocks[0];
  block[distance] = 1; /* The jump.  */
  for (int i = 0; i < 8; i++)
    free (blocks[i]);
}

static void
judge (const char *flag)
{
  if (*flag) /* The use.  */
    sink = 1;
}

static void *
idle (void *unused)
{
  return unused;
}

static void
obey (const char *path)
{
  struct record record = { "", 0 };
  switch (text[0])
    {
    case 'W':
      block = malloc (13);
      block[13] = 1; /* The overflow.  */
      break;
    case 'L':
      block = malloc (24); /* The leak.  */
      break;
    case 'J':
      jump ();
      break;
    case 'U':
      block = malloc (1); /* The origin.  */
      judge (block);
      free (block);
      break;
    case 'V':
      {
	char unset;
	judge (&unset);
      }
      break;
    case 'B':
      record.name[7 + one] = 1; /* Into the next member.  */
      break;
    case 'P':
      block = malloc (1);
      sink = block - text; /* The pair.  */
      free (block);
      break;
    case 'S':
      sink = ((char *) &record)[-one];
      break;
    case 'T':
      {
	pthread_t thread;
	if (pthread_create (&thread, NULL, idle, NULL) == 0)
	  pthread_join (thread, NULL);
      }
      break;
    case 'A':
      abort ();
    case 'D':
      fclose (fopen (path, "w"));
      break;
    case 'H':
      for (;;)
	pause ();
    case 'K':
      raise (SIGKILL);
      break;
    case 'X':
      fputs ("not my format\n", stderr);
      exit (3);
    }
  block = NULL;
}

/* Leave no copy of a pointer on the stack.  */

static __attribute__ ((no_sanitize_address)) void
wipe (void)
{
  volatile char room[16384];
  for (size_t i = 0; i < sizeof room; i++)
    room[i] = 0;
}

int
main (int argc, char **argv)
{
  FILE *input = argc > 1 ? fopen (argv[1], "r") : stdin;
  if (!input || fread (text, 1, sizeof text - 1, input) == 0)
    return 0;
  obey (argc > 1 ? argv[1] : "/dev/stdin");
  wipe ();
  return 0;
}
