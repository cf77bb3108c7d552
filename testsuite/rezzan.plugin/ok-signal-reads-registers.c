/* A timer handler copies the interrupted registers, which may hold whatever
   a check or the allocator last loaded.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-do run } */

#define _GNU_SOURCE
#include <assert.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/time.h>
#include <ucontext.h>
#include "test.h"

static volatile sig_atomic_t ticks;
static volatile greg_t saved[NGREG];
static volatile unsigned vectors[64];

static void
handler (int sig UNUSED, siginfo_t *info, void *context)
{
  mcontext_t *m = &((ucontext_t *)context)->uc_mcontext;
  for (int i = 0; i < NGREG; i++)
    saved[i] = m->gregs[i];
  for (int i = 0; i < 64; i++)
    vectors[i] = m->fpregs->_xmm[i / 4].element[i % 4];
  ticks += info->si_signo == SIGALRM;
}

__attribute__ ((noipa)) static int
work (volatile char *heap)
{
  volatile char local[8];
  for (int i = 0; i < 8; i++)
    local[i] = heap[i] = i;
  return local[7] + heap[7];
}

int
main (void)
{
  struct sigaction sa = { .sa_sigaction = handler, .sa_flags = SA_SIGINFO };
  struct itimerval every = { { 0, 300 }, { 0, 300 } }, never = { 0 };
  sigaction (SIGALRM, &sa, 0);
  setitimer (ITIMER_REAL, &every, 0);
  while (ticks < 200)
    {
      char *p = malloc (8);
      for (int i = 0; i < 20; i++)
	assert (work (p) == 14);
      free (p);
    }
  setitimer (ITIMER_REAL, &never, 0);
  assert (saved[REG_RIP] != 0);
}
