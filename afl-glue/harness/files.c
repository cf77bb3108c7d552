/* Feed a harness from files and folders.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#define _GNU_SOURCE 1

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "driver.h"

/* The largest input to replay; AFL++ makes none above 1 MiB.  */
#define INPUT_LIMIT ((size_t) 1 << 30)

/* Say that NAME cannot be used, for the reason in errno.  */

static void
complain (struct driver *driver, const char *name)
{
  fprintf (stderr, "%s: %s: %m\n", program_invocation_name, name);
  driver->status = EXIT_FAILURE;
}

/* There is no sanitizer with REZZAN_DISABLED=1.  */
void __sanitizer_print_stack_trace (void) __attribute__ ((weak));

/* The request whose timeout is running.  */
static const struct request *timed;

/* Handle the alarm that ends an input's time.  */

static void
time_out (int number __attribute__ ((unused)))
{
  /* The harness may hold the lock of a stream, or of the heap.  */
  char text[80];
  int length = snprintf (text, sizeof text,
			 "==%d== ERROR: libFuzzer: timeout after %u seconds\n",
			 getpid (), timed->timeout);
  if (write (STDERR_FILENO, text, length) > 0 && __sanitizer_print_stack_trace)
    __sanitizer_print_stack_trace ();
  _exit (timed->timeout_status);
}

/* Run the SIZE bytes at DATA as often and for as long as was asked.  */

static void
replay (struct driver *driver, const uint8_t *data, size_t size)
{
  const struct request *request = driver->request;
  for (long i = 0; i < request->runs; i++)
    {
      if (request->timeout)
	{
	  timed = request;
	  signal (SIGALRM, time_out);
	  alarm (request->timeout);
	}
      run_input (driver, data, size);
      if (request->timeout)
	alarm (0);
    }
}

/* Run the rest of the file FD, which is called NAME, as one input.  */

void
run_descriptor (struct driver *driver, int fd, const char *name)
{
  uint8_t *data = NULL;
  size_t size = 0, room = 0;
  ssize_t count;
  do
    {
      if (size == room)
	{
	  room = room ? 2 * room : BUFSIZ;
	  errno = EFBIG;
	  uint8_t *larger = room <= INPUT_LIMIT ? realloc (data, room) : NULL;
	  count = -1;
	  if (!larger)
	    break;
	  data = larger;
	}
      count = TEMP_FAILURE_RETRY (read (fd, data + size, room - size));
      size += count;
    }
  while (count > 0);

  if (count < 0)
    complain (driver, name);
  else
    replay (driver, data, size);
  free (data);
}

/* Return true if ENTRY is not hidden, as AFL++'s `.state' is.  */

static int
visible_p (const struct dirent *entry)
{
  return entry->d_name[0] != '.';
}

/* Return true if PATH, found in a folder, is a file, a link to one, or a
   folder.  A link to a folder could lead in a circle.  */

static bool
input_p (const char *path)
{
  struct stat status;
  return ((stat (path, &status) == 0 && S_ISREG (status.st_mode))
	  || (lstat (path, &status) == 0 && S_ISDIR (status.st_mode)));
}

/* Run the files in and below FOLDER, in order of name.  */

static void
run_folder (struct driver *driver, const char *folder)
{
  struct dirent **entries;
  int count = scandir (folder, &entries, visible_p, alphasort);
  if (count < 0)
    {
      complain (driver, folder);
      return;
    }
  for (int i = 0; i < count; i++)
    {
      char *path;
      if (asprintf (&path, "%s/%s", folder, entries[i]->d_name) < 0)
	complain (driver, folder);
      else
	{
	  if (input_p (path))
	    run_path (driver, path);
	  free (path);
	}
      free (entries[i]);
    }
  free (entries);
}

/* Run the file or folder at PATH.  */

void
run_path (struct driver *driver, const char *path)
{
  int fd = open (path, O_RDONLY | O_CLOEXEC);
  if (fd < 0)
    {
      complain (driver, path);
      return;
    }
  struct stat status;
  if (fstat (fd, &status) == 0 && S_ISDIR (status.st_mode))
    run_folder (driver, path);
  else
    {
      fprintf (driver->request->progress, "Running: %s\n", path);
      fflush (driver->request->progress);
      run_descriptor (driver, fd, path);
    }
  close (fd);
}
