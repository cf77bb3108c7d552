/* Trials of the functions on files, time and the system.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <arpa/inet.h>
#include <dirent.h>
#include <fnmatch.h>
#include <grp.h>
#include <libintl.h>
#include <limits.h>
#include <netdb.h>
#include <nss.h>
#include <pthread.h>
#include <pwd.h>
#include <regex.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <sys/statvfs.h>
#include <sys/sysinfo.h>
#include <sys/time.h>
#include <sys/times.h>
#include <sys/utsname.h>
#include <sys/xattr.h>
#include <termios.h>
#include <time.h>

/* libgen.h would hide the other basename.  */
extern char *dirname (char *);
extern char *__xpg_basename (char *);
extern int __xpg_strerror_r (int, char *, size_t);

/* The trailing call, given a path that leads nowhere, must say so.  */
#define MISSES(...)							\
  READS ("no/suchXXXXXX", (__VA_ARGS__) == -1 && errno == ENOENT)

static void
try_files (void)
{
  struct stat status;
  struct dirent **list;
  char text[PATH_MAX];
  volatile int flags = O_RDONLY;

  MISSES (open (p, O_CREAT, 0600));
  MISSES (open (p, flags));
  MISSES (open64 (p, flags));
  MISSES (openat (AT_FDCWD, p, flags));
  MISSES (creat (p, 0600));
  MISSES (access (p, F_OK));
  MISSES (faccessat (AT_FDCWD, p, F_OK, 0));
  MISSES (chdir (p));
  MISSES (chmod (p, 0600));
  MISSES (chown (p, -1, -1));
  MISSES (mkdir (p, 0700));
  MISSES (mkdirat (AT_FDCWD, p, 0700));
  MISSES (rmdir (p));
  MISSES (unlink (p));
  MISSES (unlinkat (AT_FDCWD, p, 0));
  MISSES (remove (p));
  MISSES (truncate (p, 0));
  MISSES (rename (p, "no/other"));
  MISSES (rename ("no/other", p));
  MISSES (symlink ("other", p));
  MISSES (readlink (p, text, 9));
  MISSES (statfs (p, &(struct statfs) { 0 }));
  MISSES (mkstemp (p));
  MISSES (mkstemps (p, 0));
  MISSES (mkostemp (p, 0));
  MISSES (scandir (p, &list, NULL, NULL));
  MISSES (getxattr (p, "user.name", text, 9));
  MISSES (lgetxattr (p, "user.name", text, 9));
  MISSES (listxattr (p, text, 9));
  MISSES (llistxattr (p, text, 9));
  READS ("user.name", fgetxattr (1, p, text, 9) == -1);
  READS ("no/suchXXXXXX", !mkdtemp (p));
  READS ("no/such", !opendir (p));
  READS ("no/such", !realpath (p, text));
  READS ("no/such", !canonicalize_file_name (p));
  READS ("a/b", *basename (p) == 'b');
  READS ("a/b", *__xpg_basename (p) == 'b');
  READS ("a/b", *dirname (p) == 'a');
  READS ("a*", fnmatch (p, "abc", 0) == 0);
  READS ("abc", fnmatch ("a*", p, 0) == 0);
#if __GLIBC_PREREQ (2, 33)
  MISSES (stat (p, &status));
  MISSES (lstat (p, &status));
  MISSES (fstatat (AT_FDCWD, p, &status, 0));
  WRITES (struct stat, 1, stat ("/", p) == 0);
  WRITES (struct stat64, 1, lstat64 ("/", p) == 0);
  WRITES (struct stat, 1, fstat (1, p) == 0);
  WRITES (struct stat, 1, fstatat (AT_FDCWD, "/", p, 0) == 0);
#endif
  (void) status;
  WRITES (struct statfs, 1, statfs ("/", p) == 0);
  WRITES (struct statfs, 1, fstatfs (1, p) == 0);
  WRITES (struct statvfs, 1, statvfs ("/", p) == 0);
  WRITES (struct statvfs, 1, fstatvfs (1, p) == 0);

  FILLS (char, 9, readlink ("/proc/self/fd/1", p, 9) == 9);
  FILLS (char, 9, readlinkat (AT_FDCWD, "/proc/self/fd/1", p, 9) == 9);
  FILLS (char, 5, chdir ("/dev") == 0 && getcwd (p, 5) == p);
  WRITES (char, 5, chdir ("/dev") == 0 && getwd (keep (p)) == p);
  WRITES (char, 5, realpath ("/dev/.", keep (p)) == p);
  WRITES (char, sizeof "/tmp/fileXXXXXX", tmpnam (keep (p)) == p);
  WRITES (char, sizeof "/tmp/fileXXXXXX", tmpnam_r (keep (p)) == p);
}

static void
try_time (void)
{
  time_t epoch = 0;
  struct tm when = { .tm_mday = 1, .tm_year = 70 };
  char text[64];

  WRITES (time_t, 1, time (p) > 0);
  WRITES (struct tms, 1, times (p) != -1);
  WRITES (struct timeval, 1, gettimeofday (p, NULL) == 0);
  WRITES (struct timespec, 1, clock_gettime (CLOCK_REALTIME, p) == 0);
  WRITES (struct timespec, 1, clock_getres (CLOCK_REALTIME, p) == 0);
  WRITES (struct itimerval, 1, getitimer (ITIMER_REAL, p) == 0);
  READS_OBJECT (time_t, gmtime (p));
  READS_OBJECT (time_t, localtime (p));
  READS_OBJECT (time_t, ctime (p));
  READS_OBJECT (struct tm, asctime (p));
  READS_OBJECT (struct tm, strftime (text, 64, "%H", p) == 2);
  WRITES (struct tm, 1, gmtime_r (&epoch, p) == p);
  WRITES (struct tm, 1, localtime_r (&epoch, p) == p);
  WRITES (struct tm, 1, mktime (p) < 0);
  WRITES (struct tm, 1, timegm (p) < 0);
  WRITES (char, 26, ctime_r (&epoch, p) == p);
  WRITES (char, 26, asctime_r (&when, p) == p);
  WRITES (char, 5, strftime (p, 99, "%Y", &when) == 4);
  WRITES (char, 5, strftime_l (p, 99, "%Y", &when, c_locale) == 4);
  WRITES (wchar_t, 5, wcsftime (p, 99, L"%Y", &when) == 4);
  WRITES (wchar_t, 5, wcsftime_l (p, 99, L"%Y", &when, c_locale) == 4);
  READS ("%Y", strftime (text, 64, p, &when) == 4);
  READS ("%Y", strptime ("1970", p, &when));
  READS ("1970", strptime (p, "%Y", &when) == p + 4);
  WRITES (struct tm, 1, strptime ("1970", "%Y", p));
}

/* Return a child that has ended, or soon will.  */

static pid_t
short_child (void)
{
  pid_t child = fork ();
  if (child == 0)
    _exit (0);
  return child;
}

static void
try_system (void)
{
  _Alignas (long) char text[1024];
  char *none[] = { "none", NULL };

  READS ("NO_SUCH", !getenv (p));
  READS ("NO_SUCH", !secure_getenv (p));
  READS ("value", setenv ("NAME", p, 1) == 0);
  READS ("NAME", unsetenv (p) == 0);
  READS ("NAME=value", putenv (p) == 0);
  READS ("C", setlocale (LC_ALL, p));
  READS ("domain", textdomain (p));
  READS (":", system (p) == 0);
  MISSES (execv (p, none));
  MISSES (execvp ("no/such", (char *[]) { p, NULL }));
  READS_OBJECT (char *, execve ("no/such", none, p) == -1);
  WRITES (int, 1, short_child () == wait (p));
  WRITES (int, 1, waitpid (short_child (), p, 0) > 0);
  WRITES (int, 1, short_child () == wait3 (p, 0, NULL));
  WRITES (int, 1, wait4 (short_child (), p, 0, NULL) > 0);

  /* Ask no daemon about users.  */
  __nss_configure_lookup ("passwd", "files");
  __nss_configure_lookup ("group", "files");
  struct passwd user, *found_user;
  struct group group, *found_group;
  READS ("no such", !getpwnam (p));
  READS ("no such", !getgrnam (p));
  READS ("no such", !getpwnam_r (p, &user, text, 1024, &found_user));
  READS ("no such", !getgrnam_r (p, &group, text, 1024, &found_group));
  WRITES (char, 1024, !getpwuid_r (0, &user, p, 1024, &found_user));
  WRITES (struct group, 1, !getgrgid_r (0, p, text, 1024, &found_group));

  WRITES (struct utsname, 1, uname (p) == 0);
  WRITES (struct sysinfo, 1, sysinfo (p) == 0);
  WRITES (struct rusage, 1, getrusage (RUSAGE_SELF, p) == 0);
  WRITES (struct rlimit, 1, getrlimit (RLIMIT_STACK, p) == 0);
  WRITES (struct sched_param, 1, sched_getparam (0, p) == 0);
  WRITES (sigset_t, 1, sigemptyset (p) == 0);
  WRITES (sigset_t, 1, sigfillset (p) == 0);
  WRITES (sigset_t, 1, sigpending (p) == 0);
#if __GLIBC_PREREQ (2, 34)
  pthread_t self = pthread_self ();
  WRITES (int, 1, !pthread_getschedparam (self, p, (void *) text));
  WRITES (struct sched_param, 1,
	  !pthread_getschedparam (self, &(int) { 0 }, p));
  READS ("name", pthread_setname_np (self, p) == 0);
  WRITES (char, 5, (pthread_setname_np (self, "name"),
		    pthread_getname_np (self, p, 16) == 0));
#endif
  WRITES (double, 2, getloadavg (p, 2) == 2);
  WRITES (char, 9, getrandom (p, 9, 0) == 9);
  WRITES (char, 9, getentropy (p, 9) == 0);
  FILLS (char, 5, confstr (_CS_PATH, p, 5) > 5);
  WRITES (char, 20, strerror_r (12345, p, 99) == p);
  WRITES (char, 8, __xpg_strerror_r (0, p, 99) == 0);

  /* The sizes of these are the machine's.  */
  assert (gethostname (text, sizeof text) == 0);
  size_t size = strlen (text) + 1;
  FILLS (char, size, gethostname (p, size) == 0);
  assert (getdomainname (text, sizeof text) == 0);
  size = strlen (text) + 1;
  FILLS (char, size, getdomainname (p, size) == 0);
  if ((size = getgroups (0, NULL)) != 0)
    FILLS (gid_t, size, getgroups (size, p) > 0);
  int terminal = posix_openpt (O_RDWR | O_NOCTTY);
  if (ptsname_r (terminal, text, sizeof text) == 0)
    {
      size = strlen (text) + 1;
      FILLS (char, size, ptsname_r (terminal, p, size) == 0);
      WRITES (struct termios, 1, tcgetattr (terminal, p) == 0);
    }
  if (ttyname_r (terminal, text, sizeof text) == 0)
    WRITES (char, strlen (text) + 1, !ttyname_r (terminal, keep (p), 99));

  /* These only convert numbers, and look nothing up.  */
  struct sockaddr_in address = { .sin_family = AF_INET };
  struct addrinfo *list, hints = {
    .ai_flags = AI_NUMERICHOST, .ai_family = AF_INET, .ai_socktype = SOCK_STREAM
  };
  WRITES (char, 8, inet_ntop (AF_INET, &address.sin_addr, p, 99) == p);
  READS_OBJECT (struct in6_addr, inet_ntop (AF_INET6, p, text, 99));
  WRITES (struct in6_addr, 1, inet_pton (AF_INET6, "::1", p) == 1);
  WRITES (struct in_addr, 1, inet_aton ("127.0.0.1", p));
#if __GLIBC_PREREQ (2, 42)
  FILLS (char, 8, inet_ntop (AF_INET, &address.sin_addr, p, 8) == p);
  FILLS (struct in_addr, 1, inet_pton (AF_INET, "127.0.0.1", p) == 1);
#endif
  READS ("::1", inet_pton (AF_INET6, p, text) == 1);
  READS ("0.0.0.0", inet_addr (p) == 0);
  READS ("127.0.0.1", getaddrinfo (p, NULL, &hints, &list) == 0);
  WRITES (char, 8, !getnameinfo ((void *) &address, sizeof address, p, 99,
				 NULL, 0, NI_NUMERICHOST));
  WRITES (char, 2, !getnameinfo ((void *) &address, sizeof address, NULL, 0,
				 p, 99, NI_NUMERICSERV));

  regex_t regex;
  assert (regcomp (&regex, "(b)", REG_EXTENDED) == 0);
  READS ("a*", regcomp (&regex, p, 0) == 0);
  READS ("abc", regexec (&regex, p, 0, NULL, 0) == 0);
  WRITES (regmatch_t, 3, regexec (&regex, "abc", 3, p, 0) == 0);
  WRITES (regex_t, 1, (regfree (p), true));
  WRITES (char, 4, regerror (REG_NOMATCH, &regex, p, 4) > 4);
}
