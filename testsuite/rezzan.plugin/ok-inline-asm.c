/* Memory operands, flag outputs, asm goto, register variables and segment-
   relative loads survive instrumentation.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-do run } */

#include <stdlib.h>
#include <string.h>
#include "test.h"

static int table[3] __attribute__ ((used)) = { 5, 6, 7 };

__attribute__ ((noipa)) static int
is_zero (int *p)
{
  __asm__ goto("cmpl $0, %0; je %l[yes]" : : "m"(*p) : "cc" : yes);
  return 0;
yes:
  return 1;
}

int
main (void)
{
  char *from = hide (strdup ("thirteen char")), local[14], *to = local;
  unsigned long n = 14;
  __asm__("rep movsb"
	  : "+D"(to), "+S"(from), "+c"(n), "=m"(local)
	  : "m"(*(char (*)[])from));
  assert (!strcmp (local, "thirteen char"));
  unsigned *word = hide (calloc (2, 4));
  int carry, by_name;
  __asm__("subl $1, %0" : "+m"(word[1]), "=@ccc"(carry));
  assert (carry && word[1] == ~0u && is_zero ((int *) word)
	  && !is_zero ((int *) word + 1));
  register long pinned __asm__("r10") = word[1];
  __asm__("incq %%r10" : "+r"(pinned));
  assert (pinned == 1L << 32);
  __asm__("movl table+8(%%rip), %0" : "=r"(by_name));
  void *__seg_fs *self = (void *__seg_fs *)(unsigned long) hide ((void *) 16);
  assert (by_name == 7 && *self == __builtin_thread_pointer ());
}
