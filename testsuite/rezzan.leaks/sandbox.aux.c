/* A program with a second thread, in a sandbox that forbids ptrace.  It leaks
   if it is given an argument.  */

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <pthread.h>
#include <semaphore.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>
#include "leaks.aux.h"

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

static void
forbid_ptrace (void)
{
  struct sock_filter filter[] = {
    BPF_STMT (BPF_LD | BPF_W | BPF_ABS, 0),
    BPF_JUMP (BPF_JMP | BPF_JEQ | BPF_K, SYS_ptrace, 0, 1),
    BPF_STMT (BPF_RET | BPF_K, SECCOMP_RET_KILL_PROCESS),
    BPF_STMT (BPF_RET | BPF_K, SECCOMP_RET_ALLOW)
  };
  struct sock_fprog program = { sizeof filter / sizeof *filter, filter };
  assert (prctl (PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0);
  assert (prctl (PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0);
}

int
main (int argc, char **argv UNUSED)
{
  pthread_t thread;
  forbid_ptrace ();
  sem_init (&ready, 0, 0);
  pthread_create (&thread, NULL, hold, NULL);
  sem_wait (&ready);
  if (argc > 1)
    make (731);
  scrub ();
  puts ("FINISHED");
}
