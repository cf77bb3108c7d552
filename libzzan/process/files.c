/* Reach the files that options name, without stdio and without malloc.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "process/files.h"

#include <fcntl.h>
#include <string.h>
#include <sys/auxv.h>
#include "base/kernel.h"
#include "base/pages.h"
#include "base/text.h"
#include "process/print.h"

/* A pipe does not tell its size, and pages that are not touched are free.  */
#define TEXT_ROOM (ZZAN_LARGEST_TEXT + ZZAN_KERNEL_PAGE)

const char *
zzan_program_name (void)
{
  return zzan_base_name ((const char *) getauxval (AT_EXECFN) ? : "");
}

bool
zzan_expand_path (char *path, size_t size, const char *pattern, size_t length)
{
  size_t used = 0;
  for (size_t i = 0; i < length && used < size; i++)
    {
      char key = pattern[i] == '%' && i + 1 < length ? pattern[i + 1] : 0;
      if (key != 'b' && key != 'p')
	{
	  path[used++] = pattern[i];
	  continue;
	}
      i++;
      used += (key == 'b'
	       ? zzan_snprintf (path + used, size - used, "%s",
				zzan_program_name ())
	       : zzan_snprintf (path + used, size - used, "%ld",
				zzan_syscall (SYS_getpid)));
    }
  if (used < size)
    path[used] = '\0';
  return used < size;
}

/* Read all of FILE into TEXT, and return 0 or an error.  */

static int
read_fully (int file, char *text)
{
  size_t length = 0;
  while (length <= ZZAN_LARGEST_TEXT)
    {
      long got = zzan_syscall (SYS_read, file, text + length,
			       TEXT_ROOM - length);
      if (got == 0)
	return zzan_text_length (text) == length ? 0 : EILSEQ;
      if (got > 0)
	length += got;
      else if (got != -EINTR)
	return -got;
    }
  return EFBIG;
}

char *
zzan_read_text (const char *path, int *error)
{
  long file = zzan_syscall (SYS_openat, AT_FDCWD, path, O_RDONLY | O_CLOEXEC);
  if (file < 0)
    {
      *error = -file;
      return NULL;
    }
  char *text = zzan_map (TEXT_ROOM);
  *error = text ? read_fully (file, text) : ENOMEM;
  zzan_syscall (SYS_close, file);
  if (text && *error)
    zzan_free_text (text);
  return *error ? NULL : text;
}

void
zzan_make_parents (char *path)
{
  for (char *p = path; *p; p++)
    if (*p == '/')
      {
	*p = '\0';
	zzan_syscall (SYS_mkdirat, AT_FDCWD, path, 0777);
	*p = '/';
      }
}

const char *
zzan_file_error (int error)
{
  if (error == EILSEQ)
    return "it has null bytes; save it as UTF-8";
  if (error == EFBIG)
    return "it is larger than 16 MiB";
  /* Unlike `strerror', this neither translates nor allocates.  */
  return strerrordesc_np (error);
}

void
zzan_free_text (char *text)
{
  zzan_unmap ((uintptr_t) text, TEXT_ROOM);
}
