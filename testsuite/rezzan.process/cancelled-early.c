/* A thread that never uses the heap may be cancelled from a signal handler at
   any moment.  It is not then holding one of the heap's locks for our sake.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels "-O2" } */
/* { dg-additional-options "-pthread" } */
/* { dg-timeout 60 } */

#define _GNU_SOURCE
#include <pthread.h>
#include <signal.h>
#include <sys/time.h>
#include <unistd.h>
#include "test.h"

/* Any such call is a cancellation point.  */

static void
tick (int signal UNUSED)
{
  close (-1);
}

static void *
idle (void *data)
{
  return data;
}

int
main (void)
{
  /* Only the new threads take the signal.  */
  sigset_t signals;
  pthread_attr_t attributes;
  sigemptyset (&signals);
  pthread_attr_init (&attributes);
  pthread_attr_setsigmask_np (&attributes, &signals);
  sigaddset (&signals, SIGALRM);
  pthread_sigmask (SIG_BLOCK, &signals, NULL);
  signal (SIGALRM, tick);
  setitimer (ITIMER_REAL, &(struct itimerval) { { 0, 50 }, { 0, 50 } }, NULL);

  for (int i = 0; i < 5000; i++)
    {
      pthread_t thread;
      assert (pthread_create (&thread, &attributes, idle, NULL) == 0);
      for (volatile int delay = i % 100 * 200; delay > 0;)
	delay--;
      pthread_cancel (thread);
      assert (pthread_join (thread, NULL) == 0);
    }
  return 0;
}
