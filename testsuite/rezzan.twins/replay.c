/* Each step takes something from outside the process, and uses it.  The twin
   must keep up, so that an unset byte from before the step is still reported.  */
/* { dg-levels "-O1" } */
/* { dg-additional-options "-fsanitize=memory -D_GNU_SOURCE" } */
/* { dg-run "all fine" -not "ReZZan" } */
/* { dg-run "all bad" -report "use-of-uninitialized-value.*heap allocation:.* in main " -not "no verdict" } */
/* { dg-run "short-read fine" -report "use-of-uninitialized-value.* in short_read " } */
/* { dg-run "short-name fine" -report "use-of-uninitialized-value.* in short_name " } */

#include <assert.h>
#include <dirent.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <locale.h>
#include <poll.h>
#include <pty.h>
#include <pwd.h>
#include <sanitizer/msan_interface.h>
#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/uio.h>
#include <sys/un.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define USE(object) __msan_check_mem_is_initialized (&(object), sizeof (object))
#define USE_VALUE(value) ({ long value_ = (long) (value); USE (value_); value_; })
#define FRESH(type) ((type *) malloc (sizeof (type)))

static void
clocks (void)
{
  struct timespec *now = FRESH (struct timespec);
  struct timeval *then = FRESH (struct timeval);
  struct rusage *usage = FRESH (struct rusage);
  assert (!clock_gettime (CLOCK_REALTIME, now) && !gettimeofday (then, NULL)
	  && !getrusage (RUSAGE_SELF, usage));
  USE (*now), USE (*then), USE (*usage);
  USE_VALUE (time (NULL)), USE_VALUE (clock ()), USE_VALUE (localtime (&now->tv_sec)->tm_sec);
  USE_VALUE (usleep (100)), USE_VALUE (sched_yield ());
}

static void
identity (void)
{
  struct utsname *name = FRESH (struct utsname);
  assert (!uname (name));
  USE (*name);
  USE_VALUE (getpid ()), USE_VALUE (getppid ()), USE_VALUE (syscall (SYS_gettid));
  USE_VALUE (umask (umask (0))), USE_VALUE (getpwuid (getuid ()));
  USE_VALUE (strlen (getcwd (NULL, 0))), USE_VALUE (isatty (0));
  USE_VALUE (sysconf (_SC_NPROCESSORS_ONLN)), USE_VALUE (setlocale (LC_ALL, "C.UTF-8"));
}

static void
chance (void)
{
  long *number = FRESH (long);
  assert (getrandom (number, sizeof *number, 0) == sizeof *number);
  USE (*number);
  FILE *device = fopen ("/dev/urandom", "r");
  USE_VALUE (getc (device));
  fclose (device);
}

static void
files (void)
{
  char name[] = "fileXXXXXX";
  int file = mkstemp (name);
  USE (name);
  assert (write (file, "contents", 8) == 8);
  struct stat *status = FRESH (struct stat);
  assert (!fstat (file, status));
  USE (*status);

  char *mapped = mmap (NULL, 8, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  USE_VALUE (mapped), USE (mapped[7]);
  mapped[0]++;
  char *first = FRESH (char), *second = FRESH (char);
  struct iovec parts[] = { { first, 1 }, { second, 1 } };
  assert (preadv (file, parts, 2, 0) == 2 && *first == 'd');
  USE (*second);

  DIR *folder = opendir (".");
  for (struct dirent *entry; (entry = readdir (folder));)
    USE_VALUE (strlen (entry->d_name));
  assert (!closedir (folder) && !munmap (mapped, 8) && !close (file) && !unlink (name));
}

static void
memory (void)
{
  char *pages = mmap (NULL, 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  *pages = 1;
  pages = mremap (pages, 4096, 1 << 24, MREMAP_MAYMOVE);
  USE_VALUE (pages), USE (*pages);
  assert (!madvise (pages, 4096, MADV_DONTNEED));
  USE (*pages);
  USE_VALUE (malloc (1 << 20)), USE_VALUE (sbrk (4096));

  double (*floor_of) (double) = dlsym (dlopen ("libm.so.6", RTLD_NOW), "floor");
  USE_VALUE (floor_of (2.5));
}

static void
sockets (void)
{
  int *ends = malloc (2 * sizeof *ends), *waiting = FRESH (int);
  assert (!socketpair (AF_UNIX, SOCK_STREAM, 0, ends) && write (ends[0], "ab", 2) == 2);
  struct pollfd *wanted = FRESH (struct pollfd);
  wanted->fd = ends[1], wanted->events = POLLIN;
  assert (poll (wanted, 1, -1) == 1 && !ioctl (ends[1], FIONREAD, waiting));
  USE (*wanted), USE (*waiting);

  fd_set set;
  FD_ZERO (&set);
  FD_SET (ends[0], &set);
  FD_SET (ends[1], &set);
  assert (select (ends[1] + 1, &set, NULL, NULL, NULL) == 1);
  USE (set);

  int queue = epoll_create1 (0);
  struct epoll_event *event = FRESH (struct epoll_event);
  assert (!epoll_ctl (queue, EPOLL_CTL_ADD, ends[1], &(struct epoll_event) { EPOLLIN, { 0 } })
	  && epoll_wait (queue, event, 1, -1) == 1);
  USE (*event);

  char *byte = FRESH (char);
  struct msghdr message = { .msg_iov = &(struct iovec) { byte, 1 }, .msg_iovlen = 1,
			    .msg_flags = -1 };
  assert (recvmsg (ends[1], &message, 0) == 1);
  USE (*byte), USE (message.msg_flags);
}

static void
terminals (void)
{
  int master, slave;
  if (openpty (&master, &slave, NULL, NULL, &(struct winsize) { 24, 80, 0, 0 }) == 0)
    USE_VALUE (strlen (ttyname (slave))), USE_VALUE (tcflush (slave, TCIFLUSH));
}

static volatile sig_atomic_t caught;

static void
count_signal (int signal)
{
  caught += USE_VALUE (signal);
}

static void
signals (void)
{
  USE_VALUE (signal (SIGUSR1, count_signal));
  assert (!raise (SIGUSR1) && !kill (getpid (), SIGUSR1));
  assert (USE_VALUE (caught) == 2 * SIGUSR1);
  sigset_t all, old;
  sigfillset (&all);
  sigprocmask (SIG_SETMASK, &all, &old);
  USE_VALUE (sigismember (&old, SIGUSR1)), USE_VALUE (getpid ());
  sigprocmask (SIG_SETMASK, &old, NULL);
}

static void
children (void)
{
  assert (WEXITSTATUS (USE_VALUE (system ("exit 3"))) == 3);
  FILE *output = popen ("echo $$", "r");
  USE_VALUE (getc (output));
  USE_VALUE (pclose (output));

  pid_t child = fork ();
  if (child == 0)
    {
      execlp ("true", "true", NULL);
      _exit (1);
    }
  int *status = FRESH (int);
  assert (wait (status) == USE_VALUE (child));
  USE (*status);

  /* The twins are no children that the program could wait for.  */
  assert (wait (NULL) == -1);
}

/* A call sets no more than it has written.  */

__attribute__ ((noinline)) static void
short_read (void)
{
  int ends[2];
  char *buffer = malloc (3);
  assert (!pipe (ends) && write (ends[1], "ab", 2) == 2 && read (ends[0], buffer, 3) == 2);
  USE (buffer[2]);
  abort ();
}

__attribute__ ((noinline)) static void
short_name (void)
{
  struct sockaddr_un *name = FRESH (struct sockaddr_un);
  socklen_t size = sizeof *name;
  assert (!getsockname (socket (AF_UNIX, SOCK_STREAM, 0), (void *) name, &size));
  USE (name->sun_path[size]);
  abort ();
}

int
main (int argc, char **argv)
{
  assert (argc == 3);
  char *unset = malloc (1);
  if (strcmp (argv[1], "short-read") == 0)
    short_read ();
  if (strcmp (argv[1], "short-name") == 0)
    short_name ();

  clocks (), identity (), chance (), files (), memory (), sockets (), terminals ();
  signals (), children ();
  if (strcmp (argv[2], "bad") == 0)
    USE (*unset);
}
