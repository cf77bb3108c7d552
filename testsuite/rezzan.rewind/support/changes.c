/* Change a process's state, as the input says: it has pairs of a change's name
   and a number below PAGES.  The state is described before and after.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <fenv.h>
#include <ifaddrs.h>
#include <locale.h>
#include <poll.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/sysinfo.h>
#include <sys/times.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <time.h>
#include <ucontext.h>
#include <unistd.h>
#ifdef SYS_arch_prctl
# include <asm/prctl.h>
#endif

#include "state.h"

#define READ_WRITE (PROT_READ | PROT_WRITE)

static void *volatile kept;
static sigjmp_buf recovery;

static void
note_signal (int signal, siginfo_t *info, void *context)
{
  sigset_t mask;
  stack_t stack;
  sigprocmask (SIG_BLOCK, NULL, &mask);
  sigaltstack (NULL, &stack);
  say ("caught %d %d %d %d %d", signal, info->si_code, stack.ss_flags,
       sigismember (&mask, SIGSYS),
       sigismember (&((ucontext_t *) context)->uc_sigmask, SIGSYS));
  if (signal == SIGSEGV)
    siglongjmp (recovery, 1);
}

/* Have note_signal handle SIGNAL, with more FLAGS.  */

static void
catch_signal (int signal, int flags)
{
  struct sigaction action = { .sa_sigaction = note_signal,
			      .sa_flags = SA_SIGINFO | flags };
  sigfillset (&action.sa_mask);
  sigaction (signal, &action, NULL);
}

/* Block or unblock SIGNAL, as HOW says.  */

static void
mask_signal (int how, int signal)
{
  sigset_t mask;
  sigemptyset (&mask);
  sigaddset (&mask, signal);
  sigprocmask (how, &mask, NULL);
}

static void
farewell (void)
{
  say ("farewell");
  data[9][0]++;
}

static void *
in_thread (void *unused)
{
  say ("thread");
  return unused;
}

/* Use LEVELS pages of stack, and return how many that was.  */

static int
descend (int levels)
{
  volatile char room[PAGE];
  room[0] = 1;
  return (levels ? descend (levels - 1) : 0) + room[0];
}

static void
in_coroutine (void)
{
  say ("coroutine %d", syscall (SYS_getppid) == getppid ());
}

/* Make system calls on a stack with no room for a signal's frame.  */

static void
run_coroutine (void)
{
  static ucontext_t caller, callee;
  getcontext (&callee);
  callee.uc_stack = (stack_t) { .ss_sp = malloc (4 * PAGE), .ss_size = 4 * PAGE };
  callee.uc_link = &caller;
  makecontext (&callee, in_coroutine, 0);
  swapcontext (&caller, &callee);
}

static void
ask_questions (void)
{
  struct utsname system;
  struct sysinfo figures;
  struct tms ticks;
  char bytes[8];
  say ("answers %d %d %d %d %u %d %d %d", uname (&system), sysinfo (&figures),
       times (&ticks) != -1, isatty (0), alarm (0), kill (getpid (), 0),
       poll (NULL, 0, 0), getentropy (bytes, sizeof bytes));
  say ("processors %d", sysconf (_SC_NPROCESSORS_ONLN) > 0);

  struct timespec time = { 0, 0 };
  struct epoll_event event;
  struct ifaddrs *interfaces;
  int signal = -1;
  prctl (PR_GET_PDEATHSIG, &signal);
  say ("more answers %d %d %d", signal, getifaddrs (&interfaces),
       pselect (0, NULL, NULL, NULL, &time, NULL));
  say ("and more %d %d %d %d", sched_rr_get_interval (0, &time),
       epoll_pwait (epoll_create1 (0), &event, 1, 0, NULL),
       ioctl (20, BLKGETSIZE64, bytes), fcntl (20, F_GETSIG));
#ifdef SYS_arch_prctl
  say ("thread pointer %ld", syscall (SYS_arch_prctl, ARCH_GET_FS, bytes));
#endif
}

/* Use MILLISECONDS of the processor, as the C library tells.  */

static void
spin (int milliseconds)
{
  struct rusage usage;
  getrusage (RUSAGE_SELF, &usage);
  say ("used before %d %d", clock () > CLOCKS_PER_SEC / 10,
       usage.ru_utime.tv_usec + usage.ru_stime.tv_usec > 100000);
  for (clock_t end = clock () + milliseconds * (CLOCKS_PER_SEC / 1000);
       clock () < end;)
    continue;
}

/* Lock a file that the run inherited, and say whether its child sees that.  */

static void
lock_file (void)
{
  struct flock lock = { .l_type = F_WRLCK };
  fcntl (9, F_SETLK, &lock);
  if (!fork ())
    fcntl (9, F_GETLK, &lock), say ("lock %d", lock.l_type), _exit (0);
  wait (NULL);
}

/* Lock the shared mutex, and say whether its last owner had died.  */

static void
lock_mutex (void)
{
  int error = pthread_mutex_trylock (robust);
  say ("mutex %d", error);
  if (error == EOWNERDEAD)
    pthread_mutex_consistent (robust);
}

static void *
map (size_t pages)
{
  return mmap (NULL, pages * PAGE, READ_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

/* Each change is a block with its name, and has the number N.  */
#define CHANGE(word) else if (strcmp (name, #word) == 0)

/* Make the change with NAME and N if it is to memory, and return whether.  */

static int
change_memory (const char *name, int n)
{
  if (0)
    ;
  CHANGE (data) data[n][0]++, zeros[n][0]++, own[n]++;
  CHANGE (inherited) inherited[n][0]++, wiped[n][0]++;
  CHANGE (kernel) say ("read %zd", pread (20, inherited[n], 1, 0));
  CHANGE (block) old_block ? old_block[n * PAGE]++ : 0;
  CHANGE (free) free (old_block), old_block = NULL;
  CHANGE (allocate) kept = memset (malloc (n * n * n), 1, n * n * n);
  CHANGE (churn)
    for (int i = 0; i < 20 * n; i++)
      free (kept = malloc (i * 37 % (1000 * n)));
  CHANGE (huge) kept = memset (malloc (n << 20), 1, n << 20);
  CHANGE (map) *(char *) map (n + 1) = 1;
  CHANGE (remap) kept = mremap (map (1), PAGE, (n + 2) * PAGE, MREMAP_MAYMOVE);
  CHANGE (unmap) munmap (map (n + 2), PAGE);
  CHANGE (pin) say ("pin %d", mlock (map (1), PAGE));
  CHANGE (discard) madvise (inherited[n], PAGE, MADV_DONTNEED),
		   madvise (data[n], PAGE, MADV_DONTNEED);
  CHANGE (open_up)
    {
      mprotect (closed[n], PAGE, READ_WRITE);
      closed[n][0]++;
    }
  CHANGE (seal)
    {
      /* The next run must be able to write this again.  */
      static char sealed[PAGE] __attribute__ ((aligned (PAGE)));
      static int done;
      if (!done++)
	{
	  sealed[n] = 1;
	  mprotect (sealed, PAGE, PROT_READ);
	}
    }
  CHANGE (brk) say ("brk %d", ((char *) sbrk (PAGE))[PAGE - 1]++);
  CHANGE (stack) say ("stack %d", descend (4 * n));
  CHANGE (replace) mmap (inherited[n], PAGE, READ_WRITE,
			 MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0);
  else
    return 0;
  return 1;
}

/* Likewise for descriptors.  */

static int
change_files (const char *name, int n)
{
  int pair[2];
  if (0)
    ;
  CHANGE (open) say ("open %d", fileno (fopen ("/dev/null", "r")));
  CHANGE (close) say ("close %d", close (n % 9));
  CHANGE (close_all)
    for (int file = 21; file < 300; file++)
      close (file);
  CHANGE (dup) say ("dup %d", dup2 (20, n % 9));
  CHANGE (dup_far) say ("far %d", fcntl (9, F_DUPFD, 300 + n));
  CHANGE (cloexec) fcntl (n % 2 ? 20 : 2, F_SETFD, n % 2 ? 0 : FD_CLOEXEC);
  CHANGE (pipe) say ("pipe %d", pipe (pair) + socketpair (AF_UNIX, SOCK_STREAM,
							  0, pair));
  CHANGE (chdir) say ("chdir %d", chdir (n % 2 ? "/" : ".."));
  CHANGE (umask) umask (n);
  CHANGE (lock) lock_file ();
  CHANGE (many)
    for (int i = 0; i < 200 + n; i++)
      say ("many %d", dup (9));
  CHANGE (dup_ours) say ("ours %d", dup2 (20, 200 + n % 4));
  else
    return 0;
  return 1;
}

/* Likewise for signals.  */

static int
change_signals (const char *name, int n)
{
  static const int signals[] = { SIGSYS, SIGUSR1, SIGPIPE, SIGTERM, SIGINT };
  int chosen = signals[n % 5];
  sigset_t all;
  sigfillset (&all);
  if (0)
    ;
  CHANGE (handle) catch_signal (chosen, n % 2 ? SA_RESETHAND : SA_ONSTACK);
  CHANGE (old_flag)
    {
      struct sigaction action;
      catch_signal (chosen, SA_INTERRUPT);
      sigaction (chosen, NULL, &action);
      say ("flags %x", action.sa_flags);
    }
  CHANGE (bad_action)
    say ("bad %ld", syscall (SYS_rt_sigaction, chosen, n % 2 * 8, !(n % 2) * 8, 8));
  CHANGE (ignore) signal (chosen, SIG_IGN);
  CHANGE (block_one) mask_signal (SIG_BLOCK, chosen);
  CHANGE (unblock) mask_signal (SIG_UNBLOCK, chosen);
  CHANGE (block_all) sigprocmask (SIG_SETMASK, &all, NULL);
  CHANGE (altstack)
    sigaltstack (&(stack_t) { .ss_sp = map (16 + n), .ss_size = (16 + n) * PAGE },
		 NULL);
  CHANGE (raise) raise (chosen);
  CHANGE (broken_pipe)
    {
      int pair[2];
      if (pipe (pair) == 0 && close (pair[0]) == 0)
	say ("broken %zd", write (pair[1], "", 1));
    }
  CHANGE (fault)
    {
      catch_signal (SIGSEGV, SA_ONSTACK);
      mask_signal (SIG_UNBLOCK, SIGSEGV);
      if (!sigsetjmp (recovery, 1))
	*(volatile int *) kept = *(volatile int *) (size_t) (8 + 8 * n);
    }
  else
    return 0;
  return 1;
}

/* Make any other change with NAME and N.  */

static void
change_process (const char *name, int n)
{
  pthread_t thread;
  if (0)
    ;
  CHANGE (libc) setenv ("CHANGED", "", 1), srand (n), setlocale (LC_ALL, "C.UTF-8");
  CHANGE (round) fesetround (FE_UPWARD), feraiseexcept (FE_DIVBYZERO);
  CHANGE (atexit) atexit (farewell);
  CHANGE (ask) ask_questions ();
  CHANGE (spin) spin (n);
  CHANGE (coroutine) run_coroutine ();
  CHANGE (exit) exit (4 * n);
  CHANGE (_exit) _exit (n);
  CHANGE (exit_thread) syscall (SYS_exit, 256 + n);
  CHANGE (thread)
    pthread_create (&thread, NULL, in_thread, NULL), pthread_join (thread, NULL);
  CHANGE (fork)
    {
      if (!fork ())
	describe (), _exit (0);
      wait (NULL);
    }
  CHANGE (system)
    say ("system %d", system ("grep -E '^(SigBlk|Seccomp|NoNewPrivs):'"
			      " /proc/self/status >&9; ls /proc/self/fd >&9"));
  CHANGE (exec) execlp ("sh", "sh", "-c", "echo exec >&9; exit 3", NULL);
  CHANGE (dlopen) say ("dlopen %d", !!dlopen ("libanl.so.1", RTLD_NOW));
  CHANGE (timer) alarm (1000);
  CHANGE (limit) setrlimit (RLIMIT_NOFILE, &(struct rlimit) { 900, 900 });
  CHANGE (name) prctl (PR_SET_NAME, "renamed");
  CHANGE (proc) dprintf (open ("/proc/self/comm", O_WRONLY), "written");
  CHANGE (mutex) lock_mutex ();
  CHANGE (time_limit) setrlimit (RLIMIT_CPU, &(struct rlimit) { n, n });
  CHANGE (unknown) say ("unknown %ld", syscall (1000 + n));
  CHANGE (abort) abort ();
  CHANGE (overflow) kept = malloc (n), ((volatile char *) kept)[n] = 1;
  CHANGE (hang)
    for (say ("hanging");;)
      poll (NULL, 0, 1000);
  else
    say ("no such change as %s", name);
}

/* This runs in each new child of the fork server.  */

static void
at_fork (void)
{
  if (getenv ("SLOW_FORK"))
    usleep (100000);
}

int
main (void)
{
  set_up ();
  pthread_atfork (NULL, NULL, at_fork);
  if (getenv ("SPARSE"))
    map ((size_t) 1 << 19);
  errno = 0;
  __AFL_INIT ();

  char input[PAGE] = "", name[20];
  describe ();
  say ("input %zd", read (0, input, sizeof input - 1));
  int n, length;
  for (char *p = input; sscanf (p, "%19s %d%n", name, &n, &length) == 2;
       p += length)
    if (!change_memory (name, n) && !change_files (name, n)
	&& !change_signals (name, n))
      change_process (name, n);
  describe ();
  return 0;
}
