/* A thread keeps copying a structure from the stack of one that sleeps.  Its
   unset part holds a dead frame.  The sleeper still wakes, and the redzones of
   the live frame still hold.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels "-O0 -O2" } */
/* { dg-additional-options "-pthread" } */
/* { dg-plain-sources dead-frames.aux.c } */
/* { dg-timeout 20 } */

#include <pthread.h>
#include <rezzan.h>
#include <string.h>
#include <unistd.h>
#include "test.h"

void call_unseen (void (*) (void *), void *), jump_unseen (void);

struct job
{
  volatile int done;
  char buffer[20000];
};

static __attribute__ ((noipa)) void
die (int depth)
{
  char array[1000];
  hide (array);
  if (depth)
    die (depth - 1);
  jump_unseen ();
}

static void
leave_remains (void *unused UNUSED)
{
  die (5);
}

static void *
watch (void *data)
{
  static struct job copy;
  struct job *job = data;
  while (!job->done)
    {
      memcpy (hide (&copy), job, sizeof copy);
      usleep (1000);
    }
  assert (rezzan_is_poisoned (job + 1) && rezzan_is_poisoned (job + 1));
  return NULL;
}

static __attribute__ ((noipa)) void
sleep_beside_watcher (void)
{
  struct job job;
  pthread_t watcher;
  job.done = 0;
  assert (pthread_create (&watcher, NULL, watch, &job) == 0);
  assert (usleep (300000) == 0);
  job.done = 1;
  pthread_join (watcher, NULL);
}

int
main (void)
{
  call_unseen (leave_remains, NULL);
  sleep_beside_watcher ();
  return 0;
}
