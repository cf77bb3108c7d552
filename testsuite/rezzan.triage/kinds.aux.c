/* A target that fails in other ways than by a bad access.  Each letter of its
   input is an order.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#define _GNU_SOURCE 1

#include <assert.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

static volatile int big = INT_MAX;
static void **volatile block;
static char data[16];

static __attribute__ ((noipa)) void
jump (long address)
{
  ((void (*) (void)) address) (); /* The jump.  */
  big = INT_MAX;
}

static __attribute__ ((noipa)) void
obey (int order)
{
  assert (order != 'a');
  assert (order != 'b');
  switch (order)
    {
    case 'c':
      abort (); /* One abort.  */
    case 'd':
      abort (); /* Another abort.  */
    case 't':
      __builtin_trap (); /* One trap.  */
    case 'u':
      __builtin_trap (); /* Another trap.  */
    case '+':
      big += order;
      break;
    case '<':
      big = 1 << (big & 63);
      break;
    case '1': case '2': case '3': case '4':
      jump (order == '4' ? 0 : order == '1' ? 0x41414141
	    : order == '2' ? 0x4141414141414141 : (long) data);
      break;
    case 'r':
      block = malloc (8);
      big = block[1] != 0;
      break;
    case 'f':
      big = fgetc (fmemopen ((void *) 16, 9, "r"));
      break;
    case 'g':
      big = getc (fmemopen ((void *) 32, 9, "r"));
      break;
    case 'l':
      block = malloc (8); /* One leak.  */
      *block = malloc (99);
      break;
    case 'm':
      block = malloc (24); /* Another leak.  */
      break;
    case 'p':
      big = asprintf ((char **) &block, "%d", big); /* A leak from libc.  */
      break;
    case 'o':
      block = malloc (8); /* A cycle.  */
      *block = (void *) block;
      break;
    }
  block = NULL;
}

/* Leave no copy of a pointer on the stack.  */

static __attribute__ ((noipa, no_sanitize_address)) void
wipe (void)
{
  volatile char room[16384];
  for (size_t i = 0; i < sizeof room; i++)
    room[i] = 0;
}

int
main (void)
{
  for (int order; (order = getchar ()) != EOF;)
    obey (order);
  wipe ();
  return 0;
}
