/* What a twin cannot follow gives no report, and one line that says why.  Memory
   that becomes unset afterwards is watched again.  */
/* { dg-levels "-O1" } */
/* { dg-additional-options "-fplugin-arg-rezzan-uninit=1 -D_GNU_SOURCE -pthread" } */
/* { dg-plain-sources "gaps.aux.c" } */
/* { dg-run "threads" -output "no verdict.*more than one thread" -not "no verdict.*no verdict" } */
/* { dg-run "threads bad" -report "use-of-uninitialized-value.* in main " } */
/* { dg-run "cancel" -output "cleaned up" } */
/* { dg-run "child" -output "no verdict.*before the fork" -not "no verdict.*no verdict" } */
/* { dg-run "child bad" -report "use-of-uninitialized-value.* in main " } */
/* { dg-run "vfork bad" -report "use-of-uninitialized-value.* in main " -output "replay vfork" } */
/* { dg-run "timer" -output "no verdict.*signal" -not "no verdict.*no verdict" } */
/* { dg-run "timer bad" -report "use-of-uninitialized-value.* in main " } */
/* { dg-run "shared" -output "no verdict.*shared memory" } */
/* { dg-run "coins" -output "no verdict.*cycle counter" -not "no verdict.*no verdict" } */
/* { dg-run "kernel" -output "no verdict.*without the C library" } */
/* { dg-run "kernel bad" -report "use-of-uninitialized-value.* in main " } */
/* { dg-run "unknown" -output "no verdict.*cannot replay mincore" } */
/* { dg-run "flood bad" -report "use-of-uninitialized-value.* in main " -output "more than 256 MiB" } */
/* { dg-run "errors" -env "REZZAN_OPTIONS=halt_on_error=0" -output "in first .*in second .*after a report" } */

#include <assert.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>
#include "test.h"

int toss_coin (void), raw_mkdir (const char *);

static volatile int sink;

/* Branch on VALUE, and make some memory unset.  */

__attribute__ ((noipa)) static void
decide (long value)
{
  if (value)
    sink++;
  free (hide (malloc (8)));
}

static void *
work (void *cell)
{
  for (int i = 0; i < 1000; i++)
    decide (__atomic_fetch_add ((int *) cell, 1, __ATOMIC_RELAXED));
  return NULL;
}

static void
threads (void)
{
  int count = 0;
  for (int round = 0; round < 3; round++)
    {
      pthread_t thread;
      assert (!pthread_create (&thread, NULL, work, &count));
      work (&count);
      pthread_join (thread, NULL);
      decide (count);
    }
}

static void
clean_up (void *text)
{
  puts (text);
}

static void *
block (void *unused)
{
  pthread_cleanup_push (clean_up, "cleaned up");
  pause ();
  pthread_cleanup_pop (0);
  return unused;
}

static void
cancel (void)
{
  pthread_t thread;
  assert (!pthread_create (&thread, NULL, block, NULL));
  pthread_cancel (thread);
  pthread_join (thread, NULL);
}

/* Go on in the last of three children, and end as that does.  */

static void
child (void)
{
  int status = 0;
  for (int i = 0; i < 3; i++)
    {
      if (fork () == 0)
	{
	  if (i == 2)
	    return;
	  exit (0);
	}
      wait (&status);
    }
  exit (status != 0);
}

static void
borrow (void)
{
  if (vfork () == 0)
    {
      decide (getpid ());
      _exit (0);
    }
  wait (NULL);
}

static volatile sig_atomic_t ticks;

static void
tick (int signal)
{
  decide (signal * (ticks++ < 0));
}

static void
timer (void)
{
  signal (SIGALRM, tick);
  setitimer (ITIMER_REAL, &(struct itimerval) { { 0, 20000 }, { 0, 20000 } }, NULL);
  while (ticks < 5)
    if (getppid () & 1)
      sink++;
  setitimer (ITIMER_REAL, &(struct itimerval) { { 0, 0 }, { 0, 0 } }, NULL);
}

static void
shared (void)
{
  volatile int *cell = mmap (NULL, 4, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (fork () == 0)
    {
      *cell = 5;
      execlp ("true", "true", NULL);
    }
  wait (NULL);
  for (int i = 0; i < 10; i++)
    decide (*cell = *cell + 1);
  assert (*cell == 15);
}

/* Each toss is one bit, on which twins agree half of the time.  */

static void
coins (void)
{
  for (int i = 0; i < 100; i++)
    decide (toss_coin ());
}

static void
kernel (void)
{
  assert (raw_mkdir ("once") == 0 && rmdir ("once") == 0);
  decide (1);
  decide (2);
}

static void
unknown (void)
{
  unsigned char *resident = malloc (1);
  assert (!mincore ((void *) ((unsigned long) &sink & -4096), 1, resident));
  decide (*resident & 1);
  free (resident);
}

static void
flood (void)
{
  static char buffer[1 << 20];
  int zeros = open ("/dev/zero", O_RDONLY);
  for (int i = 0; i < 260; i++)
    decide (read (zeros, buffer, sizeof buffer));
}

#define ERROR(name)				\
  __attribute__ ((noipa)) static void		\
  name (void)					\
  {						\
    int *block = hide (malloc (sizeof *block));	\
    if (*block == __LINE__)			\
      sink++;					\
    free (block);				\
  }

ERROR (first)
ERROR (second)

static void
errors (void)
{
  first ();
  second ();
}

int
main (int argc, char **argv)
{
  static const struct
  {
    const char *name;
    void (*run) (void);
  } cases[] = {
    { "threads", threads }, { "cancel", cancel }, { "child", child }, { "vfork", borrow },
    { "timer", timer }, { "shared", shared }, { "coins", coins }, { "kernel", kernel },
    { "unknown", unknown }, { "flood", flood }, { "errors", errors }
  };
  decide (argc);
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
    if (strcmp (argv[1], cases[i].name) == 0)
      cases[i].run ();

  decide (argc);
  int *unset = hide (malloc (sizeof *unset));
  if (argc > 2 && *unset == 42)
    sink++;
  free (unset);
}
