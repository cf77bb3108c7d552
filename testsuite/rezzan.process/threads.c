/* Every thread is known, whoever starts it, and leaves nothing behind.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels "-O2" } */
/* { dg-additional-options "-pthread" } */
/* { dg-run "flat timer" } */
/* { dg-run "flat queue" } */
/* { dg-run "flat detached" } */
/* { dg-run "flat late" } */
/* { dg-run "keys" } */
/* { dg-run "attributes" } */
/* { dg-run "lend timer" -output "BEFORE" -report "stack-buffer-overflow.*WRITE of size 9 .*thread T0.*variable 'local'" } */
/* { dg-run "lend detached" -output "BEFORE" -report "stack-buffer-overflow.*WRITE of size 9 .*thread T0.*variable 'local'" } */
/* { dg-run "again" -output "BEFORE" -report "stack-buffer-overflow.*WRITE of size 9 .*thread T0.*variable 'local'" } */
/* { dg-run "nested" -output "BEFORE" -report "stack-buffer-overflow.*WRITE of size 9 .*thread T0.*variable 'local'" } */
/* { dg-run "crowd" -output "BEFORE" -report "stack-buffer-overflow.*WRITE of size 9 .*thread T0.*variable 'local'" } */
/* { dg-run "own timer" -output "BEFORE" -report {global-buffer-overflow.*thread T[1-9].*variable 'own'} } */

#define _GNU_SOURCE
#include <aio.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>
#include "test.h"

static sem_t done;
static void (*job) (void);
static pthread_key_t late_key;
static char *volatile lent;
static __thread char own[8];

static void
notified (union sigval value UNUSED)
{
  job ();
  sem_post (&done);
}

static void
destroy_late (void *data UNUSED)
{
  notified ((union sigval) { 0 });
}

static void *
started (void *late)
{
  if (late)
    pthread_setspecific (late_key, late);
  else
    notified ((union sigval) { 0 });
  return NULL;
}

/* Do the job in a new thread, of the KIND that is named, and wait for it.  */

static void
run (const char *kind)
{
  static timer_t timer;
  static int made;
  struct sigevent event = { .sigev_notify = SIGEV_THREAD,
			    .sigev_notify_function = notified };
  if (strcmp (kind, "timer") == 0)
    {
      if (!made++)
	assert (timer_create (CLOCK_MONOTONIC, &event, &timer) == 0);
      timer_settime (timer, 0, &(struct itimerspec) { .it_value = { 0, 1 } },
		     NULL);
    }
  else if (strcmp (kind, "queue") == 0)
    {
      static char byte;
      static struct aiocb request;
      request = (struct aiocb) {
	.aio_fildes = made ? made : (made = open ("/dev/zero", O_RDONLY)),
	.aio_buf = &byte, .aio_nbytes = 1, .aio_sigevent = event
      };
      assert (aio_read (&request) == 0);
    }
  else
    {
      pthread_t thread;
      assert (pthread_create (&thread, NULL, started,
			      strcmp (kind, "late") ? NULL : &done) == 0);
      pthread_detach (thread);
    }
  sem_wait (&done);
}

static void
allocate (void)
{
  for (size_t size = 16; size <= 4096; size *= 4)
    free (hide (malloc (size)));
}

/* Lend a local to the first thread, for good.  */

static void
lend (void)
{
  char local[8];
  lent = local;
  sem_post (&done);
  for (;;)
    pause ();
}

static void
overflow_lent (void)
{
  before ();
  sprintf (lent, "%ld", (long) hide ((void *) 12345678));
}

static void
overflow_own (void)
{
  before ();
  ((char *) hide (own))[8] = 1;
}

static pid_t last_id;

static void
give_id (void)
{
  last_id = gettid ();
}

/* A timer's second thread gets the stack of its first, which is known without
   reading the list of mappings.  That takes long if there are many.  */

static void
lend_without_files (void)
{
  job = give_id;
  run ("timer");
  while (tgkill (getpid (), last_id, 0) == 0)
    usleep (1000);
  assert (setrlimit (RLIMIT_NOFILE, &(struct rlimit) { 0, 0 }) == 0);
  job = lend;
  run ("timer");
  overflow_lent ();
}

/* The lender's stack is a variable on the borrower's.  */

static void
lend_from_within (void)
{
  char stack[1 << 17];
  pthread_attr_t attributes;
  pthread_t thread;
  pthread_attr_init (&attributes);
  pthread_attr_setstack (&attributes, stack, sizeof stack);
  job = lend;
  assert (pthread_create (&thread, &attributes, started, NULL) == 0);
  sem_wait (&done);
  overflow_lent ();
  _exit (0);
}

static pthread_key_t keys[PTHREAD_KEYS_MAX];
static int key_count;

static void
look_at_keys (void)
{
  for (int i = 0; i < key_count; i++)
    assert (!pthread_getspecific (keys[i]));
}

/* Make the thread's first allocation under its own lock in glibc.  */

static void *
get_attributes (void *data)
{
  pthread_attr_t attributes;
  assert (pthread_getattr_np (pthread_self (), &attributes) == 0);
  pthread_attr_destroy (&attributes);
  return data;
}

int
main (int argc UNUSED, char **argv)
{
  sem_init (&done, 0, 0);
  if (strcmp (argv[1], "flat") == 0)
    {
      struct rusage usage;
      pthread_key_create (&late_key, destroy_late);
      job = allocate;
      for (int i = 0; i < 3000; i++)
	run (argv[2]);
      getrusage (RUSAGE_SELF, &usage);
      assert (usage.ru_maxrss < 100 << 10);
    }
  else if (strcmp (argv[1], "keys") == 0)
    {
      while (key_count < PTHREAD_KEYS_MAX
	     && pthread_key_create (&keys[key_count], NULL) == 0)
	key_count++;
      assert (key_count == PTHREAD_KEYS_MAX);
      job = look_at_keys;
      run ("detached");
    }
  else if (strcmp (argv[1], "attributes") == 0)
    {
      __typeof__ (pthread_create) *unseen = dlsym (RTLD_NEXT, "pthread_create");
      pthread_t thread;
      assert (unseen (&thread, NULL, get_attributes, NULL) == 0);
      pthread_join (thread, NULL);
    }
  else if (strcmp (argv[1], "again") == 0)
    lend_without_files ();
  else if (strcmp (argv[1], "nested") == 0)
    lend_from_within ();
  else if (strcmp (argv[1], "own") == 0)
    {
      job = overflow_own;
      run (argv[2]);
    }
  else
    {
      char *chosen = NULL;
      job = lend;
      for (int i = strcmp (argv[1], "crowd") ? 1 : 300; i > 0; i--)
	{
	  run (argv[2] ? argv[2] : "detached");
	  if (!chosen || i == 200)
	    chosen = lent;
	}
      lent = chosen;
      overflow_lent ();
    }
  return 0;
}
