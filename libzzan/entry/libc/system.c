/* Wrap the functions that ask about the process, its user and the system,
   or that run programs.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include <grp.h>
#include <pthread.h>
#include <pwd.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/sysinfo.h>
#include <sys/utsname.h>
#include <termios.h>
#include <unistd.h>

#include "entry/libc/measure.h"

/* Define NAME, which reads all of `string'.  */
#define STRING_CALL(type, name, parameters, arguments, ...)		\
  WRAP_BEFORE (type, name, parameters, arguments,			\
	       zzan_check_string (string); __VA_ARGS__)

COMMON STRING_CALL (char *, getenv, (const char *string), (string))
STRING_CALL (char *, secure_getenv, (const char *string), (string))
STRING_CALL (int, setenv, (const char *string, const char *value, int replace),
	     (string, value, replace), zzan_check_string (value))
STRING_CALL (int, unsetenv, (const char *string), (string))
STRING_CALL (int, putenv, (char *string), (string))
COMMON
STRING_CALL (char *, setlocale, (int category, const char *string),
	     (category, string))
COMMON STRING_CALL (char *, textdomain, (const char *string), (string))
STRING_CALL (int, system, (const char *string), (string))
STRING_CALL (struct passwd *, getpwnam, (const char *string), (string))
STRING_CALL (struct group *, getgrnam, (const char *string), (string))

/* Define NAME, which gives `path' and `words' to the kernel.  */
#define EXECUTOR(name, parameters, arguments, ...)			\
  WRAP_BEFORE (int, name, parameters, arguments,			\
	       zzan_check_string_gently (path);				\
	       zzan_check_strings (words); __VA_ARGS__)

EXECUTOR (execv, (const char *path, char *const *words), (path, words))
EXECUTOR (execvp, (const char *path, char *const *words), (path, words))
EXECUTOR (execve,
	  (const char *path, char *const *words, char *const *variables),
	  (path, words, variables), zzan_check_strings (variables))

/* Define NAME, which fills the object at `out', if any, when it succeeds.  */
#define OBJECT_CALL(name, parameters, arguments)			\
  WRAP_FILL (int, name, parameters, arguments, out, out ? sizeof *out : 0, \
	     on_success (result, UNLIMITED))

OBJECT_CALL (uname, (struct utsname *out), (out))
OBJECT_CALL (sysinfo, (struct sysinfo *out), (out))
OBJECT_CALL (getrusage, (int who, struct rusage *out), (who, out))
OBJECT_CALL (getrlimit, (int resource, struct rlimit *out), (resource, out))
INTERPOSE_ALIAS (getrlimit64, getrlimit)
OBJECT_CALL (sched_getparam, (pid_t pid, struct sched_param *out), (pid, out))
OBJECT_CALL (tcgetattr, (int fd, struct termios *out), (fd, out))

WRAP_BEFORE (int, sigemptyset, (sigset_t *out), (out), CHECK_OUT (out))
WRAP_BEFORE (int, sigfillset, (sigset_t *out), (out), CHECK_OUT (out))
OBJECT_CALL (sigpending, (sigset_t *out), (out))

WRAP_BEFORE (int, pthread_getschedparam,
	     (pthread_t thread, int *policy, struct sched_param *out),
	     (thread, policy, out), CHECK_OUT (policy), CHECK_OUT (out))
STRING_CALL (int, pthread_setname_np, (pthread_t thread, const char *string),
	     (thread, string))
WRAP_FILL (int, pthread_getname_np, (pthread_t thread, char *out, size_t size),
	   (thread, out, size), out, size, string_written (result ? NULL : out))

/* Define NAME, which stores at `status' and at USAGE if it returns a
   child.  */
#define WAITER(name, parameters, arguments, usage)			\
  WRAP_CHECK_AND_FILL (pid_t, name, parameters, arguments,		\
		       size_t size = usage ? sizeof (struct rusage) : 0; \
		       struct zzan_write_limit usage_limit		\
			 = zzan_find_write_limit (usage, size),		\
		       status, status ? sizeof *status : 0,		\
		       result > 0 ? UNLIMITED : 0,			\
		       zzan_check_write_limit (&usage_limit,		\
					       result > 0 ? size : 0))

WAITER (wait, (int *status), (status), NULL)
WAITER (waitpid, (pid_t pid, int *status, int flags), (pid, status, flags),
	NULL)
WAITER (wait3, (int *status, int flags, struct rusage *usage),
	(status, flags, usage), usage)
WAITER (wait4, (pid_t pid, int *status, int flags, struct rusage *usage),
	(pid, status, flags, usage), usage)

/* Define NAME, which fills the `size' bytes at `out' and the structure of
   TYPE at `entry' with what it finds for KEY.  libc lays the strings out
   as it likes, so all of the buffer must be there.  */
#define DATABASE_CALL(name, key_type, type, ...)			\
  WRAP_BEFORE (int, name, (key_type key, type *entry, char *out,	\
			   size_t size, type **found),			\
	       (key, entry, out, size, found), CHECK_OUT (entry),	\
	       CHECK_OUT (found), zzan_check_gently (out, size, ZZAN_WRITE); \
	       __VA_ARGS__)

DATABASE_CALL (getpwnam_r, const char *, struct passwd, zzan_check_string (key))
DATABASE_CALL (getpwuid_r, uid_t, struct passwd)
DATABASE_CALL (getgrnam_r, const char *, struct group, zzan_check_string (key))
DATABASE_CALL (getgrgid_r, gid_t, struct group)

/* Return the size of the string that was written in the SIZE bytes at
   STRING, and may fill them with no terminator.  */

static size_t
bounded_size (const char *string, size_t size)
{
  size_t length = 0;
  while (length < size && string[length])
    length++;
  return with_stop (length, size);
}

/* Define NAME, which returns 0 if it has put a string in the `size' bytes
   at `out'.  */
#define NAME_GETTER(name, parameters, names)				\
  WRAP_FORTIFIED_FILL (int, name, parameters, names, , out, size,	\
		       result == 0 ? bounded_size (out, size) : 0)

NAME_GETTER (gethostname, (char *out, size_t size), (out, size))
NAME_GETTER (getdomainname, (char *out, size_t size), (out, size))
NAME_GETTER (getlogin_r, (char *out, size_t size), (out, size))
NAME_GETTER (ttyname_r, (int fd, char *out, size_t size), (fd, out, size))
NAME_GETTER (ptsname_r, (int fd, char *out, size_t size), (fd, out, size))
WRAP_FORTIFIED_FILL (size_t, confstr, (int name, char *out, size_t size),
		     (name, out, size), , out, out ? size : 0, result)
WRAP_FORTIFIED_FILL (int, getgroups, (int count, gid_t *out), (count, out), ,
		     out, count > 0 ? count * sizeof *out : 0,
		     transferred (result) * sizeof *out)

WRAP_FILL (char *, strerror_r, (int number, char *out, size_t size),
	   (number, out, size), out, size,
	   result == out ? bounded_size (out, size) : 0)
WRAP_FILL (int, __xpg_strerror_r, (int number, char *out, size_t size),
	   (number, out, size), out, size, bounded_size (out, size))
WRAP_FILL (int, getloadavg, (double *out, int count), (out, count), out,
	   count > 0 ? count * sizeof *out : 0,
	   result > 0 ? result * sizeof *out : 0)

WRAP_FILL (ssize_t, getrandom, (void *out, size_t size, unsigned flags),
	   (out, size, flags), out, size, transferred (result))
WRAP_FILL (int, getentropy, (void *out, size_t size), (out, size), out, size,
	   on_success (result, size))
