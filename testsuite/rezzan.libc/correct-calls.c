/* Calls that look wrong and are not must behave as they do without us.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels "-O0 -O2" } */
/* { dg-additional-options "-pthread -ldl -Wno-format -Wno-nonnull" } */
/* { dg-additional-options "-U_FORTIFY_SOURCE -Wno-format-security" } */

#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <error.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <locale.h>
#include <printf.h>
#include <pthread.h>
#include <sched.h>
#include <search.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/msg.h>
#include <sys/shm.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/timerfd.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <sys/xattr.h>
#include <unistd.h>
#include <wchar.h>
#include "test.h"

static volatile size_t generous = 4000;

/* Return a block that holds TEXT and no terminator.  */

static char *
raw (const char *text)
{
  return memcpy (hide (malloc (strlen (text))), text, strlen (text));
}

static void
stop_early (void)
{
  char *five = raw ("abcde"), *out = hide (malloc (8));
  assert (memchr (five, 'e', generous) == five + 4);
  assert (strncmp (five, "abX", generous) > 0);
  assert (strncasecmp (five, "ABX", generous) < 0);
  assert (strstr (five, "cde") == five + 2 && strcspn (five, "xe") == 4);
  assert (strtol (raw ("12,"), NULL, 10) == 12);
  assert (memccpy (out, five, 'c', generous) == out + 3);
  assert (memcpy (out + 8, five + 5, generous * 0) == out + 8);
  assert (memcpy (hide (out), out, generous % 4000 + 8) == out);
  assert (snprintf (out, generous, "%.5s", five) == 5);
  assert (snprintf (NULL, 0, "%.0s", five + 5) == 0);
  assert (mbstowcs ((wchar_t *) out, "a", generous) == 1);
  assert (swprintf ((wchar_t *) out, generous, L"%d", 1) == 1);
  assert (swprintf ((wchar_t *) out, generous, L"%s", "\xff") < 0);

  wchar_t *two = wmemcpy (hide (malloc (2 * sizeof *two)), L"\xe9\xe9", 2);
  assert (snprintf (out, 8, "%.4ls", two) == 4);

  char *rest = five;
  errno = 0;
  assert (strtol (five + 5, &rest, 1) == 0 && errno == EINVAL && rest == five);
}

static void
short_reads (void)
{
  char *six = hide (malloc (6));
  int ends[2];
  assert (pipe (ends) == 0 && write (ends[1], "sixsix", 6) == 6);
  assert (read (ends[0], six, generous) == 6);
  assert (write (ends[1], "line\nremain", 11) == 11 && close (ends[1]) == 0);
  FILE *in = fdopen (ends[0], "r");
  assert (fgets (six, generous, in) && strcmp (six, "line\n") == 0);
  assert (fread (six, 1, generous, in) == 6 && !fgets (six, generous, in));
  assert (read (-1, six, generous) == -1 && errno == EBADF);
  assert (write (-1, six, generous) == -1 && errno == EBADF);
}

/* The kernel refuses a bad address, and the program goes on.  */

static pid_t
short_child (void)
{
  pid_t child = vfork ();
  if (child == 0)
    _exit (0);
  return child;
}

static void
bad_addresses (void)
{
  char *none[] = { "none", NULL };
  int timer = timerfd_create (CLOCK_MONOTONIC, 0);
  void *wild = mmap (NULL, 4096, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  void *addresses[] = { NULL, (void *) 8, wild, (void *) -4096 };
  int ends[2];
  struct stat status;
  assert (socketpair (AF_UNIX, SOCK_STREAM, 0, ends) == 0);
  assert (write (ends[1], "data", 4) == 4);
#define REFUSED(call) assert ((errno = 0, call) == -1 && errno == EFAULT)
  for (int i = 0; i < 4; i++)
    {
      void *bad = hide (addresses[i]);
      REFUSED (open (bad, O_RDONLY));
      REFUSED (stat (bad, &status));
      REFUSED (stat ("/", bad));
      REFUSED (read (ends[0], bad, 4));
      REFUSED (write (ends[0], bad, 4));
      REFUSED (readv (ends[0], bad, 1));
      REFUSED (sendmsg (ends[0], bad, 0));
      REFUSED (getsockname (ends[0], (struct sockaddr *) &status, bad));
      REFUSED (pipe (bad));
      REFUSED (execve (bad, none, none));
      REFUSED (timerfd_gettime (timer, bad));
      REFUSED (getresuid (bad, bad, bad));
      REFUSED (name_to_handle_at (AT_FDCWD, "/", bad, ends, 0));
      assert (posix_spawn (NULL, bad, NULL, NULL, none, none) == EFAULT);
      assert (rename ("no/such/name", bad) == -1);
      assert (fgetxattr (-1, bad, NULL, 0) == -1);
      if (!bad)
	continue;
      REFUSED (execve ("/bin/sh", bad, none));
      REFUSED (execve ("/bin/sh", (char *[]) { bad, NULL }, none));
      REFUSED (sigprocmask (SIG_BLOCK, NULL, bad));
      REFUSED (sigaltstack (bad, NULL));
      REFUSED (setitimer (ITIMER_REAL, bad, NULL));
      REFUSED (sched_getaffinity (0, 1024, bad));
      REFUSED (wait4 (short_child (), NULL, 0, bad));
      REFUSED (waitid (P_PID, short_child (), bad, WEXITED));
    }
  assert (write (open ("/dev/null", O_WRONLY), wild, 100) == 100);
}

static int
compare_names (const void *key, const void *name)
{
  return strcmp (key, *(const char *const *) name);
}

/* The "element" is the index.  */

static int
compare_numbers (const void *key, const void *element)
{
  return (key > element) - (key < element);
}

/* Only the comparison knows how much of an element there is.  */

static void
odd_searches (void)
{
  static const struct
  {
    long code;
    const char *name;
  } table[] = { { 1, "a" }, { 2, "b" }, { 3, "c" } };
  __typeof__ (&bsearch) search = hide (bsearch);
  size_t count = 3;
  void *last = (void *) &table[2].name, *first = (void *) &table[0].name;
  assert (search ("c", first, count, sizeof *table, compare_names) == last);
  assert (lfind ("c", first, &count, sizeof *table, compare_names) == last);
  assert (lsearch ("c", first, &count, sizeof *table, compare_names) == last);
  assert (search ((void *) 77, (void *) 1, 999, 1, compare_numbers)
	  == (void *) 77);
}

/* These calls leave a buffer, or the end of it, alone.  */

static void
unused_buffers (void)
{
  void *small = hide (malloc (1));
  assert (wait4 (-1, small, WNOHANG | __WCLONE, small) == -1);
  assert (setvbuf (tmpfile (), small, _IONBF, 99) == 0);
  assert (setvbuf (tmpfile (), NULL, _IOFBF, 99) == 0);
  assert (shmctl (-1, IPC_RMID, small) == -1);
  assert (msgrcv (-1, small, 99, 0, IPC_NOWAIT) == -1);
}

/* TCP stores nothing of the data that it is asked to drop.  */

static void
dropped_data (void)
{
  struct sockaddr_in address
    = { .sin_family = AF_INET, .sin_addr = { htonl (INADDR_LOOPBACK) } };
  socklen_t length = sizeof address;
  int server = socket (AF_INET, SOCK_STREAM, 0);
  int client = socket (AF_INET, SOCK_STREAM, 0);
  if (bind (server, (void *) &address, length) != 0 || listen (server, 1) != 0
      || getsockname (server, (void *) &address, &length) != 0
      || connect (client, (void *) &address, length) != 0)
    return;
  static const char data[300];
  assert (write (accept (server, NULL, NULL), data, 300) == 300);

  int flags = MSG_TRUNC | MSG_WAITALL;
  struct iovec small = { hide (malloc (1)), 100 };
  struct msghdr header = { .msg_iov = &small, .msg_iovlen = 1 };
  assert (recv (client, small.iov_base, 100, flags) == 100);
  assert (recvfrom (client, small.iov_base, 100, flags, NULL, NULL) == 100);
  assert (recvmsg (client, &header, flags) == 100);
}

/* The first call of a rare function must not disturb the dynamic linker.  */

static void
first_call (void)
{
  sigset_t set;
  assert (!dlopen ("no/such", RTLD_NOW));
  sigemptyset (&set);
  errno = EDOM;
  assert (sigorset (&set, &set, &set) == 0 && errno == EDOM);
  assert (dlerror ());
}

static int
print_pair (FILE *out, const struct printf_info *info, const void *const *args)
{
  (void) info;
  return fprintf (out, "%d", *(int *) args[0] + *(int *) args[1]);
}

static int
describe_pair (const struct printf_info *info, size_t room, int *types,
	       int *sizes)
{
  (void) info, (void) sizes;
  for (size_t i = 0; i < room && i < 2; i++)
    types[i] = PA_INT;
  return 2;
}

static void
odd_formats (void)
{
  char text[100], *small = hide (malloc (1));
#define PRINTS(wanted, ...)						\
  assert (sprintf (text, __VA_ARGS__) >= 0 && strcmp (text, wanted) == 0)
  PRINTS ("(null) (null)", "%s %ls", hide (NULL), hide (NULL));
  PRINTS ("%y a", "%y %s", "a");
  PRINTS ("c 1.0", "%3$s %2$.1f", 1, 1.0, "c");
  errno = ENOENT;
  PRINTS ("No such file or directory", "%m");
  assert (errno == ENOENT);
  assert (printf (hide (NULL), 0) == -1);
  assert (snprintf (text, 9, hide ("%"), 0) == -1);

  /* Not portable, but common.  */
  strcpy (text, "ab");
  PRINTS ("ab1", "%s%d", (char *) hide (text), 1);

  assert (register_printf_specifier ('S', print_pair, describe_pair) == 0);
  PRINTS ("3 a", hide ("%S %s"), 1, 2, "a");

  /* What is not assigned need not have room.  */
  int number;
  assert (sscanf ("1 x", "%d %d", &number, small) == 1);
  assert (sscanf ("1 x", "%d y%n", &number, small) == 1);
  assert (sscanf ("1", "%d %*d%n", &number, small) == 1);
  assert (sscanf ("", "%s", small) == EOF);
}

static void
paths (void)
{
  /* The oldest realpath does not allocate.  */
  assert (strcmp (realpath ("/.", NULL), "/") == 0);
  char *link = hide (strdup ("/proc/self/exe"));
  assert (readlink (link, link, sizeof "/proc/self/exe") > 0);

  /* No wrapper looks anything up when it is first called.  */
  assert (!dlopen ("no such library", RTLD_NOW));
  assert (wcsspn (hide (L"ab"), L"a") == 1 && dlerror ());
}

/* Arguments in each kind of register, and on the stack, must arrive.  */

static void
messages (void)
{
  char text[100] = "";
  int ends[2], saved = dup (2);
  assert (pipe (ends) == 0 && dup2 (ends[1], 2) == 2);
  program_invocation_name = "name";
  error (0, 0, "%d%d%d%d%s %g%g%g%g%g%g%g%g%g %Lg", 1, 2, 3, 4, "5", 1., 2., 3.,
	 4., 5., 6., 7., 8., 9., 1.L);
  assert (dup2 (saved, 2) == 2 && read (ends[0], text, 99) > 0);
  assert (strcmp (text, "name: 12345 123456789 1\n") == 0);
}

static void *
block_in_read (void *ends)
{
  char byte;
  return (void *) read (*(int *) ends, &byte, 1);
}

static void *
block_in_fgets (void *ends)
{
  char line[9];
  return fgets (line, sizeof line, fdopen (*(int *) ends, "r"));
}

static void
cancellation (void)
{
  void *(*blockers[]) (void *) = { block_in_read, block_in_fgets }, *result;
  int ends[2];
  pthread_t thread;
  assert (pipe (ends) == 0);
  for (int i = 0; i < 2; i++)
    {
      assert (pthread_create (&thread, NULL, blockers[i], ends) == 0);
      assert (pthread_cancel (thread) == 0);
      assert (pthread_join (thread, &result) == 0);
      assert (result == PTHREAD_CANCELED);
    }
}

int
main (void)
{
  assert (setlocale (LC_CTYPE, "C.UTF-8"));
  stop_early ();
  short_reads ();
  bad_addresses ();
  odd_searches ();
  unused_buffers ();
  dropped_data ();
  first_call ();
  odd_formats ();
  paths ();
  messages ();
  cancellation ();
  return 0;
}
