/* The runtime's private copies of libbacktrace and of libsupc++'s demangler.

   Makefrag.am links this file's object with those libraries and makes all
   but the zzan_ names local.  So a program depends on no more shared
   libraries, and may have its own copies of these.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "rezzan-config.h"
#include <fcntl.h>
#include <link.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#ifdef HAVE_LIBBACKTRACE
# include <backtrace.h>
#endif
#include "base/kernel.h"
#include "base/real.h"
#include "process/print.h"
#include "report/bundled.h"

/* The libraries get these in place of the checking wrappers.  */

int
snprintf (char *text, size_t size, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  int length = zzan_vsnprintf (text, size, format, arguments);
  va_end (arguments);
  return length;
}

#define FORWARD(type, name, parameters, arguments)			\
  type name parameters							\
  {									\
    return REAL_AS (type (*) parameters, #name) arguments;		\
  }

FORWARD (void *, memcpy, (void *a, const void *b, size_t n), (a, b, n))
FORWARD (void *, memset, (void *a, int c, size_t n), (a, c, n))
FORWARD (int, memcmp, (const void *a, const void *b, size_t n), (a, b, n))
FORWARD (char *, strrchr, (const char *a, int c), (a, c))
FORWARD (int, strcmp, (const char *a, const char *b), (a, b))
FORWARD (int, strncmp, (const char *a, const char *b, size_t n), (a, b, n))
FORWARD (size_t, strlen, (const char *a), (a))
FORWARD (size_t, strnlen, (const char *a, size_t n), (a, n))

/* No installed header declares this.  */

extern int __gcclibcxx_demangle_callback (const char *,
					  void (*) (const char *, size_t,
						    void *),
					  void *);

/* The demangler refuses longer names.  */
#define MAX_MANGLED 1024

/* What is left of a buffer.  */

struct room
{
  char *next, *end;
};

/* Append what fits of the LENGTH bytes of TEXT to the room DATA.  */

static void
append (const char *text, size_t length, void *data)
{
  struct room *room = data;
  while (length-- && room->next < room->end)
    *room->next++ = *text++;
}

/* Return true if NAME is mangled.  The demangler itself would take a
   variable `i' for the type.  */

static bool
mangled_p (const char *name)
{
  return name[0] == '_' && name[1] == 'Z';
}

const char *
zzan_demangle (const char *name, char *buffer, size_t size)
{
  if (!mangled_p (name))
    return name;

  /* Leave out the suffix of a clone, such as `.isra.0'.  */
  char stem[MAX_MANGLED + 1];
  size_t length = 0;
  for (; name[length] && name[length] != '.'; length++)
    if (length == MAX_MANGLED)
      return name;
  memcpy (stem, name, length);
  stem[length] = '\0';

  struct room room = { buffer, buffer + size - sizeof "..." };
  if (__gcclibcxx_demangle_callback (stem, append, &room) != 0)
    return name;

  if (room.next == room.end)
    {
      room.end += 3;
      append ("...", 3, &room);
    }
  *room.next = '\0';
  return buffer;
}

#ifdef HAVE_LIBBACKTRACE

/* libbacktrace would list the modules with this, which takes the dynamic
   linker's lock.  The thread that holds that lock may be waiting for its own
   turn to report.  So each state of libbacktrace is shown just its own file,
   as if that were an executable loaded at address 0.  */

int
dl_iterate_phdr (int (*visit) (struct dl_phdr_info *, size_t, void *),
		 void *data)
{
  struct dl_phdr_info info = { .dlpi_name = "" };
  return visit (&info, sizeof info, data);
}

/* The files that have been read.  The oldest gives way to a new one.  */

static struct file
{
  dev_t device;
  ino_t inode;
  struct timespec modified;
  struct backtrace_state *state;
} files[64];
static size_t files_read;

/* A call of zzan_symbolize.  Each answer is held back until the next, as
   the last needs more work.  */

struct query
{
  void (*visit) (const struct zzan_source *, void *);
  void *data;
  bool answered;
  struct zzan_source answer;
};

/* Missing debugging information is no error to us.  */

static void
ignore_error (void *data, const char *message, int number)
{
  (void) data, (void) message, (void) number;
}

/* Improve the answer to the query DATA with the symbol NAME.  Debugging
   information gives a C++ function of internal linkage only its bare
   name.  */

static void
take_symbol (void *data, uintptr_t pc, const char *name, uintptr_t start,
	     uintptr_t size)
{
  struct zzan_source *answer = &((struct query *) data)->answer;
  const char **function = &answer->function;
  (void) pc, (void) size;
  answer->start = start;
  if (!*function || (name && mangled_p (name) && !mangled_p (*function)))
    *function = name;
}

/* Answer the query DATA with LINE of FILE in FUNCTION.  */

static int
take_line (void *data, uintptr_t pc, const char *file, int line,
	   const char *function)
{
  struct query *query = data;
  (void) pc;
  if (query->answered)
    query->visit (&query->answer, query->data);
  query->answer = (struct zzan_source) { function, file, line, 0 };
  query->answered = true;
  return 0;
}

/* Return the state for the file at PATH, or null.  */

static struct backtrace_state *
state_for (const char *path)
{
  /* Given a file that is not there, libbacktrace reads the executable.  */
  struct stat status = { 0 };
  if (zzan_syscall (SYS_newfstatat, AT_FDCWD, path, &status) != 0)
    return NULL;

  for (size_t i = 0; i < min_size (files_read, ARRAY_SIZE (files)); i++)
    if (files[i].device == status.st_dev && files[i].inode == status.st_ino
	&& files[i].modified.tv_sec == status.st_mtim.tv_sec
	&& files[i].modified.tv_nsec == status.st_mtim.tv_nsec)
      return files[i].state;

  struct file *file = &files[files_read++ % ARRAY_SIZE (files)];
  *file = (struct file) {
    status.st_dev, status.st_ino, status.st_mtim,
    backtrace_create_state (path, false, ignore_error, NULL)
  };
  return file->state;
}

void
zzan_symbolize (const char *path, uintptr_t offset,
		void (*visit) (const struct zzan_source *, void *), void *data)
{
  struct backtrace_state *state = state_for (path);
  struct query query = { .visit = visit, .data = data };
  if (state)
    {
      backtrace_pcinfo (state, offset, take_line, ignore_error, &query);
      backtrace_syminfo (state, offset, take_symbol, ignore_error, &query);
    }
  visit (&query.answer, data);
}

void
zzan_symbolize_reset (void)
{
  files_read = 0;
}

#else /* !HAVE_LIBBACKTRACE */

void
zzan_symbolize (const char *path UNUSED, uintptr_t offset UNUSED,
		void (*visit) (const struct zzan_source *, void *), void *data)
{
  visit (&(struct zzan_source) { 0 }, data);
}

void
zzan_symbolize_reset (void)
{
}

#endif /* !HAVE_LIBBACKTRACE */
