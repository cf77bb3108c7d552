/* Globals with initialised flexible arrays are larger than their type, and
   over-aligned objects keep their alignment.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-do run } */

#include <stdint.h>
#include <string.h>
#include "test.h"

struct list
{
  int count;
  short item[];
};
struct list primes = { 9, { 2, 3, 5, 7, 11, 13, 17, 19, 23 } };

static const struct
{
  char tag;
  char text[];
} label = { 't', "a text much longer than its struct" };

static _Alignas(4096) char page[10];
_Alignas(128) const char line[3] = "ok";

static struct
{
} empty;

__attribute__ ((noipa)) static void
locals (int n)
{
  _Alignas(64) char fixed[5];
  _Alignas(512) char wide[1];
  _Alignas(128) char variable[n];
  char *raw = __builtin_alloca_with_align (n, 256 * 8);
  assert ((uintptr_t) hide (fixed) % 64 + (uintptr_t) hide (wide) % 512 == 0);
  assert ((uintptr_t) hide (variable) % 128 + (uintptr_t) hide (raw) % 256 == 0);
  assert (*(char *) memset (hide (variable), 1, n)
	  == *(char *) memset (hide (raw), 1, n));
}

int
main (void)
{
  struct list *l = hide (&primes);
  int sum = 0;
  for (int i = 0; i < l->count; i++)
    sum += l->item[i];
  assert (sum == 100 && strlen (hide ((void *) label.text)) == 34);
  assert ((uintptr_t) hide (page) % 4096 + (uintptr_t) hide ((void *) line) % 128
	      == 0
	  && hide (&empty));
  for (int n = 1; n < 20; n++)
    locals (n);
}
