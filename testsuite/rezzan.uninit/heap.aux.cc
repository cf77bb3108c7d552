/* Each way to allocate leaves bytes unset, and the allocator uses its own
   arguments.  */

#include <malloc.h>
#include <new>
#include <sanitizer/msan_interface.h>
#include "pairs.aux.h"

#define MIB (1 << 20)

/* Use the byte at INDEX in BLOCK, which only the good form has set.  */

static void
use (void *block, size_t index)
{
  char *byte = (char *) hide (block) + index;
  if (!bad)
    *byte = 1;
  __msan_check_mem_is_initialized (byte, 1);
}

/* Return a block of OLD_SIZE set bytes that has become one of SIZE.  */

static void *
resized (size_t old_size, size_t size)
{
  void *block = realloc (hide (calloc (old_size, 1)), size);
  __msan_check_mem_is_initialized (block, old_size < size ? old_size : size);
  return block;
}

struct alignas (64) line
{
  char bytes[64];
};

#define FOR_EACH_CASE(X)						\
  X (malloc_one, use (malloc (1), 0))					\
  X (malloc_tail, use (malloc (13), 12))				\
  X (malloc_past_fill, use (malloc (5000), 4999))			\
  X (malloc_large, use (malloc (MIB), MIB - 1))				\
  X (malloc_huge, char *block = (char *) malloc (1024 * MIB);		\
     __msan_check_mem_is_initialized (block + 16 * MIB, 1);		\
     use (block, 16 * MIB - 1))						\
  X (malloc_reused,							\
     for (int i = 0; i < 100; i++) free (hide (calloc (24, 1)));	\
     use (malloc (24), 0))						\
  X (memalign, use (memalign (64, 10), 9))				\
  X (aligned_alloc, use (aligned_alloc (4096, 4096), 100))		\
  X (posix_memalign, void *block;					\
     assert (posix_memalign (&block, 32, 10) == 0); use (block, 0))	\
  X (valloc, use (valloc (10), 0))					\
  X (realloc_null, use (realloc (hide (NULL), 10), 9))			\
  X (realloc_by_one, use (resized (13, 14), 13))			\
  X (realloc_large, use (resized (MIB, 2 * MIB), 2 * MIB - 1))		\
  X (realloc_regrown, use (realloc (resized (20, 10), 20), 10))		\
  X (realloc_keeps_unset, use (realloc (hide (malloc (10)), 20), 5))	\
  X (reallocarray, use (reallocarray (hide (calloc (2, 4)), 3, 4), 8))	\
  X (new_scalar, use (new int, 3))					\
  X (new_array, __msan_check_mem_is_initialized (new char[9] (), 9);	\
     use (new char[9], 8))						\
  X (new_nothrow, use (new (std::nothrow) long, 0))			\
  X (new_aligned, use (new line, 63))					\
  X (malloc_size, sink = (long) malloc (VALUE (size_t, 8)))		\
  X (calloc_count, sink = (long) calloc (VALUE (size_t, 8), 8))		\
  X (realloc_size, sink = (long) realloc (malloc (1), VALUE (size_t, 8))) \
  X (realloc_pointer, sink = (long) realloc (VALUE (void *, malloc (1)), 8)) \
  X (memalign_alignment, sink = (long) memalign (VALUE (size_t, 64), 8)) \
  X (new_size, sink = (long) operator new (VALUE (size_t, 8)))		\
  X (free_pointer, free (VALUE (void *, malloc (1))))			\
  X (delete_pointer, operator delete (VALUE (void *, operator new (1))))

RUN_CASES
