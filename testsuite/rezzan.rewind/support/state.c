/* Describe all of a process's state that a test can see.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <fenv.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "state.h"

char data[PAGES][PAGE] __attribute__ ((aligned (PAGE))) = { { 1 }, [40] = { 2 } };
char zeros[PAGES][PAGE] __attribute__ ((aligned (PAGE)));
__thread char own[PAGES];
char (*inherited)[PAGE], (*closed)[PAGE], (*wiped)[PAGE], *old_block;
pthread_mutex_t *robust;
static long first_break;

/* Return COUNT new pages, each of which starts with its number.  */

static void *
numbered_pages (int count)
{
  char (*pages)[PAGE] = mmap (NULL, count * PAGE, PROT_READ | PROT_WRITE,
			      MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  for (int i = 0; i < count; i++)
    pages[i][0] = i + 1;
  return pages;
}

/* Return a robust mutex that all runs share.  */

static pthread_mutex_t *
shared_mutex (void)
{
  pthread_mutexattr_t attributes;
  pthread_mutex_t *mutex = mmap (NULL, PAGE, PROT_READ | PROT_WRITE,
				 MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  pthread_mutexattr_init (&attributes);
  pthread_mutexattr_setpshared (&attributes, PTHREAD_PROCESS_SHARED);
  pthread_mutexattr_setrobust (&attributes, PTHREAD_MUTEX_ROBUST);
  pthread_mutex_init (mutex, &attributes);
  return mutex;
}

void
set_up (void)
{
  robust = shared_mutex ();
  inherited = numbered_pages (PAGES);
  closed = numbered_pages (PAGES);
  mprotect (closed, PAGES * PAGE, PROT_NONE);
  wiped = numbered_pages (PAGES);
  madvise (wiped, PAGES * PAGE, MADV_WIPEONFORK);
  old_block = calloc (PAGES, PAGE);
  old_block[5 * PAGE] = 5;
  first_break = syscall (SYS_brk, 0);
  if (fcntl (open ("/dev/zero", O_RDONLY), F_DUPFD_CLOEXEC, 20) != 20)
    abort ();
}

/* Return a hash of the first bytes of PAGES.  */

static unsigned
hash (const void *pages, size_t stride)
{
  unsigned sum = 0;
  for (int i = 0; pages && i < PAGES; i++)
    sum = sum * 31 + ((const char *) pages)[i * stride];
  return sum;
}

static void
describe_memory (void)
{
  int readable = 0;
  for (int i = 0; i < PAGES; i++)
    readable += access (closed[i], F_OK) == 0 || errno != EFAULT;
  mprotect (closed, PAGES * PAGE, PROT_READ);
  say ("memory %x %x %x %x %x %d %x %x", hash (data, PAGE), hash (zeros, PAGE),
       hash (own, 1), hash (inherited, PAGE), hash (closed, PAGE), readable,
       hash (wiped, PAGE), hash (old_block, PAGE));
  mprotect (closed, PAGES * PAGE, PROT_NONE);

  /* The heap's addresses are the same in each session, but not the others.  */
  char *fresh = numbered_pages (3);
  say ("places %p %p %td", malloc (100), malloc (50000), fresh - inherited[0]);
  say ("break %ld", syscall (SYS_brk, 0) - first_break);
}

static void
describe_files (void)
{
  DIR *directory = opendir ("/proc/self/fd");
  for (struct dirent *entry; directory && (entry = readdir (directory));)
    if (entry->d_name[0] != '.')
      {
	int file = atoi (entry->d_name);
	struct stat status;
	fstat (file, &status);
	say ("file %d %d %o %lx", file, fcntl (file, F_GETFD),
	     status.st_mode & S_IFMT, status.st_rdev);
      }
  if (directory)
    closedir (directory);
  for (int file = 197; file < 210; file++)
    if (fcntl (file, F_GETFD) >= 0)
      say ("high file %d", file);

  char path[PAGE];
  mode_t mask = umask (0);
  umask (mask);
  say ("directory %s %o", getcwd (path, sizeof path), mask);
}

static void
describe_signals (void)
{
  sigset_t mask, pending;
  sigprocmask (SIG_BLOCK, NULL, &mask);
  sigpending (&pending);
  for (int signal = 1; signal < SIGRTMAX; signal++)
    {
      struct sigaction action;
      if (sigaction (signal, NULL, &action) == 0
	  && (action.sa_handler != SIG_DFL || sigismember (&mask, signal)))
	say ("signal %d %d %x %d %d %d", signal,
	     (action.sa_handler != SIG_DFL) + (action.sa_handler == SIG_IGN),
	     action.sa_flags, sigismember (&action.sa_mask, SIGSYS),
	     sigismember (&mask, signal), sigismember (&pending, signal));
    }
  stack_t stack;
  sigaltstack (NULL, &stack);
  say ("alternate stack %zu %d", stack.ss_size, stack.ss_flags);
}

void
describe (void)
{
  int error = errno;
  struct itimerval timer;
  struct rlimit limit;
  char name[16];
  volatile double third = 1;
  getitimer (ITIMER_REAL, &timer);
  getrlimit (RLIMIT_NOFILE, &limit);
  prctl (PR_GET_NAME, name);
  say ("errno %d", error);
  say ("floating %d %x", fegetround (), fetestexcept (FE_ALL_EXCEPT));
  third /= 3;
  say ("libc %a %d %d %s %d", third, rand (), !!getenv ("CHANGED"),
       setlocale (LC_ALL, NULL), !!dlopen ("libanl.so.1", RTLD_NOW | RTLD_NOLOAD));
  say ("process %d %lu %s %d", timerisset (&timer.it_value), limit.rlim_cur,
       name, waitpid (-1, NULL, WNOHANG));
  describe_memory ();
  describe_files ();
  describe_signals ();
}
