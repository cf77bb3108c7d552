/* Trials of the functions on signals, threads and other processes.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <argp.h>
#include <elf.h>
#include <linux/capability.h>
#include <semaphore.h>
#include <spawn.h>
#include <sys/eventfd.h>
#include <sys/msg.h>
#include <sys/ptrace.h>
#include <sys/shm.h>
#include <sys/timerfd.h>
#include <sys/user.h>
#include <wordexp.h>

extern int capget (cap_user_header_t, cap_user_data_t);
extern int capset (cap_user_header_t, cap_user_data_t);

/* Leave SIGHUP pending, and return a set that holds it.  */

static sigset_t *
pending (void)
{
  static sigset_t set;
  sigaddset (&set, SIGHUP);
  sigprocmask (SIG_BLOCK, &set, NULL);
  raise (SIGHUP);
  return &set;
}

static void
try_signals (void)
{
  sigset_t set = { 0 };
  struct timespec now = { 0 };
  struct itimerval never = { 0 };
  struct itimerspec off = { 0 };
  int timer = timerfd_create (CLOCK_MONOTONIC, 0), number;

  READS_OBJECT (sigset_t, sigprocmask (SIG_BLOCK, p, NULL) == 0);
  WRITES (sigset_t, 1, sigprocmask (SIG_BLOCK, NULL, p) == 0);
  READS_OBJECT (sigset_t, pthread_sigmask (SIG_BLOCK, p, NULL) == 0);
  WRITES (sigset_t, 1, pthread_sigmask (SIG_BLOCK, NULL, p) == 0);
  WRITES (sigset_t, 1, sigandset (p, &set, &set) == 0);
  READS_OBJECT (sigset_t, sigandset (&set, p, &set) == 0);
  READS_OBJECT (sigset_t, sigorset (&set, &set, p) == 0);
  WRITES (int, 1, sigwait (pending (), p) == 0);
  READS_OBJECT (sigset_t, (sigaddset (p, SIGHUP), pending (),
			   sigwait (p, &number) == 0));
  WRITES (siginfo_t, 1, sigwaitinfo (pending (), p) == SIGHUP);
  WRITES (siginfo_t, 1, sigtimedwait (pending (), p, &now) == SIGHUP);
  READS_OBJECT (struct timespec, sigtimedwait (&set, NULL, p) == -1);
  WRITES (stack_t, 1, sigaltstack (NULL, p) == 0);
  READS_OBJECT (sigset_t, ppoll (NULL, 0, &now, p) == 0);
  READS_OBJECT (struct timespec, ppoll (NULL, 0, p, NULL) == 0);
  READS_OBJECT (struct timespec, recvmmsg (-1, NULL, 0, 0, p) == -1);

  READS_OBJECT (struct itimerval, setitimer (ITIMER_REAL, p, NULL) == 0);
  WRITES (struct itimerval, 1, setitimer (ITIMER_REAL, &never, p) == 0);
  READS_OBJECT (struct itimerspec, timerfd_settime (timer, 0, p, NULL) == 0);
  WRITES (struct itimerspec, 1, timerfd_settime (timer, 0, &off, p) == 0);
  WRITES (struct itimerspec, 1, timerfd_gettime (timer, p) == 0);
  /* Nobody can set this clock.  */
  READS_OBJECT (struct timespec, clock_settime (CLOCK_MONOTONIC, p) == -1);
  WRITES (clockid_t, 1, clock_getcpuclockid (0, p) == 0);
}

static pthread_t
short_thread (void)
{
  pthread_t thread;
  assert (pthread_create (&thread, NULL, (void *(*) (void *)) keep, NULL) == 0);
  return thread;
}

/* pthread_KIND_getNAME must store a TYPE.  */
#define GETS(kind, name, type)						\
  do									\
    {									\
      pthread_##kind##_t attributes;					\
      pthread_##kind##_init (&attributes);				\
      WRITES (type, 1, pthread_##kind##_get##name (&attributes, p) == 0); \
    }									\
  while (0)

static void
try_threads (void)
{
  GETS (attr, detachstate, int);
  GETS (attr, guardsize, size_t);
  GETS (attr, inheritsched, int);
  GETS (attr, schedparam, struct sched_param);
  GETS (attr, schedpolicy, int);
  GETS (attr, scope, int);
  GETS (attr, stacksize, size_t);
  GETS (barrierattr, pshared, int);
  GETS (condattr, clock, clockid_t);
  GETS (condattr, pshared, int);
  GETS (mutexattr, prioceiling, int);
  GETS (mutexattr, protocol, int);
  GETS (mutexattr, pshared, int);
  GETS (mutexattr, robust, int);
  GETS (mutexattr, type, int);
  GETS (rwlockattr, kind_np, int);
  GETS (rwlockattr, pshared, int);

  pthread_t self = pthread_self ();
  pthread_attr_t attributes;
  pthread_attr_init (&attributes);
  WRITES (void *, 1, !pthread_attr_getstack (&attributes, p, &(size_t) { 0 }));
  WRITES (size_t, 1, !pthread_attr_getstack (&attributes, &(void *) { 0 }, p));
  WRITES (cpu_set_t, 1,
	  pthread_attr_getaffinity_np (&attributes, sizeof *p, p) == 0);
  WRITES (cpu_set_t, 8, pthread_getaffinity_np (self, 8 * sizeof *p, p) == 0);
  WRITES (cpu_set_t, 8, sched_getaffinity (0, 8 * sizeof *p, p) == 0);
  WRITES (clockid_t, 1, pthread_getcpuclockid (self, p) == 0);
  WRITES (void *, 1, pthread_join (short_thread (), p) == 0);
  WRITES (void *, 1, (pthread_tryjoin_np (short_thread (), p), true));
  READS_OBJECT (struct timespec,
		(pthread_timedjoin_np (short_thread (), NULL, p), true));
  WRITES (int, 1, pthread_setcancelstate (PTHREAD_CANCEL_ENABLE, p) == 0);
  WRITES (int, 1, pthread_setcanceltype (PTHREAD_CANCEL_DEFERRED, p) == 0);

  sem_t semaphore;
  sem_init (&semaphore, 0, 1);
  READS ("/no/such", sem_open (p, 0) == SEM_FAILED);
  READS ("/no/such", sem_unlink (p) == -1);
  WRITES (int, 1, sem_getvalue (&semaphore, p) == 0);
  READS_OBJECT (struct timespec, sem_timedwait (&semaphore, p) == 0);
}

/* Return a stopped child that we trace, and that dies with us; or -1.  */

static pid_t
tracee (void)
{
  int status;
  pid_t child = fork ();
  if (child == 0)
    _exit (ptrace (PTRACE_TRACEME, 0, NULL, NULL) || raise (SIGSTOP));
  if (waitpid (child, &status, 0) != child || !WIFSTOPPED (status))
    return -1;
  ptrace (PTRACE_SETOPTIONS, child, NULL, PTRACE_O_EXITKILL);
  return child;
}

/* Make the REQUEST of a new tracee, with SIZE bytes at START for its
   registers, and return true if that succeeds.  */

static bool
move_registers (int request, void *start, size_t size)
{
  struct iovec set = { start, size };
  return ptrace (request, tracee (), NT_PRFPREG, &set) == 0;
}

static void
try_tracing (void)
{
  pid_t child = tracee ();
  if (child < 0)
    return;
  kill (child, SIGKILL);
  waitpid (child, NULL, 0);

  typedef struct user_regs_struct registers;
  typedef struct user_fpregs_struct floats;
  WRITES (registers, 1, ptrace (PTRACE_GETREGS, tracee (), NULL, p) == 0);
  WRITES (floats, 1, ptrace (PTRACE_GETFPREGS, tracee (), NULL, p) == 0);
  WRITES (siginfo_t, 1, ptrace (PTRACE_GETSIGINFO, tracee (), NULL, p) == 0);
  WRITES (long, 1, ptrace (PTRACE_GETEVENTMSG, tracee (), NULL, p) == 0);
  READS_OBJECT (registers, (ptrace (PTRACE_SETREGS, tracee (), NULL, p), true));
  READS_OBJECT (floats, ptrace (PTRACE_SETFPREGS, tracee (), NULL, p) == 0);
  READS_OBJECT (siginfo_t, ptrace (PTRACE_SETSIGINFO, tracee (), NULL, p) == 0);
  WRITES (floats, 1, move_registers (PTRACE_GETREGSET, p, 2 * sizeof *p));
  READS_OBJECT (floats, move_registers (PTRACE_SETREGSET, p, sizeof *p));
}

/* Try the calls on a queue and a segment of our own.  */

static void
try_system_v (void)
{
  struct { long type; char text[8]; } message = { 1, "1234567" };
  int queue = msgget (IPC_PRIVATE, 0600);
  if (queue >= 0)
    {
      WRITES (long, 2, (msgsnd (queue, &message, 8, 0) == 0
			&& msgrcv (queue, p, 99, 0, 0) == 8));
      TRIAL (READ, char, 13, "\1", msgsnd (queue, p, 5, 0) == 0);
      msgctl (queue, IPC_RMID, NULL);
    }
  int segment = shmget (IPC_PRIVATE, 1, 0600);
  if (segment >= 0)
    {
      WRITES (struct shmid_ds, 1, shmctl (segment, IPC_STAT, p) == 0);
      WRITES (struct shminfo, 1, shmctl (segment, IPC_INFO, (void *) p) >= 0);
      WRITES (struct shm_info, 1, shmctl (segment, SHM_INFO, (void *) p) >= 0);
      shmctl (segment, IPC_RMID, NULL);
    }
}

static void
try_processes (void)
{
  char *none[] = { "none", NULL };
  pid_t child;
  WRITES (struct rusage, 1, short_child () == wait3 (NULL, 0, p));
  WRITES (struct rusage, 1, wait4 (short_child (), NULL, 0, p) > 0);
  WRITES (siginfo_t, 1, waitid (P_PID, short_child (), p, WEXITED) == 0);
  WRITES (pid_t, 1, posix_spawnp (p, "true", NULL, NULL, none, environ) == 0);
  READS ("no/such", posix_spawn (&child, p, NULL, NULL, none, none) == ENOENT);
  READS ("word", posix_spawn (&child, "no/such", NULL, NULL,
			      (char *[]) { p, NULL }, none) == ENOENT);
  READS_OBJECT (char *, posix_spawn (&child, "no/such", NULL, NULL, none, p));

  wordexp_t words;
  READS ("a b", wordexp (p, &words, WRDE_NOCMD) == 0);
  WRITES (wordexp_t, 1, wordexp ("a b", p, WRDE_NOCMD) == 0);
  READS ("word", !argp_parse (NULL, 1, (char *[]) { p, NULL }, 0, NULL, NULL));
  WRITES (int, 1, argp_parse (NULL, 1, none, 0, p, NULL) == 0);

  uid_t id;
  WRITES (uid_t, 1, getresuid (p, &id, &id) == 0);
  WRITES (gid_t, 1, getresgid (&id, &id, p) == 0);
  struct __user_cap_header_struct old = { _LINUX_CAPABILITY_VERSION_1, 0 };
  struct __user_cap_header_struct new = { _LINUX_CAPABILITY_VERSION_3, 0 };
  WRITES (struct __user_cap_data_struct, 1, capget (&old, p) == 0);
  WRITES (struct __user_cap_data_struct, 2, capget (&new, p) == 0);
  TRIAL (READ, void, 24, "", (capset (&new, p), true));

  WRITES (eventfd_t, 1, eventfd_read (eventfd (1, 0), p) == 0);
  void *pages = mmap (NULL, 3 * 4096, PROT_READ, MAP_PRIVATE | MAP_ANON, -1, 0);
  WRITES (unsigned char, 3, mincore (pages, 2 * 4096 + 1, p) == 0);

  char text[9] = "12345678";
  struct iovec remote = { text, sizeof text };
  if (process_vm_readv (getpid (), &remote, 1, &remote, 1, 0) == 9)
    {
      WRITES (char, 9, process_vm_readv (getpid (), &(struct iovec) { p, 99 },
					 1, &remote, 1, 0) == 9);
      READS ("12345678",
	     process_vm_writev (getpid (), &(struct iovec) { p, 99 }, 1,
				&remote, 1, 0) == 9);
    }
  try_tracing ();
  try_system_v ();
}
