/* A persistent loop that counts its inputs, and does as each says.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static void *
idle (void *unused)
{
  pause ();
  return unused;
}

static void
tick (int signal)
{
  dprintf (9, "signal %d\n", signal);
}

/* Be stopped after DELAY nanoseconds, as if by another process.  */

static void
stop_after (long delay)
{
  timer_t timer;
  struct sigevent event = { .sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGSTOP };
  timer_create (CLOCK_MONOTONIC, &event, &timer);
  timer_settime (timer, 0, &(struct itimerspec) { .it_value.tv_nsec = delay }, NULL);
}

static void
obey (const char *order)
{
  pthread_t thread;
  if (strcmp (order, "crash") == 0)
    raise (SIGUSR2);
  else if (strcmp (order, "hang") == 0)
    pause ();
  else if (strcmp (order, "stop") == 0)
    raise (SIGSTOP);
  else if (strcmp (order, "thread") == 0)
    pthread_create (&thread, NULL, idle, NULL);
  else if (strcmp (order, "close") == 0)
    closefrom (10);
  else if (strcmp (order, "replace") == 0)
    for (int file = 190; file < 210; file++)
      dup2 (9, file);
  else if (strcmp (order, "alarm") == 0)
    {
      signal (SIGALRM, tick);
      setitimer (ITIMER_REAL, &(struct itimerval) { .it_value.tv_usec = 300000 }, NULL);
    }
  else if (strcmp (order, "open") == 0)
    dprintf (9, "descriptor %d\n", dup (0));
  else if (atol (order) > 0)
    stop_after (atol (order));
}

int
main (void)
{
  for (int runs = 1; __AFL_LOOP (6); runs++)
    {
      char order[16] = "";
      dprintf (9, "run %d\n", runs);
      if (read (0, order, sizeof order - 1) > 0)
	obey (order);
    }
}
