/* Give each of libc's functions a buffer that just fits, which must pass,
   and one that is a byte short, which must be reported at that byte.

   The argument says where the buffers are: heap, stack or global.  With
   `fortify' they fit, but the compiler is told that they do not, and glibc
   must abort as it does without us.  Each trial is a process of its own.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#define _GNU_SOURCE
#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#include <wchar.h>

#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
#pragma GCC diagnostic ignored "-Wattribute-warning"

#define OPAQUE __attribute__ ((noipa, unused))

/* A buffer is the end of one of these, whichever leaves it aligned.  */
#define ROOM 4096
struct arrays
{
  char *at[8];
};
#define ARRAYS(class, name)						\
  class _Alignas (16) char name##0[ROOM], name##1[ROOM + 1],		\
    name##2[ROOM + 2], name##3[ROOM + 3], name##4[ROOM + 4],		\
    name##5[ROOM + 5], name##6[ROOM + 6], name##7[ROOM + 7];		\
  struct arrays name = { { name##0, name##1, name##2, name##3, name##4,	\
			   name##5, name##6, name##7 } }

static const char *place;
static struct arrays arrays;
static int log_fd, trials, failures;
static locale_t c_locale;

/* The buffer of the trial at hand, and the size that the compiler is to
   believe that it has.  */
static void *buffer;
static size_t believed;

OPAQUE static void *
make_buffer (size_t size)
{
  if (!arrays.at[0])
    return malloc (size);
  assert (size <= ROOM);
  return arrays.at[size % 8] + ROOM + size % 8 - size;
}

OPAQUE __attribute__ ((alloc_size (1))) static void *
get_buffer (size_t size)
{
  (void) size;
  return buffer;
}

/* What a trial does with its buffer.  */

enum use
{
  READ,
  WRITE,
  FORTIFIED_WRITE,
  UPDATE
};

/* Count a failure of the trial TEXT, for the reason WHY, if not GOOD.  */

static void
expect (bool good, const char *text, const char *why, const char *log)
{
  trials++;
  if (!good)
    {
      dprintf (STDOUT_FILENO, "%s: %s\n%.300s\n", text, why, log);
      failures++;
    }
}

/* Fork a trial with a buffer of SIZE bytes that begins with the FILLED at
   CONTENT.  Return true in the child.  In the parent, wait, and set *STATUS
   and LOG.  */

static bool
fork_trial (size_t size, const void *content, size_t filled, int *status,
	    char log[static 1024])
{
  buffer = make_buffer (size);
  memset (buffer, 0, size);
  memcpy (buffer, content, filled < size ? filled : size);
  assert (ftruncate (log_fd, 0) == 0 && lseek (log_fd, 0, SEEK_SET) == 0);
  pid_t child = fork ();
  if (child == 0)
    {
      dup2 (log_fd, STDERR_FILENO);
      dup2 (open ("/dev/null", O_WRONLY), STDOUT_FILENO);
      return true;
    }
  assert (waitpid (child, status, 0) == child);
  log[pread (log_fd, log, 1023, 0)] = '\0';
  return false;
}

/* Run the trials of TEXT, which makes a USE of SIZE bytes that begin with
   the FILLED at CONTENT.  Return true in each child.  */

OPAQUE static bool
fork_trials (const char *text, enum use use, size_t size, const void *content,
	     size_t filled)
{
  char log[1024], wanted[100];
  int status;
  if (strcmp (place, "fortify") == 0)
    {
      believed = size - 1;
      if (use != FORTIFIED_WRITE)
	return false;
      if (fork_trial (size, content, filled, &status, log))
	return true;
      expect (WIFSIGNALED (status) && strstr (log, "buffer overflow detected")
	      && !strstr (log, "ReZZan"), text, "glibc did not abort", log);
      return false;
    }

  believed = size;
  if (fork_trial (size, content, filled, &status, log))
    return true;
  expect (status == 0, text, "an exact fit failed", log);

  believed = size - 1;
  if (fork_trial (size - 1, content, filled, &status, log))
    return true;
  sprintf (wanted, "%s-buffer-overflow on address 0x%012jx ", place,
	   (uintmax_t) (uintptr_t) buffer + size - 1);
  const char *direction = (use == READ ? "\nREAD" : use == UPDATE ? " of size"
			   : "\nWRITE");
  expect (status != 0 && strstr (log, wanted) && strstr (log, direction), text,
	  "the excess was not reported", log);
  return false;
}

/* Level 3 takes the buffer's true size; level 2 needs a constant, and is
   told of the exact fit both times.  */
#if _FORTIFY_SOURCE > 2
# define BELIEVED(size) believed
#else
# define BELIEVED(size) (size)
#endif

/* The trailing expression must be true, and use all SIZE bytes at P, a
   pointer to TYPE.  They begin with the array CONTENT, and then zeros.  */
#define TRIAL(use, type, size, content, ...)				\
  do									\
    if (fork_trials (#__VA_ARGS__, use, size, content, sizeof content))	\
      {									\
	type *p = get_buffer (BELIEVED (size));				\
	bool good = (__VA_ARGS__);					\
	keep (p);							\
	_exit (!good);							\
      }									\
  while (0)

#define READS(string, ...)						\
  TRIAL (READ, __typeof__ (*string), sizeof string, string, __VA_ARGS__)
/* Of a STRING with no terminator.  */
#define READS_RAW(string, ...)						\
  TRIAL (READ, __typeof__ (*string), sizeof string - sizeof *string, string, \
	 __VA_ARGS__)
#define READS_OBJECT(type, ...)						\
  TRIAL (READ, type, sizeof (type), "", __VA_ARGS__)
#define WRITES(type, count, ...)					\
  TRIAL (WRITE, type, (count) * sizeof (type), "", __VA_ARGS__)
/* By a function that _FORTIFY_SOURCE guards.  */
#define FILLS(type, count, ...)						\
  TRIAL (FORTIFIED_WRITE, type, (count) * sizeof (type), "", __VA_ARGS__)
#define UPDATES(type, count, ...)					\
  TRIAL (UPDATE, type, (count) * sizeof (type), "", __VA_ARGS__)

/* Return POINTER, which the compiler must then assume to be used.  */

OPAQUE static void *
keep (const void *pointer)
{
  return (void *) pointer;
}

/* Return a file, a socket or a stream from which TEXT can be read.  */

OPAQUE static int
file_with (const char *text)
{
  int fd = memfd_create ("input", 0);
  assert (pwrite (fd, text, strlen (text), 0) >= 0);
  return fd;
}

OPAQUE static int
socket_with (const char *text)
{
  int ends[2];
  assert (socketpair (AF_UNIX, SOCK_DGRAM, 0, ends) == 0);
  assert (send (ends[1], text, strlen (text), 0) >= 0);
  return ends[0];
}

OPAQUE static FILE *
stream_with (const char *text)
{
  return fdopen (file_with (text), "r");
}

/* Put TEXT on standard input.  */

OPAQUE static void
input (const char *text)
{
  dup2 (file_with (text), STDIN_FILENO);
}

/* Make the trials.  The file that includes this one defines it.  */
static void try_all (void);

int
main (int argc, char **argv)
{
  ARRAYS (, locals);
  ARRAYS (static, globals);
  assert (argc == 2);
  place = argv[1];
  if (strcmp (place, "stack") == 0)
    arrays = locals;
  else if (strcmp (place, "global") == 0)
    arrays = globals;
  log_fd = memfd_create ("log", 0);
  assert (setlocale (LC_ALL, "C.UTF-8"));
  c_locale = newlocale (LC_ALL_MASK, "C", NULL);

  try_all ();
  /* Nothing was printed yet, so each child could orient standard output.  */
  printf ("%d trials, %d failures\n", trials, failures);
  return failures != 0 || trials == 0;
}
