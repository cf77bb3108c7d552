/* A library that guards its state across `fork', from before the runtime has
   started, and allocates under its lock.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <pthread.h>
#include <stdlib.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void
take (void)
{
  pthread_mutex_lock (&lock);
}

static void
drop (void)
{
  pthread_mutex_unlock (&lock);
}

__attribute__ ((constructor)) static void
start (void)
{
  pthread_atfork (take, drop, drop);
}

void
work (void)
{
  take ();
  void *volatile block = malloc (2 << 20);
  free (block);
  drop ();
}
