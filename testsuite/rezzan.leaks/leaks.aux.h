/* Helpers for the tests of leaks.  */

#include <sanitizer/lsan_interface.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include "test.h"

#define APART __attribute__ ((noipa, unused))

/* Turn a pointer into a number that keeps no block, and back.  */

APART static uintptr_t
disguise (void *pointer)
{
  return ~(uintptr_t) pointer;
}

APART static void *
reveal (uintptr_t disguised)
{
  return (void *) ~disguised;
}

/* Overwrite the dead frames below the caller's, and the stale pointers in
   them.  */

APART __attribute__ ((no_sanitize_address)) static void
scrub (void)
{
  volatile char junk[16384];
  for (size_t i = 0; i < sizeof junk; i++)
    junk[i] = 0;
}

/* Return a new block of SIZE bytes, in disguise.  */

APART static uintptr_t
make (size_t size)
{
  return disguise (malloc (size));
}

/* Store at PLACE a pointer to OFFSET in the disguised BLOCK.  */

APART static void
store (volatile void *place, uintptr_t block, size_t offset)
{
  char *pointer = (char *) reveal (block) + offset;
  memcpy ((void *) place, &pointer, sizeof pointer);
}

/* Free the disguised BLOCK.  */

APART static void
release (uintptr_t block)
{
  free (reveal (block));
}

#define LEAKY_P() (scrub (), __lsan_do_recoverable_leak_check ())

/* A pointer at PLACE keeps a block, and nothing else does.  */
#define ASSERT_ROOT(place)					\
  do								\
    {								\
      uintptr_t block_ = make (40);				\
      store (place, block_, 0);					\
      assert (!LEAKY_P ());					\
      memset (hide (place), 0, sizeof (void *));		\
      assert (LEAKY_P ());					\
      release (block_);						\
    }								\
  while (0)
