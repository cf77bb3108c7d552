/* A pool poisons a slot through the ASan interface, where that exists, and
   expects its contents back after unpoisoning.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-do run } */
/* { dg-options "-fplugin-arg-rezzan-layout=wide" } */

#include <stdlib.h>
#include "test.h"

void __asan_poison_memory_region (const volatile void *, size_t)
    __attribute__ ((weak));
void __asan_unpoison_memory_region (const volatile void *, size_t)
    __attribute__ ((weak));

struct slot
{
  struct slot *next;
  long generation;
  char body[48];
};

int
main (void)
{
  struct slot *pool = hide (calloc (3, sizeof *pool));
  pool[1].next = &pool[2];
  pool[1].generation = 77;
  if (__asan_poison_memory_region)
    __asan_poison_memory_region (&pool[1], sizeof *pool);
  ((volatile char *) pool[0].body)[47] = ((volatile char *) &pool[2])[0];
  if (__asan_unpoison_memory_region)
    __asan_unpoison_memory_region (&pool[1], sizeof *pool);
  assert (pool[1].next == &pool[2] && pool[1].generation == 77);
  free (pool);
}
