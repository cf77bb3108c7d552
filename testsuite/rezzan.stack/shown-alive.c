/* A live frame's redzones hold wherever its thread happens to be.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels "-O0 -O2" } */
/* { dg-additional-options "-pthread -fno-builtin" } */
/* { dg-run "cold" } */
/* { dg-run "stubs" } */
/* { dg-run "library" } */

#include <pthread.h>
#include <rezzan.h>
#include <setjmp.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include "test.h"

enum { SIZE = 13, QUESTIONS = 150 };

static __attribute__ ((cold, noipa)) int
give_up (void)
{
  return 1;
}

static __attribute__ ((cold, noipa)) void
assert_guarded (const char *array)
{
  assert (rezzan_is_poisoned (array + SIZE));
}

/* The cold parts of these start with code that needs no frame.  One saves
   registers, and one does not.  */

static __attribute__ ((noipa)) int
cold_with_saves (const void *wanted, int count)
{
  if (!wanted)
    return give_up ();
  char array[SIZE];
  if (hide (array) && count > 3)
    assert_guarded (array);
  return !hide (array);
}

static __attribute__ ((noipa)) int
cold_without_saves (const void *wanted)
{
  static volatile int yes = 1;
  if (!wanted)
    __builtin_trap ();
  char array[SIZE];
  if (yes)
    assert_guarded (array);
  return 0;
}

/* Spend most of the time in the procedure linkage table.  */

static void
call_stubs (void)
{
  static volatile long sum;
  sum = labs (labs (labs (labs (labs (labs (sum))))));
}

static void
ignore (int signal UNUSED)
{
}

/* Go through the runtime, the C library and the kernel's own code.  */

static void
call_library (void)
{
  static volatile char tags[64] = { [0 ... 63] = 0xf7 };
  char text[40];
  struct timespec now;
  jmp_buf env;
  clock_gettime (CLOCK_MONOTONIC, &now);
  snprintf (text, sizeof text, "%ld", now.tv_nsec);
  free (strdup (text));
  for (size_t i = 0; i < sizeof tags; i++)
    tags[i] = tags[0];
  if (now.tv_nsec % 16 == 0)
    raise (SIGUSR1);
  if (!setjmp (env))
    longjmp (env, 1);
}

static volatile int done;

static void *
ask (void *array)
{
  for (int i = 0; i < QUESTIONS; i++)
    assert_guarded (array);
  done = 1;
  return NULL;
}

int
main (int argc UNUSED, char **argv)
{
  if (strcmp (argv[1], "cold") == 0)
    return cold_with_saves (argv, 4) || cold_without_saves (argv);

  void (*work) (void)
    = strcmp (argv[1], "stubs") == 0 ? call_stubs : call_library;
  char array[SIZE];
  pthread_t asker;
  signal (SIGUSR1, ignore);
  work ();
  assert (pthread_create (&asker, NULL, ask, array) == 0);
  while (!done)
    work ();
  return pthread_join (asker, NULL);
}
