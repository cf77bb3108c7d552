/* Threads poison and unpoison neighbouring objects of one pool at once, and
   neither contents nor poison are lost.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels "-O2" } */
/* { dg-additional-options "-pthread" } */

#include <pthread.h>
#include <rezzan.h>
#include <stdlib.h>
#include <string.h>
#include "test.h"

enum { THREADS = 4, OBJECTS = 16 * THREADS, SIZE = 24 };

/* Pools at this distance share the buckets of the runtime's table.  */
enum { DISTANCE = 32 << 20 };

static char *pools;

static void *
churn (void *data)
{
  unsigned seed = (long) data;
  for (int round = 0; round < 40000; round++)
    {
      long number = rand_r (&seed) % (OBJECTS / THREADS) * THREADS + (long) data;
      char *object = pools + round % 2 * DISTANCE + number * SIZE;
      char contents[SIZE];
      int used = rand_r (&seed) % SIZE;
      memset (contents, rand_r (&seed), SIZE);
      memcpy (object, hide (contents), SIZE);
      REZZAN_POISON (object + used, SIZE - used);
      assert (used > SIZE - 8 || rezzan_is_poisoned (object + SIZE - 1));
      assert (used == 0 || !rezzan_is_poisoned (object + used - 1));
      REZZAN_UNPOISON (object, SIZE);
      assert (memcmp (object, contents, SIZE) == 0);
    }
  return NULL;
}

int
main (void)
{
  pthread_t threads[THREADS];
  pools = malloc (DISTANCE + OBJECTS * SIZE);
  for (long i = 0; i < THREADS; i++)
    pthread_create (&threads[i], NULL, churn, (void *) i);
  for (int i = 0; i < THREADS; i++)
    pthread_join (threads[i], NULL);
  assert (!rezzan_find_poison (pools, OBJECTS * SIZE));
  return 0;
}
