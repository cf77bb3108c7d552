/* A signal handler may make the calls that POSIX allows it, and jump out of
   them, whatever check it interrupts.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels "-O2" } */
/* { dg-additional-options "-pthread" } */
/* { dg-timeout 60 } */
/* { dg-run "return mapped" } */
/* { dg-run "jump mapped" } */
/* { dg-run "return poisoned" } */
/* { dg-run "jump poisoned" } */

#include <fcntl.h>
#include <pthread.h>
#include <rezzan.h>
#include <setjmp.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <unistd.h>
#include "test.h"

static int file, jumping, poisoning;
static char *buffer;
static sigjmp_buf again;
static volatile sig_atomic_t ticks;

/* Use the 64 bytes at PART, with a call that looks for a write limit.  */

static void
use (char *part)
{
  if (poisoning)
    {
      REZZAN_POISON (part + 32, 32);
      assert (rezzan_is_poisoned (part + 32));
      REZZAN_UNPOISON (part + 32, 32);
    }
  assert (read (file, part, 16) == 16 && write (file, part, 16) == 16);
}

static void
tick (int signal UNUSED)
{
  ticks++;
  use (buffer + 64);
  if (jumping)
    siglongjmp (again, 1);
}

static void *
use_once (void *part)
{
  if (part)
    use (part);
  return NULL;
}

/* Have another thread use PART, unless that is null.  */

static void
in_thread (char *part)
{
  pthread_t thread;
  assert (pthread_create (&thread, NULL, use_once, part) == 0);
  pthread_join (thread, NULL);
}

int
main (int argc UNUSED, char **argv)
{
  jumping = strcmp (argv[1], "jump") == 0;
  poisoning = strcmp (argv[2], "poisoned") == 0;
  in_thread (NULL);
  file = open ("/dev/zero", O_RDWR);
  buffer = mmap (NULL, 4096, PROT_READ | PROT_WRITE,
		 MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

  signal (SIGALRM, tick);
  if (!sigsetjmp (again, 1))
    setitimer (ITIMER_REAL, &(struct itimerval) { { 0, 200 }, { 0, 200 } },
	       NULL);
  while (ticks < 2000)
    use (buffer);
  signal (SIGALRM, SIG_IGN);

  /* No lock has been left behind.  */
  in_thread (buffer + 128);
  return 0;
}
