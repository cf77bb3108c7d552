/* Initialised, zeroed and constructed thread-local objects start fresh in
   each of several threads in turn.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-do run } */
/* { dg-options "-pthread" } */

#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include "test.h"

static thread_local char text[5] = "abcd";
static thread_local short zeros[11];
alignas (64) thread_local char aligned[3];
static int destroyed;

struct Owner
{
  char *block = (char *) calloc (9, 1);

  ~Owner ()
  {
    destroyed += block[8] + text[3] - 'd';
    free (block);
  }
};

static thread_local Owner owner;

static void *
run (void *)
{
  char *t = (char *) hide (text);
  short *z = (short *) hide (zeros);
  assert (!strcmp (t, "abcd") && z[10] == 0
	  && (uintptr_t) hide (aligned) % 64 == 0);
  t[0] = 'x', z[10] = 5, owner.block[8]++;
  return nullptr;
}

int
main ()
{
  for (int i = 0; i < 6; i++)
    {
      pthread_t t;
      pthread_create (&t, nullptr, run, nullptr);
      pthread_join (t, nullptr);
    }
  assert (destroyed == 6 && text[0] == 'a');
}
