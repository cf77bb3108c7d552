/* The library for AFL_CUSTOM_MUTATOR_LIBRARY that has afl-fuzz call
   LLVMFuzzerCustomMutator.  exchange.h tells how.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#define _GNU_SOURCE 1

#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include "exchange.h"

struct mutator
{
  struct exchange *exchange;
  int socket;
  unsigned seed;
  size_t max_size;
};

/* AFL++ installs no header for these.  */
struct mutator *afl_custom_init (void *, unsigned);
size_t afl_custom_fuzz (struct mutator *, uint8_t *, size_t, uint8_t **,
			uint8_t *, size_t, size_t);
void afl_custom_deinit (struct mutator *);

/* The arguments of afl-fuzz.  Its own record of them moves from release to
   release.  */
static char **arguments;

static __attribute__ ((constructor)) void
save_arguments (int argc __attribute__ ((unused)), char **argv)
{
  arguments = argv;
}

/* Return the harness's command.  Set *MAX_SIZE to the value of -G, if there
   is one.  */

static char **
find_command (size_t *max_size)
{
  for (char **word = arguments; word[0] && word[1]; word++)
    if (strcmp (*word, "--") == 0)
      return word + 1;
    else if (strncmp (*word, "-G", 2) == 0)
      *max_size = atol ((*word)[2] ? *word + 2 : word[1]);
  errx (EXIT_FAILURE, "rezzan-mutator.so needs `--' before the harness");
}

/* Become the harness COMMAND, which serves mutations in the file MEMORY when
   it is woken through SOCKET.  */

static _Noreturn void
become_harness (char **command, int memory, int socket)
{
  /* Its edges are no input's, and the terminal's signals are the fuzzer's.  */
  unsetenv ("__AFL_SHM_ID");
  unsetenv ("__AFL_SHM_FUZZ_ID");
  unsetenv ("__AFL_CMPLOG_SHM_ID");
  setsid ();
  prctl (PR_SET_PDEATHSIG, SIGKILL);

  int null = open ("/dev/null", O_RDWR | O_CLOEXEC);
  if (dup2 (null, STDIN_FILENO) >= 0 && dup2 (null, STDOUT_FILENO) >= 0
      && dup2 (memory, EXCHANGE_MEMORY) >= 0
      && dup2 (socket, EXCHANGE_SOCKET) >= 0
      && setenv (MUTATOR_VARIABLE, "1", 1) == 0)
    execvp (command[0], command);
  warn ("cannot run %s", command[0]);
  _exit (EXIT_FAILURE);
}

/* Wait for the harness to hand back the exchange of MUTATOR.  If it ends
   instead, end the fuzzer with the message FAILURE.  */

static void
await (const struct mutator *mutator, const char *failure)
{
  char byte;
  if (TEMP_FAILURE_RETRY (read (mutator->socket, &byte, 1)) != 1)
    errx (EXIT_FAILURE, "%s", failure);
}

/* Start the harness, and return the state for mutations that follow SEED.  */

struct mutator *
afl_custom_init (void *fuzzer __attribute__ ((unused)), unsigned seed)
{
  static struct mutator mutator = { .max_size = AFLPP_MAX_INPUT };
  char **command = find_command (&mutator.max_size);
  int memory = memfd_create ("rezzan-mutator", MFD_CLOEXEC);
  int sockets[2];
  if (memory < 0 || ftruncate (memory, sizeof (struct exchange)) < 0
      || socketpair (AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) < 0)
    err (EXIT_FAILURE, "cannot connect to the harness's mutator");

  mutator.exchange = mmap (NULL, sizeof (struct exchange),
			   PROT_READ | PROT_WRITE, MAP_SHARED, memory, 0);
  pid_t child = mutator.exchange == MAP_FAILED ? -1 : fork ();
  if (child < 0)
    err (EXIT_FAILURE, "cannot start the harness's mutator");
  if (child == 0)
    become_harness (command, memory, sockets[1]);
  close (memory);
  close (sockets[1]);

  mutator.socket = sockets[0];
  mutator.seed = seed;
  await (&mutator, "the program is no harness with LLVMFuzzerCustomMutator"
		   " or LLVMFuzzerCustomCrossOver");
  return &mutator;
}

/* Set *RESULT to a mutation of the SIZE bytes at DATA, perhaps crossed with
   the OTHER_SIZE bytes at OTHER.  Return its size, at most MAX_SIZE.  */

size_t
afl_custom_fuzz (struct mutator *mutator, uint8_t *data, size_t size,
		 uint8_t **result, uint8_t *other, size_t other_size,
		 size_t max_size)
{
  struct exchange *exchange = mutator->exchange;
  max_size = MIN (MIN (max_size, mutator->max_size), AFLPP_MAX_INPUT);
  exchange->seed = rand_r (&mutator->seed);
  exchange->max_size = max_size;
  exchange->size = MIN (size, max_size);
  exchange->other_size = MIN (other_size, max_size);
  memcpy (exchange->data, data, exchange->size);
  if (other_size)
    memcpy (exchange->other, other, exchange->other_size);

  /* If this fails, so does the wait.  */
  send (mutator->socket, "", 1, MSG_NOSIGNAL);
  await (mutator, "the harness's custom mutator has crashed");

  /* afl-fuzz runs no empty input, and looks at its limits only after a run.  */
  *result = exchange->size ? exchange->data : data;
  return exchange->size ? exchange->size : size;
}

/* Let the harness of MUTATOR end.  */

void
afl_custom_deinit (struct mutator *mutator)
{
  close (mutator->socket);
}
