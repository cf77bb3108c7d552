/* A signal handler may jump out of poisoning at any instruction.  Afterwards
   the region can be poisoned and unpoisoned as ever, and keeps its contents.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels "-O2" } */

#include <rezzan.h>
#include <setjmp.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include "test.h"

enum { SIZE = 1024, START = 5 };

static char *pool;
static sigjmp_buf again;
static volatile sig_atomic_t armed;

static void
tick (int signal UNUSED)
{
  if (armed)
    siglongjmp (again, 1);
}

static void
cycle (void)
{
  REZZAN_POISON (pool + START, SIZE - START);
  REZZAN_UNPOISON (pool, SIZE);
}

static void
verify (void)
{
  REZZAN_POISON (pool + START, SIZE - START);
  for (int i = 0; i < SIZE; i += i < 8 ? 1 : 8)
    assert (rezzan_is_poisoned (pool + i) == (i >= START));
  REZZAN_UNPOISON (pool, SIZE);
  for (int i = 0; i < SIZE; i++)
    assert (pool[i] == 'x');
}

int
main (void)
{
  pool = memset (malloc (SIZE), 'x', SIZE);
  signal (SIGALRM, tick);
  setitimer (ITIMER_REAL, &(struct itimerval) { { 0, 100 }, { 0, 100 } }, NULL);
  for (volatile int round = 0; round < 3000; round++)
    {
      if (!sigsetjmp (again, 1))
	for (armed = 1;;)
	  cycle ();
      armed = 0;
      verify ();
    }
  return 0;
}
