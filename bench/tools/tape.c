/* A mutator for afl-fuzz that records a session's inputs, or plays them.

   A seed does not make two sessions alike: the fuzzer follows coverage, and
   that depends on addresses, which a sanitizer changes.  Playing one tape
   gives every build the same inputs, with the fuzzer's usual work around
   each.

   BENCH_TAPE names the tape.  Each record on it is a struct header and the
   input.  With RECORD defined this file writes one.  Otherwise it plays it
   in turns, as the socket with the descriptor BENCH_SOCKET directs: it sends
   the seconds of its last turn, and waits for the number of inputs in its
   next.  It stops the fuzzer when that socket is closed.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <err.h>
#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

/* The longest input that afl-fuzz makes.  */
#define INPUT_LIMIT (1 << 20)

struct header
{
  uint64_t size;
  double time;                  /* When the input was made.  */
};

/* Return the time in seconds.  */

static double
now (void)
{
  struct timespec time;
  clock_gettime (CLOCK_MONOTONIC, &time);
  return time.tv_sec + time.tv_nsec / 1e9;
}

/* Return the value of the environment's VARIABLE, which must be set.  */

static const char *
setting (const char *variable)
{
  const char *value = getenv (variable);
  if (!value)
    errx (EXIT_FAILURE, "%s is not set", variable);
  return value;
}

/* Open the tape in MODE.  */

static FILE *
open_tape (const char *mode)
{
  FILE *tape = fopen (setting ("BENCH_TAPE"), mode);
  if (!tape)
    err (EXIT_FAILURE, "BENCH_TAPE");
  return tape;
}

/* Close TAPE.  */

void
afl_custom_deinit (void *tape)
{
  if (fclose (tape) != 0)
    err (EXIT_FAILURE, "BENCH_TAPE");
}

#ifdef RECORD

/* Return the tape, which the fuzzer hands to the other functions.  */

void *
afl_custom_init (void *, unsigned)
{
  return open_tape ("we");
}

/* Add the SIZE bytes at INPUT to TAPE, and leave them in *RESULT.  */

size_t
afl_custom_post_process (void *tape, uint8_t *input, size_t size,
			 uint8_t **result)
{
  struct header header = { size, now () };
  if (fwrite (&header, sizeof header, 1, tape) != 1
      || fwrite (input, 1, size, tape) != size)
    err (EXIT_FAILURE, "BENCH_TAPE");
  *result = input;
  return size;
}

#else

/* The socket to the director.  */
static int director;

/* Return the tape, which the fuzzer hands to the other functions.  */

void *
afl_custom_init (void *, unsigned)
{
  director = atoi (setting ("BENCH_SOCKET"));
  if (fcntl (director, F_SETFD, FD_CLOEXEC) != 0)
    err (EXIT_FAILURE, "BENCH_SOCKET");
  return open_tape ("re");
}

/* End a turn, and wait for the next.  Return its number of inputs, or zero if
   there is none.  */

static uint64_t
next_turn (void)
{
  static double start;
  double seconds = start ? now () - start : 0;
  uint64_t count;
  if (write (director, &seconds, sizeof seconds) != sizeof seconds
      || read (director, &count, sizeof count) != sizeof count)
    return 0;
  start = now ();
  return count;
}

/* Set *RESULT to the next input on TAPE, and return its size.  */

size_t
afl_custom_fuzz (void *tape, uint8_t *, size_t, uint8_t **result, uint8_t *,
		 size_t, size_t)
{
  static uint8_t input[INPUT_LIMIT];
  static uint64_t left;
  static bool stopped;
  *result = input;
  if (!stopped && !left && !(left = next_turn ()))
    {
      stopped = true;
      raise (SIGINT);
    }
  if (stopped)
    return 1;

  struct header header;
  if (fread (&header, sizeof header, 1, tape) != 1
      || header.size > sizeof input)
    errx (EXIT_FAILURE, "the tape has no more inputs");
  left--;
  return fread (input, 1, header.size, tape);
}

#endif
