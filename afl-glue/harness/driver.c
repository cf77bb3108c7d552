/* Feed a libFuzzer harness from AFL++, or from files.

   The fuzzer's input lies in shared memory that it rewrites, where no
   token would last.  So each input is copied to a heap block of its
   exact size, which also catches a harness that keeps the pointer.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#define _GNU_SOURCE 1

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "afl-abi.h"
#include "aflpp.h"
#include "driver.h"

/* How many inputs one process runs, unless the user says otherwise.  */
#define DEFAULT_LOOP_COUNT 100000

/* The largest input to replay; AFL++ makes none above 1 MiB.  */
#define INPUT_LIMIT ((size_t) 1 << 30)

/* AFL++'s tools look for these in the program's file.  */
static const char *const volatile signatures[]
  = { "##SIG_AFL_PERSISTENT##", "##SIG_AFL_DEFER_FORKSRV##" };

int __afl_sharedmem_fuzzing = 1;
const char REZZAN_AFL_NAME (copies_input) = 1;

struct driver
{
  harness_fn *harness;
  bool warm_up;			/* Run the next input twice.  */
  int status;			/* The program's exit status.  */
};

/* Say that NAME cannot be used, for the reason in errno.  */

static void
complain (struct driver *driver, const char *name)
{
  fprintf (stderr, "%s: %s: %m\n", program_invocation_name, name);
  driver->status = EXIT_FAILURE;
}

/* Call the harness on a copy of the SIZE bytes at DATA.  */

static int
call_harness (const struct driver *driver, const uint8_t *data, size_t size)
{
  uint8_t *copy = malloc (size);
  if (!copy)
    {
      perror ("cannot copy the harness's input");
      abort ();
    }
  memcpy (copy, data, size);
  int verdict = driver->harness (copy, size);
  free (copy);
  return verdict;
}

/* Forget the edges of this run.  AFL++'s own way also clears the comparison
   log, which takes longer than a run may.  */

static void
discard_coverage (void)
{
  memset (__afl_area_ptr, 0, __afl_map_size);
  __afl_area_ptr[0] = 1;
}

/* Run the SIZE bytes at DATA as one input.  */

static void
run_input (struct driver *driver, const uint8_t *data, size_t size)
{
  /* What a library sets up on first use would look like unstable edges.
     An invented input could crash, and would then be blamed on this.  */
  if (driver->warm_up)
    {
      driver->warm_up = false;
      call_harness (driver, data, size);
      discard_coverage ();
    }
  if (call_harness (driver, data, size) == -1)
    discard_coverage ();
}

/* Run the rest of the file FD, which is called NAME, as one input.  */

static void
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
    run_input (driver, data, size);
  free (data);
}

static void run_path (struct driver *, const char *);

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

static void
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
      fprintf (stderr, "Running: %s\n", path);
      run_descriptor (driver, fd, path);
    }
  close (fd);
}

/* Return true if ARGUMENT names an input.  Those with a dash are
   libFuzzer's options or the harness's own.  */

static bool
path_p (const char *argument)
{
  return argument[0] != '-';
}

/* Return how many inputs this process may run for the fuzzer.  */

static unsigned
loop_count (void)
{
  const char *text = getenv ("AFL_FUZZER_LOOPCOUNT");
  if (!text || !*text)
    return DEFAULT_LOOP_COUNT;

  char *end;
  long count = strtol (text, &end, 10);
  if (end[strspn (end, " \t\r\n")] || count < 1 || count > UINT_MAX)
    {
      fprintf (stderr, "%s: AFL_FUZZER_LOOPCOUNT is `%s', not a number from"
	       " 1 to %u\n", program_invocation_name, text, UINT_MAX);
      exit (EXIT_FAILURE);
    }
  return count;
}

/* Return true if a fuzzer will wake this process for further inputs.  */

static bool
persistent_p (void)
{
  return getenv ("__AFL_PERSISTENT") && (!&__afl_connected || __afl_connected);
}

/* Print how to use the program on STREAM.  */

static void
usage (FILE *stream)
{
  fprintf (stream, "\
Usage: %1$s [FILE | FOLDER]...\n\
  or:  afl-fuzz -i SEEDS -o FINDINGS -- %1$s\n\
Run a fuzzing harness on each FILE, on the files in each FOLDER, or else on\n\
standard input.  libFuzzer's options are ignored: afl-fuzz does the fuzzing.\n",
	   program_invocation_name);
}

/* Run HARNESS on the inputs that the fuzzer or the *ARGC arguments in *ARGV
   supply.  Return the program's exit status.  */

int
LLVMFuzzerRunDriver (int *argc, char ***argv, harness_fn *harness)
{
  (void) signatures[0];
  if (*argc == 2 && (strcmp ((*argv)[1], "--help") == 0
		     || strcmp ((*argv)[1], "-help=1") == 0))
    {
      usage (stdout);
      return EXIT_SUCCESS;
    }
  unsigned count = loop_count ();
  if (LLVMFuzzerInitialize)
    LLVMFuzzerInitialize (argc, argv);

  bool paths = false;
  for (int i = 1; i < *argc; i++)
    paths |= path_p ((*argv)[i]);
  if (paths)
    __afl_sharedmem_fuzzing = 0;
  else if (isatty (STDIN_FILENO) && !getenv ("__AFL_SHM_ID"))
    {
      usage (stderr);
      return EXIT_FAILURE;
    }

  __afl_manual_init ();
  if (!persistent_p ())
    count = 1;

  struct driver driver = { harness, count > 1 && !__afl_cmp_map, EXIT_SUCCESS };
  while (__afl_persistent_loop (count))
    if (__afl_fuzz_ptr)
      run_input (&driver, __afl_fuzz_ptr, *__afl_fuzz_len);
    else if (!paths)
      run_descriptor (&driver, STDIN_FILENO, "standard input");
    else
      for (int i = 1; i < *argc; i++)
	if (path_p ((*argv)[i]))
	  run_path (&driver, (*argv)[i]);
  return driver.status;
}
