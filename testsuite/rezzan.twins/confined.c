/* Programs that shut themselves in, wait for others, or reuse standard error
   behave as they do without twins.  */
/* { dg-levels "-O1" } */
/* { dg-additional-options "-fplugin-arg-rezzan-uninit=1 -D_GNU_SOURCE -pthread" } */
/* { dg-run "no-files" -output "no verdict" -not "ERROR" } */
/* { dg-run "no-files-threads" -output "no verdict" -not "ERROR" } */
/* { dg-run "seccomp" -output "no verdict.*uses seccomp" } */
/* { dg-run "semaphore" -output "no verdict.*shared memory" } */
/* { dg-run "stderr" -output "no verdict.*cannot replay mincore" } */
/* { dg-run "reaper" -output "no verdict.*cannot replay wait4" } */
/* { dg-run "stack" -not "ReZZan" } */

#include <assert.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>
#include "test.h"

static volatile int sink;

/* Branch on VALUE, and make some memory unset.  */

__attribute__ ((noipa)) static void
decide (long value)
{
  if (value)
    sink++;
  free (hide (malloc (8)));
}

/* Make a call that no twin can follow.  */

static void
end_epoch (void)
{
  mincore (NULL, 0, NULL);
}

static void *
share (size_t size)
{
  return mmap (NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
}

static void *
count (void *cell)
{
  for (int i = 0; i < 20000; i++)
    decide (__atomic_add_fetch ((int *) cell, 1, __ATOMIC_RELAXED) > 0);
  return NULL;
}

/* As after `chroot', nothing in /proc can be opened.  */

static void
no_files (void)
{
  int *cell = share (sizeof *cell);
  assert (!setrlimit (RLIMIT_NOFILE, &(struct rlimit) { 0, 0 }));
  end_epoch ();
  count (cell);
  assert (*cell == 20000);
}

static void
no_files_threads (void)
{
  int *cell = share (sizeof *cell);
  pthread_t thread;
  assert (!setrlimit (RLIMIT_NOFILE, &(struct rlimit) { 0, 0 })
	  && !pthread_create (&thread, NULL, count, cell));
  count (cell);
  pthread_join (thread, NULL);
  count (cell);
  assert (*cell == 60000);
}

static void
forbid_forks (void)
{
  struct sock_filter filter[] = {
    BPF_STMT (BPF_LD | BPF_W | BPF_ABS, 0),
    BPF_JUMP (BPF_JMP | BPF_JEQ | BPF_K, SYS_clone, 0, 1),
    BPF_STMT (BPF_RET | BPF_K, SECCOMP_RET_KILL_PROCESS),
    BPF_STMT (BPF_RET | BPF_K, SECCOMP_RET_ALLOW)
  };
  assert (!prctl (PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog) { 4, filter }));
}

static void
ignore (int signal __attribute__ ((unused)))
{
}

/* Nobody posts the twin's copy.  The signals cut short each wait for it.  */

static void
semaphore (void)
{
  sem_t *posted = share (sizeof *posted);
  assert (!sem_init (posted, 1, 0));
  if (fork () == 0)
    {
      sem_post (posted);
      execlp ("true", "true", NULL);
    }
  wait (NULL);
  signal (SIGALRM, ignore);
  ualarm (500000, 500000);
  decide (sem_wait (posted));
  ualarm (0, 0);
}

/* This asks for children of every kind, as a debugger does.  */

static void
reap (void)
{
  assert (waitpid (-1, NULL, __WALL | WNOHANG) == -1);
  decide (1);
  assert (waitid (P_ALL, 0, &(siginfo_t) { 0 }, WEXITED | __WCLONE | WNOHANG) == -1);
}

static void
reuse_stderr (void)
{
  int saved = dup (2);
  assert (!close (2) && open ("data", O_RDWR | O_CREAT | O_TRUNC, 0600) == 2);
  end_epoch ();
  off_t size = lseek (2, 0, SEEK_END);
  assert (dup2 (saved, 2) == 2 && !unlink ("data") && size == 0);
}

__attribute__ ((noipa)) static int
recur (int depth)
{
  char frame[1 << 16];
  *(char *) hide (frame) = 1;
  return (depth ? recur (depth - 1) : 0) + *(char *) hide (frame);
}

static void
deepen_stack (void)
{
  struct rlimit limit;
  getrlimit (RLIMIT_STACK, &limit);
  limit.rlim_cur = 32 << 20;
  if (setrlimit (RLIMIT_STACK, &limit) == 0)
    decide (recur (200));
}

int
main (int argc, char **argv)
{
  static const struct
  {
    const char *name;
    void (*run) (void);
  } cases[] = {
    { "no-files", no_files }, { "no-files-threads", no_files_threads },
    { "seccomp", forbid_forks }, { "semaphore", semaphore },
    { "reaper", reap }, { "stderr", reuse_stderr }, { "stack", deepen_stack }
  };
  prctl (PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  decide (argc);
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
    if (strcmp (argv[1], cases[i].name) == 0)
      cases[i].run ();
  decide (argc);
}
