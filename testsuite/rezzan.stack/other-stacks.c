/* Library calls see the redzones of locals, wherever the stack is.  */
/* { dg-levels "-O2" } */
/* { dg-additional-options "-pthread" } */

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <threads.h>
#include <sys/mman.h>
#include "test.h"

enum { STACK = 1 << 17, SIZE = 1000 };
static char global[STACK];
static int by_memset;

static void
overflow (int unused __attribute__ ((unused)))
{
  char local[SIZE];
  for (volatile int size = SIZE;; size++, before ())
    if (by_memset)
      memset (hide (local), 1, size);
    else
      sprintf (hide (local), "%*d", size - 1, 1);
}

static void *posix_body (void *p) { overflow (0); return p; }
static int c11_body (void *p) { posix_body (p); return 0; }

int
main (int argc, char **argv)
{
  const char *place = argv[1], *user = argv[2];
  by_memset = strcmp (argv[argc - 1], "memset") == 0;
  void *stack = (strcmp (place, "heap") == 0 ? malloc (STACK)
		 : strcmp (place, "global") == 0 ? global
		 : mmap (NULL, STACK, PROT_READ | PROT_WRITE,
			 MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  if (strcmp (user, "signal") == 0)
    {
      sigaltstack (&(stack_t) { .ss_sp = stack, .ss_size = STACK }, NULL);
      sigaction (SIGUSR1, &(struct sigaction) { .sa_handler = overflow,
						.sa_flags = SA_ONSTACK }, NULL);
      raise (SIGUSR1);
    }
  else if (strcmp (user, "c11") == 0)
    {
      thrd_t thread;
      thrd_create (&thread, c11_body, NULL);
      thrd_join (thread, NULL);
    }
  else
    {
      pthread_attr_t attributes;
      pthread_t thread;
      pthread_attr_init (&attributes);
      pthread_attr_setstack (&attributes, stack, STACK);
      pthread_create (&thread, &attributes, posix_body, NULL);
      pthread_join (thread, NULL);
    }
  return 0;
}

/* { dg-run "own c11 memset" -report "stack-buffer-overflow.*size 1001 .*thread T1" } */
/* { dg-run "heap signal memset" -report "stack-buffer-overflow.*size 1001 " } */
/* { dg-run "heap signal sprintf" -report "stack-buffer-overflow.*size 1001 " } */
/* { dg-run "heap thread memset" -report "stack-buffer-overflow.*size 1001 " } */
/* { dg-run "heap thread sprintf" -report "stack-buffer-overflow.*size 1001 " } */
/* { dg-run "global signal memset" -report "stack-buffer-overflow.*size 1001 " } */
/* { dg-run "global signal sprintf" -report "stack-buffer-overflow.*size 1001 " } */
/* { dg-run "global thread memset" -report "stack-buffer-overflow.*size 1001 " } */
/* { dg-run "global thread sprintf" -report "stack-buffer-overflow.*size 1001 " } */
/* { dg-run "mapping signal memset" -report "stack-buffer-overflow.*size 1001 " } */
/* { dg-run "mapping signal sprintf" -report "stack-buffer-overflow.*size 1001 " } */
/* { dg-run "mapping thread memset" -report "stack-buffer-overflow.*size 1001 " } */
/* { dg-run "mapping thread sprintf" -report "stack-buffer-overflow.*size 1001 " } */
