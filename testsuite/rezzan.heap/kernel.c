/* The program's own dealings with the kernel's memory are its own business.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels "-O2" } */
/* { dg-additional-options "-fpie -pie" } */
/* { dg-run "above_globals" } */
/* { dg-run "long above_globals" } */
/* { dg-run "above_globals" -env "REZZAN_RANDOMIZE_HEAP=1" } */
/* { dg-run "hinted 2000000 0" } */
/* { dg-run "hinted 2000000 1" } */
/* { dg-run "long hinted 300000 0" -env "REZZAN_OPTIONS=quarantine_size_mb=0" } */
/* { dg-run "long hinted 50000 1" } */
/* { dg-run "hinted 20000 0" -env "REZZAN_OPTIONS=layout=wide" } */
/* { dg-run "no-guards hinted 100 1" -env "REZZAN_OPTIONS=layout=wide" } */
/* { dg-run "reserved 100 40" -env "ASAN_OPTIONS=malloc_context_size=0" } */
/* { dg-run "reserved 2000000 1" } */
/* { dg-run "reserved 2000000 20" } */
/* { dg-run "long reserved 50000 1" } */
/* { dg-run "reserved 100 1" -env "REZZAN_OPTIONS=layout=wide" } */
/* { dg-run "locked 3 1" } */
/* { dg-run "locked 1" } */
/* { dg-run "locked 2" } */
/* { dg-run "locked 3" } */
/* { dg-run "discarded" } */
/* { dg-run "small_files" } */

#include <malloc.h>
#include <signal.h>
#include <sys/wait.h>
#include "support.h"

SCENARIO (above_globals)
{
  static char global;
  for (size_t size = 1; size < 100 * MIB; size *= 7)
    assert ((uintptr_t) get (size) > (uintptr_t) hide (&global));
}

/* Map memory with the address of a freed block of A bytes as a hint, or if B
   that of the page after a live one.  Then go on using both.  */

SCENARIO (hinted)
{
  char *block = get (a);
  size_t size = 40 * KIB;
  uintptr_t hint = (uintptr_t) block & -4096;
  if (b)
    for (unsigned char resident; !mincore ((void *) hint, 1, &resident);)
      hint += 4096;
  else
    free (block);
  malloc_trim (0);

  char *own = mmap ((void *) hint, size, PROT_READ | PROT_WRITE,
		    MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  assert (own == (char *) hint);
  memset (hide (own), 1, size);
  for (int i = 0; i < 100; i++)
    get (a);
  assert (!memchr (hide (own), 0, size));
  assert (snprintf (hide (own), size, "%1000d", 1) == 1000);
}

static void
open_page (int signal __attribute__ ((unused)), siginfo_t *info,
	   void *context __attribute__ ((unused)))
{
  assert (mprotect ((void *) ((uintptr_t) info->si_addr & -4096), 4096,
		    PROT_READ | PROT_WRITE) == 0);
}

/* Reserve B GiB with the first free address past a block of A bytes as a hint,
   as a virtual machine might.  Open its pages on demand, and go on
   allocating.  */

SCENARIO (reserved)
{
  size_t size = b * GIB;
  uintptr_t hint = (uintptr_t) get (a) & -4096;
  for (unsigned char resident; !mincore ((void *) hint, 1, &resident);)
    hint += 4096;
  char *own = mmap ((void *) hint, size, PROT_NONE,
		    MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  assert (own == (char *) hint);

  struct sigaction action = { .sa_sigaction = open_page,
			      .sa_flags = SA_SIGINFO };
  assert (sigaction (SIGSEGV, &action, NULL) == 0);
  memset (hide (own), 1, 40 * KIB);
  for (int i = 0; i < 5000; i++)
    free (get (a));
  lengthen ();
}

static void
drop_privileges (void)
{
  if (geteuid () == 0)
    assert (setuid (65534) == 0 || errno == EINVAL);
}

/* Lock memory with flags A, under the usual limit, and go on allocating.  If B,
   drop privileges only after locking, as a daemon does.  */

SCENARIO (locked)
{
  struct rlimit limit;
  getrlimit (RLIMIT_MEMLOCK, &limit);
  limit.rlim_cur = limit.rlim_max < 8 * MIB ? limit.rlim_max : 8 * MIB;
  assert (setrlimit (RLIMIT_MEMLOCK, &limit) == 0);
  if (!b)
    drop_privileges ();

  assert (mlockall (a | 64) == -1 && errno == EINVAL);
  assert (mlockall (a) == 0);
  drop_privileges ();
  churn (20 * MIB, 1000);
  assert (munlockall () == 0);
}

static void
fork_often (void)
{
  for (int i = 0; i < 8; i++)
    {
      int status;
      if (fork () == 0)
	_exit (get (100)[0] != 1);
      assert (wait (&status) > 0 && status == 0);
    }
}

/* A page that lies wholly in a block reads as zeros once it is discarded.  */

SCENARIO (discarded)
{
  fork_often ();
  int pages = 0;
  for (size_t size = 4096; size < 9000; size += size < 4100 ? 1 : 500)
    for (int i = 0; i < 4; i++)
      {
	char *block = i ? get (size) : aligned_alloc (4096, size);
	char *page = block + -(uintptr_t) block % 4096;
	if (page + 4096 > block + size)
	  continue;
	assert (madvise (page, 4096, MADV_DONTNEED) == 0);
	assert (page[0] == 0 && page[4095] == 0);
	pages++;
      }
  assert (pages > 10);
}

SCENARIO (small_files)
{
  assert (setrlimit (RLIMIT_FSIZE, &(struct rlimit) { 4096, 4096 }) == 0);
  int next = dup (1);
  close (next);
  fork_often ();
  assert (dup (1) == next);
}

int
main (int argc __attribute__ ((unused)), char **argv)
{
  return run_scenario (argv, (struct scenario[]) {
      LISTED (above_globals), LISTED (hinted), LISTED (reserved),
      LISTED (locked), LISTED (discarded), LISTED (small_files) });
}
