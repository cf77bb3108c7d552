/* Faults that the processor finds, for signals.py.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <errno.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <sys/mman.h>
#include "support/scenario.h"

/* The address in the second argument.  */
static char *wild;

SCENARIO (load)
{
  (void) *(volatile int *) show (wild);	/* @load */
}

SCENARIO (store)
{
  *(volatile long *) show (wild) = 1;	/* @store */
}

SCENARIO (call)
{
  ((void (*) (void)) show (wild)) ();	/* @call */
}

SCENARIO (fill)
{
  hide (memset (show (wild), 0, OPAQUE (2000)));	/* @fill */
}

SCENARIO (constant)
{
  *(volatile char *) show ("constant") = 1;	/* @constant */
}

SCENARIO (divide)
{
  hide ((void *) (OPAQUE (5) / OPAQUE (0)));	/* @divide */
}

SCENARIO (truncated)
{
  char *p = mmap (NULL, 4096, PROT_READ | PROT_WRITE, MAP_SHARED,
		  memfd_create ("empty", 0), 0);
  *(volatile char *) show (p + 5) = 1;	/* @truncated */
}

/* Return a block that is freed, and large enough to be unmapped.  */

__attribute__ ((noipa)) static char *
large_freed (void)
{
  char *p = show (malloc (65536));	/* @large-new */
  free (hide (p));		/* @large-free */
  return p;
}

SCENARIO (guarded)
{
  *(volatile short *) (large_freed () + 20000) = 1;	/* @guarded */
}

SCENARIO (guarded_fill)
{
  hide (memset (large_freed () + 20000, 0, OPAQUE (wild)));  /* @guarded-fill */
}

SCENARIO (guarded_write)
{
  if (write (STDOUT_FILENO, large_freed () + 20000, 9))	/* @guarded-write */
    _exit (0);
}

/* Call itself for ever, with a frame of SIZE bytes.  */

__attribute__ ((noipa)) static void *
recurse (void *size)
{
  char frame[(size_t) size];
  *(volatile char *) hide (frame) = 1;
  return size ? hide (recurse (size)) : NULL;	/* @recurse */
}

SCENARIO (exhaust)
{
  recurse (wild);
}

SCENARIO (exhaust_thread)
{
  pthread_t thread;
  pthread_create (&thread, NULL, recurse, wild);
  pthread_join (thread, NULL);
}

static sigjmp_buf recovery;

/* Return to `recovery', from SIGNAL.  */

static void
recover (int signal)
{
  siglongjmp (recovery, signal);
}

SCENARIO (own_handler)
{
  signal (SIGSEGV, recover);
  if (!sigsetjmp (recovery, 1))
    load ();
  puts ("recovered");
}

SCENARIO (own_stack)
{
  static char stack[65536];
  stack_t ours = { .ss_sp = stack, .ss_size = sizeof stack }, now;
  struct sigaction action = { .sa_handler = recover, .sa_flags = SA_ONSTACK };
  assert (sigaltstack (&ours, NULL) == 0);
  sigaction (SIGSEGV, &action, NULL);
  if (!sigsetjmp (recovery, 1))
    exhaust ();
  assert (sigaltstack (NULL, &now) == 0 && now.ss_sp == stack);
  puts ("recovered");
}

SCENARIO (restored)
{
  signal (SIGSEGV, signal (SIGSEGV, recover));
  *(volatile char *) show (wild) = 1;	/* @restored */
}

static struct sigaction previous;

/* Pass SIGNAL, with INFO and CONTEXT, on to the handler that was there before,
   as a program's crash reporter may.  */

static void
pass_on (int signal, siginfo_t *info, void *context)
{
  previous.sa_sigaction (signal, info, context);
  _exit (0);
}

SCENARIO (chained)
{
  struct sigaction action = { .sa_sigaction = pass_on,
			      .sa_flags = SA_SIGINFO | SA_RESETHAND };
  sigaction (SIGSEGV, &action, &previous);
  *(volatile char *) show (wild) = 1;	/* @chained */
}

SCENARIO (sent)
{
  raise (SIGSEGV);
}

SCENARIO (assertion)
{
  assert (wild);		/* @assertion */
}

SCENARIO (trap)
{
  __builtin_trap ();		/* @trap */
}

SCENARIO (breakpoint)
{
  raise (SIGTRAP);		/* @breakpoint */
}

SCENARIO (own_abort_handler)
{
  struct sigaction action = { .sa_handler = recover };
  assert (sigaction (SIGABRT, &action, NULL) == 0);
  if (!sigsetjmp (recovery, 1))
    abort ();
  puts ("recovered");
}

SCENARIO (system_call)
{
  int ends[2];
  assert (pipe (ends) == 0);
  assert (write (ends[1], wild, OPAQUE (2000)) < 0 && errno == EFAULT);
}

int
main (int argc, char **argv)
{
  if (argc > 2)
    wild = (char *) strtoul (argv[2], NULL, 0);
  TRY (load);
  TRY (store);
  TRY (call);			/* @main-call */
  TRY (fill);
  TRY (constant);
  TRY (divide);
  TRY (truncated);
  TRY (guarded);
  TRY (guarded_fill);
  TRY (guarded_write);
  TRY (exhaust);
  TRY (exhaust_thread);
  TRY (own_handler);
  TRY (own_stack);
  TRY (restored);
  TRY (chained);
  TRY (sent);
  TRY (assertion);
  TRY (trap);
  TRY (breakpoint);
  TRY (own_abort_handler);
  TRY (system_call);
  return 0;
}
