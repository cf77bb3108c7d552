/* Run a harness's custom mutator for afl-fuzz.  exchange.h tells how.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#define _GNU_SOURCE 1

#include <err.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "driver.h"
#include "exchange.h"

/* One mutation in this many is a crossover, if the harness has both.  */
#define CROSSOVER_PERIOD 4

/* Do what EXCHANGE asks in BUFFER, a block of its max_size.  Return the size
   of the result.  */

static size_t
mutate (const struct exchange *exchange, uint8_t *buffer)
{
  seed_mutations (exchange->seed);
  if (LLVMFuzzerCustomCrossOver && exchange->other_size
      && exchange->seed % CROSSOVER_PERIOD == 0)
    return LLVMFuzzerCustomCrossOver (exchange->data, exchange->size,
				      exchange->other, exchange->other_size,
				      buffer, exchange->max_size,
				      exchange->seed / CROSSOVER_PERIOD);

  memcpy (buffer, exchange->data, exchange->size);
  if (!LLVMFuzzerCustomMutator)
    return LLVMFuzzerMutate (buffer, exchange->size, exchange->max_size);
  /* The choice above must not skew the seeds that a mutator sees.  */
  return LLVMFuzzerCustomMutator (buffer, exchange->size, exchange->max_size,
				  exchange->seed / CROSSOVER_PERIOD);
}

/* If this process was started to mutate, do that until the fuzzer ends, and
   exit.  */

void
serve_mutations (void)
{
  if (!getenv (MUTATOR_VARIABLE))
    return;
  if (!has_mutator_p ())
    _exit (EXIT_FAILURE);
  struct exchange *exchange = mmap (NULL, sizeof *exchange,
				    PROT_READ | PROT_WRITE, MAP_SHARED,
				    EXCHANGE_MEMORY, 0);
  if (exchange == MAP_FAILED)
    err (EXIT_FAILURE, "cannot share memory with the fuzzer");

  /* A mutator that overruns a heap block gets a report.  */
  uint8_t *buffer = NULL;
  char byte = 0;
  while (write (EXCHANGE_SOCKET, &byte, 1) == 1
	 && TEMP_FAILURE_RETRY (read (EXCHANGE_SOCKET, &byte, 1)) == 1)
    {
      if (!buffer && !(buffer = malloc (exchange->max_size)))
	err (EXIT_FAILURE, "cannot mutate");
      size_t size = mutate (exchange, buffer);
      if (size > exchange->max_size)
	errx (EXIT_FAILURE, "the custom mutator returned %zu for a buffer of"
	      " %u bytes", size, exchange->max_size);
      memcpy (exchange->data, buffer, size);
      exchange->size = size;
    }
  _exit (EXIT_SUCCESS);
}
