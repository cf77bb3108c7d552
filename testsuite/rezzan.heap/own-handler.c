/* A program's handler for SIGSEGV hides no error on the heap, and gets every
   other fault as it would without us.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels "-O2" } */
/* { dg-run "beside 10000 34000" -report "heap-buffer-overflow.*WRITE of size 2 .* 24000 bytes after" } */
/* { dg-run "beside 10000 -9000" -env "ASAN_OPTIONS=handle_segv=0" -report "heap-buffer-overflow" } */
/* { dg-run "long beside 26 -60000" -report "heap-buffer-overflow" } */
/* { dg-run "beside 26 9000" -env "REZZAN_OPTIONS=layout=wide" -report "heap-buffer-overflow" } */
/* { dg-run "stale 100000 0" -report "heap-use-after-free.*READ of size 1 " } */
/* { dg-run "stale 100000 1" -report "heap-use-after-free.*READ of size 20 " } */
/* { dg-run "stale 9000000 2" -report "heap-use-after-free" } */
/* { dg-run "one_shot" -report "heap-use-after-free" } */
/* { dg-run "blocked" -report "heap-buffer-overflow.* 60000 bytes after" } */
/* { dg-run "own_faults" } */
/* { dg-run "own_faults" -env "REZZAN_OPTIONS=layout=wide" } */
/* { dg-run "asked" } */

#define _GNU_SOURCE
#include <setjmp.h>
#include <signal.h>
#include <stdbool.h>
#include "support.h"

static sigjmp_buf recovery;
static void *volatile faulted;

static void
leave (int number __attribute__ ((unused)))
{
  _exit (0);
}

static void
recover (int number, siginfo_t *info, void *context __attribute__ ((unused)))
{
  faulted = info->si_addr;
  siglongjmp (recovery, number);
}

static const struct sigaction recovering = { .sa_sigaction = recover,
					     .sa_flags = SA_SIGINFO };

/* Return the middle of a freed block of SIZE bytes.  */

static char *
freed (size_t size)
{
  char *block = get (size), *middle = hide (block + size / 2);
  free (block);
  return middle;
}

/* Write B bytes from the start of a block of A.  */

SCENARIO (beside)
{
  signal (SIGSEGV, leave);
  *(volatile short *) (get (a) + b) = 1;
}

/* Use a freed block of A bytes, in the way that B selects.  */

SCENARIO (stale)
{
  char copy[20], *place = freed (a);
  sigaction (SIGSEGV, &recovering, NULL);
  if (sigsetjmp (recovery, 1))
    return;
  if (b == 0)
    peek (place);
  else if (b == 1)
    hide (memcpy (copy, place, (size_t) hide ((void *) sizeof copy)));
  else
    hide ((void *) strlen (place));
}

SCENARIO (one_shot)
{
  __sysv_signal (SIGSEGV, leave);
  peek (freed (100000));
}

/* Small blocks need no signal: tokens lie all around them, as they do under a
   fork server.  */

SCENARIO (blocked)
{
  sigset_t all;
  sigfillset (&all);
  sigprocmask (SIG_BLOCK, &all, NULL);
  for (int i = 0; i < 100; i++)
    get (200);
  peek (get (200) + 200 + 60000);
}

__attribute__ ((noipa, no_sanitize_address)) static void
peek_unchecked (const char *place)
{
  (void) *(const volatile char *) place;
}

/* Return true if READ faults at PLACE, and the handler is told.  */

static bool
recovers_p (void (*read) (const char *), const char *place)
{
  faulted = NULL;
  if (!sigsetjmp (recovery, 1))
    read (place);
  return (uintptr_t) faulted / 4096 == (uintptr_t) place / 4096;
}

SCENARIO (own_faults)
{
  sigaction (SIGSEGV, &recovering, NULL);
  assert (recovers_p (peek, map (4096, PROT_NONE, MAP_PRIVATE)));
  assert (recovers_p (peek_unchecked, freed (100000)));

  char *block = valloc (101);
  assert (mprotect (block, 4096, PROT_NONE) == 0);
  assert (recovers_p (peek, block + 100));
  if (!sigsetjmp (recovery, 1))
    {
      raise (SIGSEGV);
      abort ();
    }
}

SCENARIO (asked)
{
  struct sigaction first, old;
  assert (sigaction (SIGSEGV, &recovering, &first) == 0);
  assert (sigaction (SIGSEGV, NULL, &old) == 0);
  assert (old.sa_sigaction == recover && old.sa_flags & SA_SIGINFO);
  assert (signal (SIGSEGV, leave) == recovering.sa_handler);
  assert (sigaction (SIGSEGV, &first, &old) == 0);
  assert (old.sa_handler == leave && !(old.sa_flags & SA_SIGINFO));
  assert (signal (SIGSEGV, SIG_IGN) == first.sa_handler);
  assert (signal (SIGSEGV, SIG_DFL) == SIG_IGN);
  assert (signal (SIGKILL, leave) == SIG_ERR && errno == EINVAL);
}

int
main (int argc __attribute__ ((unused)), char **argv)
{
  return run_scenario (argv, (struct scenario[]) {
      LISTED (beside), LISTED (stale), LISTED (one_shot), LISTED (blocked),
      LISTED (own_faults), LISTED (asked) });
}
