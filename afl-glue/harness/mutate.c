/* The plain mutations that a harness's custom mutator may ask for.

   Those of afl-fuzz lie in another process.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "driver.h"

/* The most bytes that one mutation adds, removes or copies.  */
#define LONGEST_RUN 64

enum mutation
{
  INSERT, ERASE, COPY, FLIP_BIT, SET_BYTE, ADD, SET_EXTREME, MUTATION_COUNT
};

static unsigned random_state;

/* Make the mutations that follow depend on SEED alone.  */

void
seed_mutations (unsigned seed)
{
  random_state = seed;
}

/* Return a random number below BOUND.  */

static size_t
below (size_t bound)
{
  return rand_r (&random_state) % bound;
}

/* Return a length from 1 to MOST, more often a short one.  */

static size_t
run_length (size_t most)
{
  return 1 + below (1 + below (1 + below (MIN (most, LONGEST_RUN))));
}

/* Add random bytes to the SIZE at DATA, which has ROOM for more.  Return the
   new size.  */

static size_t
insert (uint8_t *data, size_t size, size_t room)
{
  size_t place = below (size + 1), length = run_length (room);
  memmove (data + place + length, data + place, size - place);
  for (size_t i = 0; i < length; i++)
    data[place + i] = below (256);
  return size + length;
}

/* Make the first few of the SIZE bytes at DATA the least or the greatest
   integer, signed or not.  */

static void
set_extreme (uint8_t *data, size_t size)
{
  size_t width = (size_t) 1 << below (4);
  width = MIN (width, size);
  memset (data, below (2) ? 0xff : 0, width);
  if (below (2))
    data[below (2) ? 0 : width - 1] ^= 0x80;
}

/* Mutate the SIZE bytes at DATA, and return how many there are then: at
   most MAX_SIZE, and at least one if that allows.  */

__attribute__ ((weak)) size_t
LLVMFuzzerMutate (uint8_t *data, size_t size, size_t max_size)
{
  if (max_size == 0)
    return 0;
  size = MIN (size, max_size);
  enum mutation mutation = size ? below (MUTATION_COUNT) : INSERT;
  if (mutation == INSERT && size < max_size)
    return insert (data, size, max_size - size);

  size_t place = below (size), length = run_length (size - place);
  if (mutation == ERASE && length < size)
    {
      memmove (data + place, data + place + length, size - place - length);
      return size - length;
    }

  if (mutation == COPY)
    memmove (data + below (size - length + 1), data + place, length);
  else if (mutation == FLIP_BIT)
    data[place] ^= 1 << below (8);
  else if (mutation == ADD)
    data[place] += below (33) - 16;
  else if (mutation == SET_EXTREME)
    set_extreme (data + place, size - place);
  else
    data[place] = below (256);
  return size;
}
