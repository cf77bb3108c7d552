/* Compare the heap with a model, over seeded random calls.  The arguments
   are the number of steps and of threads.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels "-O2" } */
/* { dg-additional-options "-pthread" } */
/* { dg-run "walk 60000 1" } */
/* { dg-run "walk 60000 1" -env "REZZAN_OPTIONS=quarantine_size_mb=0" } */
/* { dg-run "walk 20000 4" -env "REZZAN_OPTIONS=quarantine_size_mb=1" } */
/* { dg-run "walk 10000 1" -env "REZZAN_OPTIONS=redzone=2048:quarantine_size_mb=2" } */
/* { dg-run "walk 10000 1" -env "REZZAN_OPTIONS=redzone=40:quarantine_size_mb=2" } */
/* { dg-run "walk 5000 2" -env "REZZAN_OPTIONS=layout=wide" } */
/* { dg-run "no-guards walk 5000 2" -env "REZZAN_OPTIONS=layout=wide" } */
/* { dg-run "no-guards no-mprotect walk 10000 1" } */
/* { dg-run "no-munmap walk 10000 1" -env "REZZAN_OPTIONS=quarantine_size_mb=0" } */
/* { dg-run "crowded walk 10000 1" -env "REZZAN_OPTIONS=quarantine_size_mb=2" } */
/* { dg-run "limited walk 20000 1" } */

#include <malloc.h>
#include <pthread.h>
#include "rezzan-abi.h"
#include "support.h"

#define UNCHECKED __attribute__ ((no_sanitize_address, noipa))

enum { BLOCKS = 512 };

/* What the model knows of a block.  Each of its bytes is FILLING, so an
   overlap with another shows.  */

static struct block
{
  pthread_mutex_t lock;
  unsigned char *start;
  size_t size;
  unsigned char filling;
} blocks[BLOCKS];

static long steps;

UNCHECKED static int
token_p (uintptr_t word)
{
  return ((*(uint64_t *) word
	   ^ rezzan_token (REZZAN_ABI_NAME (key), word, 0, 0)) <= 0xff);
}

/* Check that SIZE bytes at START are all BYTE, and so hold no token.  */

UNCHECKED static void
check_bytes (const unsigned char *start, size_t size, unsigned char byte)
{
  assert (!size || (*start == byte && !memcmp (start, start + 1, size - 1)));
}

/* Return the width of ASan's redzones for SIZE, or 32 if that is more.  */

static size_t
least_redzone (size_t size)
{
  static const size_t limits[] = { 96, 448, 3968, 16128, 32256, 64512 };
  size_t width = 32;
  for (size_t i = 0; i < sizeof limits / sizeof *limits; i++)
    width <<= size > limits[i];
  return width;
}

/* Check the padding of BLOCK and the redzones on both sides.  */

UNCHECKED static void
check_redzones (const struct block *block)
{
  uintptr_t start = (uintptr_t) block->start, end = start + block->size;
  uintptr_t word = (end + 7) & -8;
  for (uintptr_t byte = end; byte < word; byte++)
    assert (*(unsigned char *) byte == REZZAN_TAG);
  assert ((*(uint64_t *) word & REZZAN_BOUNDARY_MASK) == end % 8);
  for (size_t i = 0; i < least_redzone (block->size); i += 8)
    assert (token_p (word + i) && token_p (start - 8 - i));
}

static size_t
draw_size (uint64_t *state)
{
  size_t kind = draw (state, 1000);
  return draw (state, (kind < 600 ? 140 : kind < 900 ? 1100 : kind < 985 ? 20000
		       : kind < 998 ? 300000 : 3 * MIB));
}

/* Give BLOCK, which is empty, SIZE bytes by one of the calls.  */

static void
allocate (struct block *block, size_t size, uint64_t *state)
{
  size_t align = 16;
  switch (draw (state, 8))
    {
    case 0:
      block->start = calloc (size, 1);
      check_bytes (block->start, size, 0);
      break;
    case 1:
      align <<= draw (state, draw (state, 20) ? 9 : 18);
      assert (posix_memalign ((void **) &block->start, align, size) == 0);
      break;
    default:
      block->start = malloc (size);
      break;
    }
  assert (block->start && (uintptr_t) block->start % align == 0);
}

/* Check BLOCK, then allocate, resize or free it.  */

static void
step (struct block *block, uint64_t *state)
{
  size_t size = draw_size (state);
  if (!block->start)
    allocate (block, size, state);
  else
    {
      check_bytes (block->start, block->size, block->filling);
      check_redzones (block);
      if (!size || draw (state, 3))
	{
	  free (block->start);
	  block->start = NULL;
	  return;
	}
      block->start = realloc (block->start, size);
      assert (block->start);
      check_bytes (block->start, size < block->size ? size : block->size,
		   block->filling);
    }

  block->size = size;
  assert (malloc_usable_size (block->start) == size);
  for (size_t i = 0; i < size; i += 8)
    assert (!token_p ((uintptr_t) block->start + i));
  check_redzones (block);
  block->filling = draw (state, 4) ? draw (state, 256) : REZZAN_TAG;
  memset (block->start, block->filling, size);
}

static void *
take_steps (void *seed)
{
  uint64_t state = (uintptr_t) seed;
  for (long i = 0; i < steps; i++)
    {
      struct block *block = &blocks[draw (&state, BLOCKS)];
      pthread_mutex_lock (&block->lock);
      step (block, &state);
      pthread_mutex_unlock (&block->lock);
    }
  return NULL;
}

SCENARIO (walk)
{
  pthread_t threads[4];
  steps = a;
  for (long i = 1; i < b; i++)
    assert (pthread_create (&threads[i], NULL, take_steps, (void *) i) == 0);
  take_steps ((void *) 2026);
  for (long i = 1; i < b; i++)
    pthread_join (threads[i], NULL);
}

int
main (int argc __attribute__ ((unused)), char **argv)
{
  return run_scenario (argv, (struct scenario[]) { LISTED (walk) });
}
