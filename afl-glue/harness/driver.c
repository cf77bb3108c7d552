/* Feed a libFuzzer harness from AFL++, or from files.

   The fuzzer's input lies in shared memory that it rewrites, where no
   token would last.  So each input is copied to a heap block of its
   exact size, which also catches a harness that keeps the pointer.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#define _GNU_SOURCE 1

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "afl-abi.h"
#include "aflpp.h"
#include "driver.h"
#include "rezzan-abi.h"
#include "twins.h"

/* There is no sanitizer with REZZAN_DISABLED=1.  */
#pragma weak __rezzan_v1_begin_inputs
#pragma weak __rezzan_v1_end_input

/* AFL++'s tools look for these in the program's file.  */
static const char *const volatile signatures[]
  = { "##SIG_AFL_PERSISTENT##", "##SIG_AFL_DEFER_FORKSRV##" };

int __afl_sharedmem_fuzzing = 1;
const char REZZAN_AFL_NAME (copies_input) = 1;

/* Whether the harness is running.  */
static bool in_harness;

/* Make a crash of a harness's call of `exit', as libFuzzer does.  */

static void
forbid_exit (void)
{
  if (!in_harness)
    return;
  fprintf (stderr, "==%d== ERROR: libFuzzer: fuzz target exited\n", getpid ());
  abort ();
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
  in_harness = true;
  int verdict = driver->harness (copy, size);
  in_harness = false;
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

void
run_input (struct driver *driver, const uint8_t *data, size_t size)
{
  /* What a library sets up on first use would look like unstable edges.
     An invented input could crash, and would then be blamed on this.  */
  if (driver->warm_up)
    {
      driver->warm_up = false;
      call_harness (driver, data, size);
      discard_coverage ();
      /* Nor is that a leak.  One that the input makes, it makes again.  */
      if (REZZAN_ABI_NAME (begin_inputs))
	REZZAN_ABI_NAME (begin_inputs) (NULL);
    }
  driver->rejected = call_harness (driver, data, size) == -1;
  if (driver->rejected)
    discard_coverage ();
  if (REZZAN_ABI_NAME (end_input))
    REZZAN_ABI_NAME (end_input) (NULL);
}

/* Return true if a fuzzer will wake this process for further inputs.  */

static bool
persistent_p (void)
{
  return (getenv ("__AFL_PERSISTENT") && !has_twins_p ()
	  && (!&__afl_connected || __afl_connected));
}

/* Run the input that the fuzzer has ready, or else those that the user
   named.  */

static void
run_next (struct driver *driver)
{
  if (__afl_fuzz_ptr)
    run_input (driver, __afl_fuzz_ptr, *__afl_fuzz_len);
  else if (!*driver->request->paths)
    run_descriptor (driver, STDIN_FILENO, "standard input");
  else
    for (char **path = driver->request->paths; *path; path++)
      run_path (driver, *path);
}

/* Return true if the harness has a cleanup, and DRIVER is to call it.  Under
   AFL++ it would undo for later children what their parent has set up, and
   a script for libFuzzer does not expect that.  */

static bool
cleans_up_p (const struct driver *driver)
{
  return (LLVMFuzzerCleanup
	  && !(driver->request->launched && getenv ("__AFL_SHM_ID")));
}

/* Give each of the fuzzer's inputs the state that the process has now.  */

static _Noreturn void
run_each_afresh (struct driver *driver)
{
  /* AFL++'s runtime read the variable before `main'.  */
  unsetenv ("__AFL_PERSISTENT");
  __afl_set_persistent_mode (false);
  __afl_manual_init ();
  run_next (driver);
  if (cleans_up_p (driver))
    {
      LLVMFuzzerCleanup ();
      if (driver->rejected)
	discard_coverage ();
    }
  _exit (driver->status);
}

/* Print how to use the program on STREAM.  */

static void
usage (FILE *stream)
{
  fprintf (stream, "\
Usage: %1$s [OPTION]... [FILE | FOLDER]...\n\
  or:  afl-fuzz -i SEEDS -o FINDINGS -- %1$s [-COUNT]\n\
Run a fuzzing harness on each FILE, on the files in each FOLDER, or else on\n\
standard input.  With one of these options, use AFL++ on the FOLDERs instead,\n\
and add the new inputs to the first:\n\
  -max_total_time=SECONDS  fuzz for this long\n\
  -runs=N                  fuzz for at least N runs; with -1, until a bug shows\n\
  -merge=1                 only take what adds coverage from the other FOLDERs\n\
See `info rezzan Harnesses' for the rest of libFuzzer's options.\n",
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
  /* The harness may leave this folder, and be started in it again.  */
  static char folder[PATH_MAX];
  if (!getcwd (folder, sizeof folder))
    strcpy (folder, ".");
  if (LLVMFuzzerInitialize)
    LLVMFuzzerInitialize (argc, argv);
  serve_mutations ();

  /* A leak check must find the list of paths, whatever is in registers.  */
  static struct request request;
  request = read_request (*argc, *argv);
  if (request.launch)
    launch (folder, *argc, *argv);
  if (request.launched)
    atexit (forbid_exit);

  bool fuzzed = getenv ("__AFL_SHM_ID");
  if (!*request.paths && !fuzzed && isatty (STDIN_FILENO))
    {
      usage (stderr);
      return EXIT_FAILURE;
    }
  /* If the fuzzer offers shared memory, the paths need not name its input.  */
  if (*request.paths && !getenv ("__AFL_SHM_FUZZ_ID"))
    __afl_sharedmem_fuzzing = 0;

  struct driver driver = { .harness = harness, .request = &request };
  if (fuzzed && (request.loop_count == 1 || has_twins_p ()))
    run_each_afresh (&driver);

  __afl_manual_init ();
  unsigned count = persistent_p () ? request.loop_count : 1;
  driver.warm_up = count > 1 && !__afl_cmp_map;
  while (__afl_persistent_loop (count))
    run_next (&driver);
  /* Only a loop leaves the map, so that these edges are no input's.  */
  if (cleans_up_p (&driver) && (!fuzzed || count > 1))
    LLVMFuzzerCleanup ();
  return driver.status;
}
