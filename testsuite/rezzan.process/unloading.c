/* Threads start while a library with thread-local variables comes
   and goes, and a new thread's variables are guarded each time.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels "-O2" } */
/* { dg-additional-options "-pthread" } */
/* { dg-shared-library libtls.so tls.aux.c } */
/* { dg-run "race" } */
/* { dg-run "store" -output "BEFORE" -report "global-buffer-overflow.*0 bytes after global variable 'first000'" } */
/* { dg-run "sprintf" -output "BEFORE" -report "global-buffer-overflow.*WRITE of size 9 .*'first000'" } */

#include <dlfcn.h>
#include <pthread.h>
#include <string.h>
#include <unistd.h>
#include "test.h"

static _Atomic int done;
static const char *mode;

/* Run ROUTINE with DATA in a thread of its own.  */

static void
in_thread (void *(*routine) (void *), void *data)
{
  pthread_t thread;
  assert (pthread_create (&thread, NULL, routine, data) == 0);
  pthread_join (thread, NULL);
}

static void *
idle (void *data)
{
  return data;
}

static void *
spawn (void *data)
{
  while (!done)
    in_thread (idle, NULL);
  return data;
}

static void *
overflow (void *library)
{
  char *(*variable) (void) = dlsym (library, "variable");
  before ();
  if (strcmp (mode, "store") == 0)
    variable ()[8] = 1;
  else
    sprintf (variable (), "%ld", (long) hide ((void *) 12345678));
  return NULL;
}

int
main (int argc UNUSED, char **argv)
{
  mode = argv[1];
  int racing = strcmp (mode, "race") == 0;
  pthread_t spawners[4];
  for (int i = 0; i < 4; i++)
    pthread_create (&spawners[i], NULL, spawn, NULL);
  for (int round = 0; round < (racing ? 600 : 3); round++)
    {
      void *library = dlopen ("./libtls.so", RTLD_NOW);
      assert (library);
      usleep (100);
      assert (dlclose (library) == 0);
    }
  done = 1;
  for (int i = 0; i < 4; i++)
    pthread_join (spawners[i], NULL);
  if (!racing)
    in_thread (overflow, dlopen ("./libtls.so", RTLD_NOW));
  return 0;
}
