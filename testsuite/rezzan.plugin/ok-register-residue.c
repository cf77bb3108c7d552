/* With no jump at all, lazy binding, signal delivery and variadic prologues
   spill registers into stack that is reused.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-do run } */
/* { dg-options "-Wl,-z,lazy" } */
/* { dg-additional-sources "../common/probe.c" } */
/* { dg-plain-sources "../common/foreign.c" } */

#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <unistd.h>
#include "test.h"

int stack_is_usable (void);
void descend (int depth, void (*leave) (void));

static void
nothing (int sig UNUSED)
{
}

__attribute__ ((noipa)) static double
first (int n UNUSED, ...)
{
  va_list ap;
  va_start (ap, n);
  double value = va_arg (*(va_list *)hide (&ap), double);
  va_end (ap);
  return value;
}

static void
bind_lazily (void)
{
  free (hide (malloc (200)));
  assert (getppid () >= 0);
}

static void
take_signal (void)
{
  free (hide (malloc (200)));
  raise (SIGUSR1);
}

static void
spill (void)
{
  free (hide (malloc (200)));
  assert (first (1, 2.5) == 2.5);
}

int
main (void)
{
  assert (sysconf (_SC_PAGESIZE) > 0 && stack_is_usable ());
  signal (SIGUSR1, nothing);
  descend (3, bind_lazily);
  assert (stack_is_usable ());
  descend (3, take_signal);
  assert (stack_is_usable ());
  descend (3, spill);
  assert (stack_is_usable ());
}
