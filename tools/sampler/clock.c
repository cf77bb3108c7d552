/* Interrupt each thread by its own CPU clock.

   The timers send the signal that the C library keeps for cancelling
   threads.  A program can neither handle, block nor wait for that one, so
   none of its signals is taken from it, and none of its masks stops the
   sampling.  The kernel looks at a CPU timer as the thread returns to user
   mode, so the signal interrupts no system call.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>
#include "inspect.h"
#include "rezzan-private.h"
#include "signals.h"
#include "x86_64/cpu.h"

#define CLOCK_SIGNAL __SIGRTMIN
#define NANOSECONDS 1000000000

/* The kernel merges the samples that fall due within one of its ticks.  Up
   to this many are made up for by looking further ahead.  */
#define MAX_MERGED_SAMPLES 16

/* This is looked up once, as dlsym takes a lock and clears dlerror.  */
static __typeof__ (pthread_cancel) *next_pthread_cancel;

/* Nanoseconds between samples, or 0 if there are none.  */
static uint64_t period;

/* What the C library wants done with CLOCK_SIGNAL.  */
static struct zzan_signal_action library_action;

/* Its destructor runs when a thread exits, in whatever way.  */
static pthread_key_t exit_key;

static ZZAN_THREAD_LOCAL struct
{
  pid_t id;
  int timer;
} self;

/* Say, the first time only, that WHO goes unsampled as CALL gave ERROR.  */

static void
complain (const char *who, const char *call, int error)
{
  static bool said;
  if (!__atomic_test_and_set (&said, __ATOMIC_RELAXED))
    dprintf (STDERR_FILENO, "==%d==WARNING: ReZZan cannot sample %s: %s: %s\n",
	     (int) getpid (), who, call, strerrordesc_np (error));
}

/* The handler for CLOCK_SIGNAL.  */

static void
handle_tick (int signal __attribute__ ((unused)), siginfo_t *info,
	     void *context)
{
  if (info->si_code != SI_TIMER)
    {
      signal_pass_on (&library_action, info, context);
      return;
    }
  int saved_errno = errno;
  inspect_thread (self.id, context,
		  1 + min_size (info->si_overrun, MAX_MERGED_SAMPLES - 1));
  errno = saved_errno;
}

/* Return the time that is COUNT nanoseconds.  */

static struct timespec
nanoseconds (uint64_t count)
{
  return (struct timespec) { count / NANOSECONDS, count % NANOSECONDS };
}

/* Start sampling the calling thread, at a random point of the period.  */

static void __attribute__ ((noinline))
start_timer (void)
{
  int saved_errno = errno;
  self.id = gettid ();
  struct sigevent event = { .sigev_notify = SIGEV_THREAD_ID,
			    .sigev_signo = CLOCK_SIGNAL,
			    ._sigev_un._tid = self.id };
  bool made = syscall (SYS_timer_create, CLOCK_THREAD_CPUTIME_ID, &event,
		       &self.timer) == 0;
  if (made)
    {
      struct itimerspec times = { nanoseconds (period),
				  nanoseconds (1 + cpu_cycles () % period) };
      signal_unblock (CLOCK_SIGNAL);
      syscall (SYS_timer_settime, self.timer, 0, &times, NULL);
    }
  else
    complain ("a thread", "timer_create", errno);
  pthread_setspecific (exit_key, made ? &self : NULL);
  errno = saved_errno;
}

/* The destructor of exit_key.  A timer would outlive its thread.  */

static void
delete_timer (void *unused __attribute__ ((unused)))
{
  syscall (SYS_timer_delete, self.timer);
}

/* In the child of a fork, which inherits no timers, start one.  */

static void
restart_after_fork (void)
{
  inspect_after_fork ();
  start_timer ();
}

/* Set up the process for sampling.  */

static void
start_process (void)
{
  next_pthread_cancel = dlsym (RTLD_NEXT, "pthread_cancel");

  unsigned rate = __rezzan_sample_rate ();
  if (rate == 0)
    return;

  int saved_errno = errno;
  int error = inspect_start ();
  if (error)
    complain ("this process", "process_vm_readv", error);
  else if ((error = pthread_key_create (&exit_key, delete_timer)) != 0)
    complain ("this process", "pthread_key_create", error);
  else
    {
      period = NANOSECONDS / rate;
      signal_take (CLOCK_SIGNAL, handle_tick, &library_action);
      pthread_atfork (NULL, NULL, restart_after_fork);
    }
  errno = saved_errno;
}

/* Do that, unless it is done: another library's constructor may come before
   ours, and create a thread.  */

static void
start (void)
{
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once (&once, start_process);
}

/* Start sampling the calling thread, the first or a new one.  */

static void __attribute__ ((constructor))
start_thread (void)
{
  start ();
  if (period)
    start_timer ();
}

void
__rezzan_sample_thread (void)
{
  start_thread ();
}

/* The C library installs its handler for CLOCK_SIGNAL when it is first
   needed.  That one ignores timers, so nothing is lost but a few samples.  */

ZZAN_EXPORT int
pthread_cancel (pthread_t thread)
{
  start ();
  int error = next_pthread_cancel (thread);
  if (period)
    signal_take (CLOCK_SIGNAL, handle_tick, &library_action);
  return error;
}

/* A program sizes its signal stack for its own handlers, and may free it
   without a word once it expects no more signals, as gawk does.  */

ZZAN_EXPORT int
sigaltstack (const stack_t *restrict stack, stack_t *restrict old)
{
  if (stack)
    {
      signal_distrust_stack ();
      if (period)
	signal_take (CLOCK_SIGNAL, handle_tick, &library_action);
    }
  return syscall (SYS_sigaltstack, stack, old);
}
