/* A report does not wait for the dynamic linker's lock.  Its holder may be
   waiting for its own turn to report, or may never let go.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels "-O2" } */
/* { dg-additional-options "-pthread" } */
/* { dg-timeout 30 } */
/* { dg-run "" -report "heap-buffer-overflow.* in main " } */

#define _GNU_SOURCE
#include <link.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdlib.h>
#include <unistd.h>
#include "test.h"

static sem_t held;

static int
stay (struct dl_phdr_info *info UNUSED, size_t size UNUSED, void *data UNUSED)
{
  sem_post (&held);
  return pause ();
}

static void *
hold (void *data)
{
  dl_iterate_phdr (stay, data);
  return NULL;
}

int
main (void)
{
  pthread_t thread;
  char *block = malloc (8);
  sem_init (&held, 0, 0);
  /* glibc 2.34 has no way to find a module without that lock.  */
  if (__GLIBC_PREREQ (2, 35))
    {
      pthread_create (&thread, NULL, hold, NULL);
      sem_wait (&held);
    }
  ((volatile char *) hide (block))[8] = 1;
  return 0;
}
