/* A program with a second thread, in a sandbox that forbids ptrace.  It leaks
   if it is given an argument.  */

#include <pthread.h>
#include <semaphore.h>
#include <unistd.h>
#include "leaks.aux.h"
#include "seccomp.aux.h"

static sem_t ready;

static void *
hold (void *unused UNUSED)
{
  void *block = malloc (40);
  sem_post (&ready);
  while (hide (block))
    pause ();
  return NULL;
}

int
main (int argc, char **argv UNUSED)
{
  pthread_t thread;
  filter_calls (SYS_ptrace, SECCOMP_RET_KILL_PROCESS, SECCOMP_RET_ALLOW);
  sem_init (&ready, 0, 0);
  pthread_create (&thread, NULL, hold, NULL);
  sem_wait (&ready);
  if (argc > 1)
    make (731);
  scrub ();
  puts ("FINISHED");
}
