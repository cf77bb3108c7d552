/* A new thread reads one element past a thread-local array; ASan misses it.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-do run } */
/* { dg-options "-pthread -fplugin-arg-rezzan-layout=wide" } */
/* { dg-shouldfail "rezzan" } */

#include <pthread.h>
#include "test.h"

static __thread int slots[5];

static void *
run (void *argument UNUSED)
{
  volatile int *p = hide (slots);
  p[4] = 1;
  before ();
  (void) p[5];
  return 0;
}

int
main (void)
{
  pthread_t t;
  pthread_create (&t, 0, run, 0);
  pthread_join (t, 0);
}

/* { dg-output "BEFORE.*ERROR: ReZZanSanitizer: global-buffer-overflow" } */
