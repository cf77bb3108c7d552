/* Print without stdio and without allocating.

   The log is opened for each write.  So no descriptor is left for the
   program to close or inherit, and each process writes to its own file.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>
#include "base/kernel.h"
#include "base/text.h"
#include "process/options.h"
#include "process/print.h"

/* Most text fits in the first of these, and is cut off at the second.  */
#define SHORT_TEXT 512
#define LONGEST_TEXT (64 << 10)

static const char escapes[][8] = {
  [ZZAN_RED] = "\33[1;31m",
  [ZZAN_GREEN] = "\33[1;32m",
  [ZZAN_BLUE] = "\33[1;34m",
  [ZZAN_MAGENTA] = "\33[1;35m"
};
static const char reset[] = "\33[0m";

/* The room that a line needs before and after its text.  */
#define LINE_HEAD (sizeof *escapes - 1)
#define LINE_TAIL sizeof reset

size_t
zzan_snprintf (char *text, size_t size, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  int length = zzan_vsnprintf (text, size, format, arguments);
  va_end (arguments);
  return length;
}

/* Write all the LENGTH bytes of TEXT to FILE, unless that fails.  */

static void
write_fully (int file, const char *text, size_t length)
{
  while (length)
    {
      long done = zzan_syscall (SYS_write, file, text, length);
      if (done > 0)
	text += done, length -= done;
      else if (done == -EAGAIN)
	{
	  struct pollfd wanted = { .fd = file, .events = POLLOUT };
	  zzan_syscall (SYS_ppoll, &wanted, 1);
	}
      else if (done != -EINTR)
	break;
    }
}

/* Return the standard stream that the options name, or -1 for a log.  */

static int
standard_stream (void)
{
  const char *path = zzan_options.log_path;
  if (!path || !*path || zzan_same_text_p (path, "stderr"))
    return STDERR_FILENO;
  return zzan_same_text_p (path, "stdout") ? STDOUT_FILENO : -1;
}

bool
zzan_print_discarded_p (void)
{
  /* Linux gives the null device these numbers everywhere.  */
  const dev_t null_device = 1 << 8 | 3;
  struct stat status = { 0 };
  zzan_syscall (SYS_fstat, standard_stream (), &status);
  return S_ISCHR (status.st_mode) && status.st_rdev == null_device;
}

/* Append the LENGTH bytes of TEXT to this process's log.  If it cannot be
   opened, say so once, and use standard error.  */

__attribute__ ((noinline))
static void
write_log (const char *text, size_t length)
{
  static bool warned;
  char path[PATH_MAX + 1];
  long pid = zzan_syscall (SYS_getpid);
  zzan_snprintf (path, sizeof path, "%s.%ld", zzan_options.log_path, pid);
  long file = zzan_syscall (SYS_openat, AT_FDCWD, path,
			    O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0660);
  if (file >= 0)
    {
      write_fully (file, text, length);
      zzan_syscall (SYS_close, file);
      return;
    }

  if (!warned)
    {
      warned = true;
      /* Unlike `strerror', this neither translates nor allocates.  */
      const char *cause = strerrordesc_np (-file);
      size_t size = zzan_snprintf (path, sizeof path,
				   "==%ld==WARNING: cannot open the log "
				   "'%.2048s.%ld': %s\n",
				   pid, zzan_options.log_path, pid, cause);
      write_fully (STDERR_FILENO, path, size);
    }
  write_fully (STDERR_FILENO, text, length);
}

/* Return true if what goes to STREAM, or to the log, may have colour.  */

static bool
color_p (int stream)
{
  if (zzan_options.color != ZZAN_COLOR_AUTO)
    return zzan_options.color == ZZAN_COLOR_ALWAYS;

  struct termios settings;
  if (zzan_syscall (SYS_ioctl, stream, TCGETS, &settings) != 0)
    return false;
  const char *refusal = getenv ("NO_COLOR");
  const char *terminal = getenv ("TERM");
  return (!(refusal && *refusal)
	  && !(terminal && zzan_same_text_p (terminal, "dumb")));
}

/* Make one line in STYLE of the text from *START to *END, and widen these
   to match.  */

static void
make_line (char **start, char **end, enum zzan_style style)
{
  for (char *c = *start; c < *end; c++)
    if ((unsigned char) *c < ' ' || *c == '\177')
      *c = '?';
  if (style != ZZAN_PLAIN)
    {
      for (size_t i = LINE_HEAD; i--;)
	*--*start = escapes[style][i];
      for (const char *c = reset; *c; c++)
	*(*end)++ = *c;
    }
  *(*end)++ = '\n';
}

/* Print FORMAT with ARGUMENTS, as a line in *STYLE unless that is null.
   It takes one write, so that processes that share a stream do not mix
   their lines.  */

static void
print (const enum zzan_style *style, const char *format, va_list arguments)
{
  int saved_errno = errno;
  char buffer[LINE_HEAD + SHORT_TEXT + LINE_TAIL];
  char *start = buffer + LINE_HEAD;
  va_list again;
  va_copy (again, arguments);
  int needed = zzan_vsnprintf (start, SHORT_TEXT + 1, format, arguments);
  size_t length = needed < 0 ? 0 : min_size (needed, LONGEST_TEXT);
  if (length > SHORT_TEXT)
    {
      start = __builtin_alloca (LINE_HEAD + length + LINE_TAIL);
      start += LINE_HEAD;
      zzan_vsnprintf (start, length + 1, format, again);
    }
  va_end (again);

  char *end = start + length;
  int stream = standard_stream ();
  if (style)
    make_line (&start, &end,
	       *style != ZZAN_PLAIN && color_p (stream) ? *style : ZZAN_PLAIN);
  if (stream < 0)
    write_log (start, end - start);
  else
    write_fully (stream, start, end - start);
  errno = saved_errno;
}

void
zzan_print (const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  print (NULL, format, arguments);
  va_end (arguments);
}

void
zzan_print_line (enum zzan_style style, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  print (&style, format, arguments);
  va_end (arguments);
}
