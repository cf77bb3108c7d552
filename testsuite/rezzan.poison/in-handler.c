/* A signal handler may poison, unpoison and ask, whatever it interrupts: the
   allocator, or the poisoning of the next object in the same pool.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels "-O2" } */

#include <errno.h>
#include <rezzan.h>
#include <sanitizer/asan_interface.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include "test.h"

enum { SIZE = 24 };

static char *pool, global[SIZE];
static volatile sig_atomic_t ticks;

/* Poison OBJECT from its byte FIRST on, and undo that.  */

static void
cycle (char *object, int first)
{
  memset (object, 'x', SIZE);
  __asan_poison_memory_region (object + first, SIZE - first);
  assert (rezzan_find_poison (object, SIZE) == object + first);
  __asan_unpoison_memory_region (object, SIZE);
  for (int i = 0; i < SIZE; i++)
    assert (object[i] == 'x');
}

static void
tick (int signal UNUSED)
{
  int before = errno;
  cycle (pool + SIZE, ticks % 16);
  cycle (global, ticks % 16);
  assert (errno == before);
  ticks++;
}

int
main (void)
{
  pool = malloc (3 * SIZE);
  signal (SIGALRM, tick);
  setitimer (ITIMER_REAL, &(struct itimerval) { { 0, 100 }, { 0, 100 } }, NULL);
  for (unsigned round = 0; ticks < 3000; round++)
    {
      cycle (pool + round % 2 * 2 * SIZE, round / 2 % 16);
      char *block = malloc (SIZE);
      rezzan_poison (block, SIZE);
      free (block);
    }
  signal (SIGALRM, SIG_IGN);
  return 0;
}
