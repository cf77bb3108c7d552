/* Registers saved by getcontext and setjmp right after checked accesses are
   copied as ordinary data.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-do run } */

#include <setjmp.h>
#include <stdlib.h>
#include <string.h>
#include <ucontext.h>
#include "test.h"

static ucontext_t context, context_copy;
static jmp_buf env, env_copy;

__attribute__ ((noipa)) static void
copy (volatile char *to, volatile char *from, size_t n)
{
  while (n--)
    *to++ = *from++;
}

int
main (void)
{
  for (volatile int size = 1; size <= 32; size++)
    {
      volatile char local[5];
      volatile char *p = malloc (size);
      free (hide (malloc (40)));
      local[4] = p[size - 1] = 9;
      getcontext (&context);
      local[3] = p[size - 1];
      if (setjmp (env))
	abort ();
      copy ((char *) &context_copy, (char *) &context, sizeof context);
      memcpy (env_copy, env, sizeof env);
      assert (!memcmp (&context, &context_copy, sizeof context));
      assert (!memcmp (env, env_copy, sizeof env) && local[3] == local[4]);
      free ((void *) p);
    }
}
