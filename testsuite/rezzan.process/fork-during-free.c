/* glibc frees a thread's dynamic thread-local blocks before it clears the
   pointers to them.  A fork can come between, and the child then frees them
   again.  That is not reported, and the program's own double free still is.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels "-O2" } */
/* { dg-additional-options "-pthread" } */
/* { dg-shared-library libtls.so fork-during-free.aux.c plain } */
/* { dg-run "glibc" -not "ERROR" } */
/* { dg-run "program" -report "attempting double-free" } */

#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#include "test.h"

static pthread_barrier_t freed;
static void *block;

static void *
idle (void *data)
{
  return data;
}

/* Stop where glibc may: with this thread's block of LIBRARY freed, and still
   listed.  */

static void *
stop_after_free (void *library)
{
  block = dlsym (library, "whole_block");
  free (hide (block));
  pthread_barrier_wait (&freed);
  for (;;)
    pause ();
  return NULL;
}

int
main (int argc UNUSED, char **argv)
{
  pthread_t thread;
  pthread_barrier_init (&freed, NULL, 2);
  assert (pthread_create (&thread, NULL, stop_after_free,
			  dlopen ("./libtls.so", RTLD_NOW)) == 0);
  pthread_barrier_wait (&freed);

  int status;
  pid_t child = fork ();
  if (child == 0)
    {
      if (strcmp (argv[1], "program") == 0)
	free (block);
      else
	assert (pthread_create (&thread, NULL, idle, NULL) == 0);
      _exit (0);
    }
  assert (waitpid (child, &status, 0) == child);
  _exit (status != 0);
}
