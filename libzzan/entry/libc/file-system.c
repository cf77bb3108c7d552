/* Wrap the rarer functions on files, directories and streams.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>

#include "entry/libc/rare.h"

/* A stream will use its buffer where we cannot see, so all of it must be
   there from the start.  */

FORWARD (setbuf, ANY, OUT (char[BUFSIZ]))
FORWARD (setbuffer, ANY, OUT_BUFFER (size_t))
WRAP_BEFORE (int, setvbuf, (FILE *stream, char *buffer, int mode, size_t size),
	     (stream, buffer, mode, size),
	     check_if_given (buffer,
			     mode == _IOFBF || mode == _IOLBF ? size : 0,
			     ZZAN_WRITE))

FORWARD (tempnam, STRING, STRING)
WRAP_FILL (char *, ctermid, (char *out), (out), out, out ? L_ctermid : 0,
	   string_written (result))

/* The stream holds the entries, and may have been closed.  */
FORWARD (readdir, IN (char))
FORWARD (readdir64, IN (char))

/* An entry is only as long as its name needs.  */
#define DIRECTORY_READER(name)						\
  WRAP_CHECK_AND_FILL (int, name,					\
		       (DIR *stream, struct dirent *out,		\
			struct dirent **found),				\
		       (stream, out, found), CHECK_OUT (found), out,	\
		       sizeof *out, result || !*found ? 0 : out->d_reclen)

DIRECTORY_READER (readdir_r)
DIRECTORY_READER (readdir64_r)

/* What `stat' and its kin call in code built before glibc 2.33.  */
#define OLD_STATUS_CALLS(suffix)					\
  FORWARD (__xstat##suffix, ANY, STRING, OUT (struct stat))		\
  FORWARD (__lxstat##suffix, ANY, STRING, OUT (struct stat))		\
  FORWARD (__fxstat##suffix, ANY, ANY, OUT (struct stat))

OLD_STATUS_CALLS ()
OLD_STATUS_CALLS (64)

/* Check the fixed part of HANDLE, and return the size of the whole, or 0 if
   the kernel will refuse it.  */

static size_t
handle_size (const struct file_handle *handle)
{
  if (!zzan_check_readable (handle, sizeof *handle)
      || handle->handle_bytes > MAX_HANDLE_SZ)
    return 0;
  return sizeof *handle + handle->handle_bytes;
}

WRAP_CHECK_AND_FILL (int, name_to_handle_at,
		     (int fd, const char *path, struct file_handle *out,
		      int *mount, int flags),
		     (fd, path, out, mount, flags),
		     zzan_check_string_gently (path);
		     check_if_given (mount, sizeof *mount, ZZAN_WRITE),
		     out, handle_size (out),
		     result == 0 ? sizeof *out + out->handle_bytes : 0)
WRAP_BEFORE (int, open_by_handle_at,
	     (int fd, const struct file_handle *handle, int flags),
	     (fd, handle, flags),
	     check_if_given (handle, handle_size (handle), ZZAN_READ))
