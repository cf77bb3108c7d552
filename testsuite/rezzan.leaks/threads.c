/* Other threads are roots while they live, and a check does not disturb
   them.  */
/* { dg-levels "-O2 {-O2 -fplugin-arg-rezzan-layout=wide}" } */
/* { dg-additional-options "-fsanitize=address -pthread" } */
/* { dg-shared-library libholder.so holder.aux.c plain "-fno-sanitize=all" } */
/* { dg-set-target-env-var REZZAN_OPTIONS "symbolize=0" } */
/* { dg-run "roots" } */
/* { dg-run "busy" -not . } */
/* { dg-run "first-exits" -not . } */
/* { dg-run "first-exits leak" -report "detected memory leaks.*731 byte.s. leaked in 1 " } */
/* { dg-run "fork" -not . } */
/* { dg-run "unjoined" } */
/* { dg-run "waiting" -output "cannot look for leaks: a thread does not answer" } */
/* { dg-run "timer" -not . } */
/* { dg-run "reading" -report "detected memory leaks.*731 byte.s. leaked in 1 " } */
/* { dg-run "deaf" -output "cannot look for leaks: a thread does not answer" } */

#define _GNU_SOURCE 1
#include <dlfcn.h>
#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#include "leaks.aux.h"

static sem_t ready;
static int wake[2];
static void *volatile places[4];
static __thread void *thread_local_pointer;

static pthread_t
start (void *(*routine) (void *), void *argument)
{
  pthread_t thread;
  assert (pthread_create (&thread, NULL, routine, argument) == 0);
  return thread;
}

/* Say that the thread is ready, and wait to be woken.  A signal would make the
   call fail.  */

APART static void
wait_for_main (void)
{
  sem_post (&ready);
  assert (poll (&(struct pollfd) { wake[0], POLLIN, 0 }, 1, -1) == 1);
}

/* Offer `places' to the first thread, with every signal blocked.  */

static void *
offer_places (void *place)
{
  sigset_t all;
  sigfillset (&all);
  pthread_sigmask (SIG_SETMASK, &all, NULL);
  void *local = NULL;
  places[0] = &local;
  places[1] = &thread_local_pointer;
  places[2] = ((void *(*) (int)) place) (2);
  wait_for_main ();
  return NULL;
}

/* Keep the disguised BLOCK in a register.  */

static void *
hold (void *block)
{
  void *pointer = reveal ((uintptr_t) block);
  scrub ();
  wait_for_main ();
  return (void *) disguise (pointer);
}

/* Likewise, having blocked even the signals that glibc keeps for itself.  */

static void *
hold_deafly (void *block)
{
  uint64_t all = -1;
  syscall (SYS_rt_sigprocmask, SIG_SETMASK, &all, NULL, sizeof all);
  return hold (block);
}

static void
roots (void)
{
  void *place = dlsym (dlopen ("./libholder.so", RTLD_NOW), "place");
  uintptr_t held = make (8), kept = make (8);
  pthread_t threads[] = { start (offer_places, place),
			  start (hold, (void *) held) };
  sem_wait (&ready);
  sem_wait (&ready);
  usleep (10000);
  store (places[1], kept, 0);
  ASSERT_ROOT (places[0]);
  ASSERT_ROOT (places[2]);

  assert (write (wake[1], "", 1) == 1);
  pthread_join (threads[0], NULL);
  pthread_join (threads[1], NULL);
  release (held);
  assert (LEAKY_P ());
  release (kept);
  assert (!LEAKY_P ());
}

/* Move blocks between a shared place, a register and the heap, for ever.  */

static void *
juggle (void *unused UNUSED)
{
  for (size_t i = 0;; i++)
    {
      void **box = malloc (8 + i % 7 * 5000);
      *box = strdup (hide ("x"));
      box = __atomic_exchange_n (&places[i % 4], box, __ATOMIC_ACQ_REL);
      if (box)
	{
	  box = realloc (box, 64);
	  free (*box);
	  free (box);
	}
    }
  return NULL;
}

static void *
take_block (void *block)
{
  free (block);
  return NULL;
}

/* Pass blocks to threads that soon end, for ever.  */

static void *
spawn (void *unused UNUSED)
{
  for (;;)
    pthread_join (start (take_block, malloc (8)), NULL);
  return NULL;
}

static void *
check_often (void *unused UNUSED)
{
  for (int i = 0; i < 8; i++)
    assert (!__lsan_do_recoverable_leak_check ());
  return NULL;
}

/* Outlive the first thread, and leak if LEAK.  */

static void *
survive (void *leak)
{
  pthread_join ((pthread_t) places[0], NULL);
  if (leak)
    make (731);
  scrub ();
  return NULL;
}

static void
notify (union sigval unused UNUSED)
{
  hold ((void *) make (8));
}

/* Leave the disguised BLOCK as the thread's result.  */

static void *
give_back (void *block)
{
  places[0] = (void *) (intptr_t) gettid ();
  sem_post (&ready);
  return reveal ((uintptr_t) block);
}

/* A thread's result is kept until it is joined.  */

static void
unjoined (const pthread_attr_t *attributes)
{
  pthread_t thread;
  uintptr_t block = make (8);
  assert (pthread_create (&thread, attributes, give_back, (void *) block) == 0);
  sem_wait (&ready);
  while (tgkill (getpid (), (intptr_t) places[0], 0) == 0)
    usleep (100);
  assert (!LEAKY_P ());
  pthread_join (thread, NULL);
  assert (LEAKY_P ());
  release (block);
}

/* Wait for any signal, even those that sigfillset leaves out.  */

static void *
take_signals (void *unused UNUSED)
{
  sigset_t all;
  memset (&all, 0xff, sizeof all);
  pthread_sigmask (SIG_SETMASK, &all, NULL);
  sem_post (&ready);
  sigwaitinfo (&all, NULL);
  abort ();
}

static void *
read_line (void *stream)
{
  flockfile (stream);
  wait_for_main ();
  return NULL;
}

int
main (int argc UNUSED, char **argv)
{
  sem_init (&ready, 0, 0);
  assert (pipe (wake) == 0);
  if (strcmp (argv[1], "roots") == 0)
    roots ();
  else if (strcmp (argv[1], "busy") == 0)
    {
      start (juggle, NULL);
      start (juggle, NULL);
      start (spawn, NULL);
      pthread_t other = start (check_often, NULL);
      check_often (NULL);
      pthread_join (other, NULL);
    }
  else if (strcmp (argv[1], "first-exits") == 0)
    {
      assert (strerror (12345));
      places[0] = (void *) pthread_self ();
      start (survive, argv[2]);
      pthread_exit (NULL);
    }
  else if (strcmp (argv[1], "fork") == 0)
    {
      start (hold, (void *) make (8));
      sem_wait (&ready);
      int status;
      if (fork () == 0)
	exit (0);
      assert (wait (&status) > 0 && status == 0);
    }
  else if (strcmp (argv[1], "unjoined") == 0)
    {
      unjoined (NULL);
      const size_t size = 1 << 18;
      pthread_attr_t attributes;
      pthread_attr_init (&attributes);
      pthread_attr_setstack (&attributes,
			     mmap (NULL, size, PROT_READ | PROT_WRITE,
				   MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), size);
      unjoined (&attributes);
    }
  else if (strcmp (argv[1], "waiting") == 0)
    {
      start (take_signals, NULL);
      sem_wait (&ready);
      usleep (20000);
    }
  else if (strcmp (argv[1], "timer") == 0)
    {
      static timer_t timer;
      struct sigevent event = { .sigev_notify = SIGEV_THREAD,
				.sigev_notify_function = notify };
      assert (timer_create (CLOCK_MONOTONIC, &event, &timer) == 0);
      timer_settime (timer, 0, &(struct itimerspec) { .it_value = { 0, 1 } },
		     NULL);
      sem_wait (&ready);
    }
  else if (strcmp (argv[1], "reading") == 0)
    {
      /* The flush after a report must not wait for a stream's lock.  */
      start (read_line, stdin);
      sem_wait (&ready);
      make (731);
    }
  else
    {
      start (hold_deafly, (void *) make (8));
      sem_wait (&ready);
    }
  scrub ();
}
