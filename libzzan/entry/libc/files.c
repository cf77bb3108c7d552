/* Wrap the functions that take or return the names of files.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <sys/statvfs.h>

#include "entry/libc/measure.h"

/* Define NAME, a system call that reads `path'.  */
#define PATH_CALL(name, parameters, arguments)				\
  WRAP_AROUND (int, name, parameters, arguments, use_path (path),	\
	       zzan_check_path (path, result < 0))

/* Define NAME, which reads `path' and `other'.  */
#define TWO_PATH_CALL(name, parameters, arguments)			\
  WRAP_AROUND (int, name, parameters, arguments,			\
	       use_path (path); use_path (other),			\
	       zzan_check_path (path, result < 0),			\
	       zzan_check_path (other, result < 0))

/* Define the opener NAME and the form that _FORTIFY_SOURCE calls when there
   is no mode.  A mode that was not passed is a register's idle value.  */
#define OPENER(name, parameters, names)					\
  INTERPOSE (int, name, (UNPACK parameters, ...))			\
  {									\
    va_list arguments;							\
    va_start (arguments, flags);					\
    use_path (path);							\
    int result = NEXT (name) (UNPACK names, va_arg (arguments, mode_t)); \
    va_end (arguments);							\
    zzan_check_path (path, result < 0);					\
    return result;							\
  }									\
  PATH_CALL (__##name##_2, parameters, names)				\
  INTERPOSE_ALIAS (name##64, name)					\
  INTERPOSE_ALIAS (__##name##64_2, __##name##_2)

COMMON OPENER (open, (const char *path, int flags), (path, flags))
OPENER (openat, (int fd, const char *path, int flags), (fd, path, flags))
PATH_CALL (creat, (const char *path, mode_t mode), (path, mode))
INTERPOSE_ALIAS (creat64, creat)
PATH_CALL (access, (const char *path, int mode), (path, mode))
PATH_CALL (faccessat, (int fd, const char *path, int mode, int flags),
	   (fd, path, mode, flags))
PATH_CALL (chdir, (const char *path), (path))
PATH_CALL (chmod, (const char *path, mode_t mode), (path, mode))
PATH_CALL (chown, (const char *path, uid_t user, gid_t group),
	   (path, user, group))
PATH_CALL (mkdir, (const char *path, mode_t mode), (path, mode))
PATH_CALL (mkdirat, (int fd, const char *path, mode_t mode), (fd, path, mode))
PATH_CALL (rmdir, (const char *path), (path))
PATH_CALL (unlink, (const char *path), (path))
PATH_CALL (unlinkat, (int fd, const char *path, int flags), (fd, path, flags))
PATH_CALL (remove, (const char *path), (path))
PATH_CALL (truncate, (const char *path, off_t size), (path, size))
INTERPOSE_ALIAS (truncate64, truncate)
TWO_PATH_CALL (rename, (const char *path, const char *other), (path, other))
TWO_PATH_CALL (symlink, (const char *path, const char *other), (path, other))

/* Define NAME, which fills the structure at `out' from `path'.  */
#define STATUS_CALL(name, parameters, arguments)			\
  WRAP_CHECK_AND_FILL (int, name, parameters, arguments, use_path (path), \
		       out, sizeof *out, on_success (result, UNLIMITED), \
		       zzan_check_path (path, result < 0))		\
  INTERPOSE_ALIAS (name##64, name)

/* Define NAME and fNAME, which fill a structure of that name from a path
   and from a descriptor.  */
#define STATUS_CALLS(name)						\
  STATUS_CALL (name, (const char *path, struct name *out), (path, out))	\
  COMMON WRAP_FILL (int, f##name, (int fd, struct name *out), (fd, out), \
		    out, sizeof *out, on_success (result, UNLIMITED))	\
  INTERPOSE_ALIAS (f##name##64, f##name)

STATUS_CALLS (statfs)
STATUS_CALLS (statvfs)
COMMON STATUS_CALLS (stat)
STATUS_CALL (lstat, (const char *path, struct stat *out), (path, out))
STATUS_CALL (fstatat, (int fd, const char *path, struct stat *out, int flags),
	     (fd, path, out, flags))

/* Define NAME, which reads the link `path' into the `size' bytes at `out'.
   What it reads may take the place of the path.  */
#define LINK_READER(name, parameters, names)				\
  WRAP_FORTIFIED_FILL (ssize_t, name, parameters, names, use_path (path), \
		       out, size, transferred (result),			\
		       zzan_check_path (path == out ? NULL : path, result < 0))

LINK_READER (readlink, (const char *path, char *out, size_t size),
	     (path, out, size))
LINK_READER (readlinkat, (int fd, const char *path, char *out, size_t size),
	     (fd, path, out, size))

WRAP_FORTIFIED_FILL (char *, getcwd, (char *out, size_t size), (out, size), ,
		     out, out ? size : 0, string_written (result))
WRAP_FORTIFIED_FILL (char *, realpath, (const char *path, char *out),
		     (path, out), zzan_check_string (path), out,
		     out ? PATH_MAX : 0, string_written (result))
WRAP_FILL (char *, getwd, (char *out), (out), out, PATH_MAX,
	   string_written (result))
WRAP_FILL (char *, __getwd_chk, (char *out, size_t capacity), (out, capacity),
	   out, PATH_MAX, string_written (result))
WRAP_FILL (char *, tmpnam, (char *out), (out), out, out ? L_tmpnam : 0,
	   string_written (result))
WRAP_FILL (char *, tmpnam_r, (char *out), (out), out, out ? L_tmpnam : 0,
	   string_written (result))

/* Define NAME, in which libc itself reads all of `path'.  */
#define NAME_CALL(type, name, parameters, arguments)			\
  WRAP_BEFORE (type, name, parameters, arguments, zzan_check_string (path))

NAME_CALL (char *, canonicalize_file_name, (const char *path), (path))
NAME_CALL (char *, dirname, (char *path), (path))
NAME_CALL (char *, basename, (const char *path), (path))
NAME_CALL (char *, __xpg_basename, (char *path), (path))
NAME_CALL (char *, mkdtemp, (char *path), (path))
NAME_CALL (int, mkstemp, (char *path), (path))
NAME_CALL (int, mkstemps, (char *path, int suffix), (path, suffix))
NAME_CALL (int, mkostemp, (char *path, int flags), (path, flags))
INTERPOSE_ALIAS (mkstemp64, mkstemp)
INTERPOSE_ALIAS (mkstemps64, mkstemps)
INTERPOSE_ALIAS (mkostemp64, mkostemp)
NAME_CALL (DIR *, opendir, (const char *path), (path))
WRAP_BEFORE (int, scandir, (const char *path, struct dirent ***list,
			    void *filter, void *compare),
	     (path, list, filter, compare), zzan_check_string (path),
	     CHECK_OUT (list))
INTERPOSE_ALIAS (scandir64, scandir)
WRAP_BEFORE (int, fnmatch, (const char *pattern, const char *path, int flags),
	     (pattern, path, flags), zzan_check_string (pattern),
	     zzan_check_string (path))

/* Extended attributes.  With a size of 0 these only measure.  */
#define ATTRIBUTE_CALLS(get, list, type, check)				\
  WRAP_FILL (ssize_t, get,						\
	     (type path, const char *name, void *out, size_t size),	\
	     (path, name, out, size), out, size, transferred (result),	\
	     check, zzan_check_path (name, result < 0))			\
  WRAP_FILL (ssize_t, list, (type path, char *out, size_t size),	\
	     (path, out, size), out, size, transferred (result), check)

ATTRIBUTE_CALLS (getxattr, listxattr, const char *,
		 zzan_check_path (path, result < 0))
ATTRIBUTE_CALLS (lgetxattr, llistxattr, const char *,
		 zzan_check_path (path, result < 0))
ATTRIBUTE_CALLS (fgetxattr, flistxattr, int, (void) 0)
