/* Print without stdio and without allocating.

   The log is opened for each write.  So no descriptor is left for the
   program to close or inherit, and each process writes to its own file.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>
#include "base/kernel.h"
#include "base/pages.h"
#include "base/text.h"
#include "process/files.h"
#include "process/hooks.h"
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
#define ESCAPE_SIZE (sizeof *escapes - 1)
#define LONGEST_NAME 64
#define LINE_HEAD (ESCAPE_SIZE + sizeof "==" + LONGEST_NAME)
#define LINE_TAIL (sizeof reset + 1)

void (*zzan_print_listener) (const char *text, size_t length);

/* The descriptor that the program has chosen, plus one; or 0.  */
static int chosen_stream;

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

/* Return the descriptor to print on, or -1 for a log.  */

static int
standard_stream (void)
{
  if (chosen_stream)
    return chosen_stream - 1;
  const char *path = zzan_options.log_path;
  if (!path || !*path || zzan_same_text_p (path, "stderr"))
    return STDERR_FILENO;
  return zzan_same_text_p (path, "stdout") ? STDOUT_FILENO : -1;
}

void
zzan_print_to_stream (int stream)
{
  chosen_stream = stream + 1;
}

void
zzan_print_to_log (const char *path)
{
  static char *copy;
  if (path && !zzan_map_once (&copy, PATH_MAX))
    return;
  if (path)
    zzan_snprintf (copy, PATH_MAX, "%s", path);
  zzan_options.log_path = path ? copy : NULL;
  chosen_stream = 0;
}

bool
zzan_log_name (char *path, size_t size)
{
  if (standard_stream () >= 0)
    return false;
  bool named = zzan_options.log_exe_name;
  zzan_snprintf (path, size, "%s%s%s.%ld%s", zzan_options.log_path,
		 named ? "." : "", named ? zzan_program_name () : "",
		 zzan_syscall (SYS_getpid), zzan_options.log_suffix ? : "");
  return true;
}

bool
zzan_print_to_stderr_p (void)
{
  return standard_stream () == STDERR_FILENO;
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

/* Return a descriptor for the log at PATH, or a negated error.  */

static long
open_log (const char *path)
{
  return zzan_syscall (SYS_openat, AT_FDCWD, path,
		       O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0660);
}

/* Append the LENGTH bytes of TEXT to this process's log.  If it cannot be
   opened, say so once, and use standard error.  */

__attribute__ ((noinline))
static void
write_log (const char *text, size_t length)
{
  static bool warned;
  char path[PATH_MAX + 1];
  zzan_log_name (path, sizeof path);
  long file = open_log (path);
  if (file == -ENOENT)
    {
      zzan_make_parents (path);
      file = open_log (path);
    }
  if (file >= 0)
    {
      write_fully (file, text, length);
      zzan_syscall (SYS_close, file);
      return;
    }

  if (!warned)
    {
      warned = true;
      char warning[SHORT_TEXT + 128];
      size_t size = zzan_snprintf (warning, sizeof warning,
				   "==%ld==WARNING: cannot open the log "
				   "'%.*s': %s\n", zzan_syscall (SYS_getpid),
				   SHORT_TEXT, path, zzan_file_error (-file));
      write_fully (STDERR_FILENO, warning, size);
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

/* Put the program's name before the text at *START, and move that back.  */

static void
name_program (char **start)
{
  const char *name = zzan_program_name ();
  for (size_t i = min_size (zzan_text_length (name), LONGEST_NAME); i--;)
    *--*start = name[i];
  *--*start = '=';
  *--*start = '=';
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
      for (size_t i = ESCAPE_SIZE; i--;)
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
  if (zzan_options.log_exe_name && zzan_after (format, "==%"))
    name_program (&start);
  if (style)
    make_line (&start, &end,
	       *style != ZZAN_PLAIN && color_p (stream) ? *style : ZZAN_PLAIN);
  if (stream < 0)
    write_log (start, end - start);
  else
    write_fully (stream, start, end - start);

  *end = '\0';
  __sanitizer_on_print (start);
  void (*listener) (const char *, size_t)
    = __atomic_load_n (&zzan_print_listener, __ATOMIC_RELAXED);
  if (listener)
    listener (start, end - start);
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
