/* A target whose input chooses its fate by the first letter.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifdef LARGE_MAP
/* The guards of 100,000 more edges.  */
__asm__ (".pushsection __sancov_guards, \"aw\"; .zero 400000; .popsection");
#endif

static char text[256];
static volatile char sink;

static void
overread (const char *block)
{
  sink = block[13];
}

static void
overwrite (char *block)
{
  block[13] = 1;
}

static void
use_freed (char *block)
{
  free (block);
  sink = block[0];
}

__attribute__ ((no_sanitize_address)) static void
spoil (char *block)
{
  block[16] = 1;
}

/* Two instructions on one line are one bug.  */

static void
either (const char *block)
{
  if (text[1] == '1') sink = block[13]; else sink = block[14] + 1;
}

static int pong (int);

static int
ping (int n)
{
  return pong (n + 1) + 1;
}

static int
pong (int n)
{
  volatile char room[100];
  room[0] = n;
  return ping (n + 1) + room[0];
}

/* Leave a child behind, write its number to the file named in TEXT, and
   wait for ever.  */

static void
hang (void)
{
  pid_t child = fork ();
  FILE *file = child ? fopen (text + 1, "w") : NULL;
  if (file)
    {
      fprintf (file, "%d\n", (int) child);
      fclose (file);
    }
  for (;;)
    pause ();
}

int
main (int argc, char **argv)
{
  const char *path = argc > 1 ? argv[1] : NULL;
  if (path && strncmp (path, "--in=", 5) == 0)
    path += 5;
  FILE *input = path ? fopen (path, "r") : stdin;
  size_t length = fread (text, 1, sizeof text - 1, input);
  char *block = malloc (13);

  switch (text[0])
    {
    case 'R':
      overread (block);
      break;
    case 'r':
      overread (block);
      break;
    case 'W':
      overwrite (block);
      break;
    case 'U':
      use_freed (block);
      break;
    case 'E':
      either (block);
      break;
    case 'S':
      return ping (0);
    case 'H':
      hang ();
      break;
    case 'K':
      fputs ("giving up\n", stderr);
      raise (SIGKILL);
      break;
    case 'X':
      return 3;
    case 'F':
      for (;;)
	fwrite (text, 1, sizeof text, stderr);
    case 'Q':
      close (STDERR_FILENO);
      overwrite (block);
      break;
    case 'D':
      fclose (fopen (path, "w"));
      unlink (path);
      overwrite (block);
      break;
    case 'O':
      spoil (block);
      free (block);
      break;
    case 'o':
      block = malloc (13);
      spoil (block);
      free (block);
      break;
    case 'M':
      /* A short input crashes too, but elsewhere.  */
      if (length >= 20)
	overwrite (block);
      else
	overread (block);
      break;
    }
  return 0;
}
