/* The malloc family, with glibc's rules for sizes, alignments and errno.

   Fuzzed inputs often ask for absurd sizes, so by default a failure is not
   a finding.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include <errno.h>
#include <malloc.h>
#include <stdlib.h>

#include "base/real.h"
#include "entry/allocator.h"
#include "entry/check.h"
#include "entry/copies.h"
#include "entry/uses.h"
#include "heap/heap.h"
#include "process/modules.h"
#include "process/print.h"
#include "process/start.h"

static const struct zzan_claim plain_claim = { ZZAN_MALLOC, ZZAN_ANY_SIZE, 0 };

/* Return null with errno set to ERROR.  */

static void *
fail (int error)
{
  errno = error;
  return NULL;
}

/* Likewise when there is no block of SIZE bytes to be had.  */

static void * __attribute__ ((noinline, cold))
refuse (size_t size)
{
  zzan_refuse_size (size);
  return fail (ENOMEM);
}

/* Whose functions the malloc family's names lead to.  */

static enum
{
  UNDECIDED,
  ALL_OURS,
  SOME_REPLACED,
  /* The executable has both the runtime and a `free' or `realloc' of its own.
     If that passes blocks on to the next definition, they reach glibc, so they
     must come from there.  */
  LIBC_SERVES
} family;

/* Set `family', unless that is done.  */
static void decide (void);

/* Return true if new blocks are to come from glibc.  */

static inline bool
libc_serves_p (void)
{
  if (LIKELY (family == ALL_OURS))
    return false;
  decide ();
  return family == LIBC_SERVES;
}

/* Return SIZE bytes with ALIGN and CONTENTS from glibc, or null.  */

static void * __attribute__ ((noinline, cold))
allocate_in_libc (size_t size, size_t align, enum zzan_contents contents)
{
  if (contents == ZZAN_ZEROED)
    return REAL (calloc) (size, 1);
  void *block = REAL (memalign) (align, size);
  if (block)
    zzan_unset_new_bytes (block, size);
  return block;
}

/* Return SIZE bytes with ALIGN and CONTENTS, or fail.  TRACE is the stack.  */

static inline void *
allocate (size_t size, size_t align, enum zzan_contents contents,
	  uint32_t trace)
{
  if (libc_serves_p ())
    return allocate_in_libc (size, align, contents);
  void *block = zzan_try_allocate (size, align, ZZAN_MALLOC, contents, trace);
  return LIKELY (block) ? block : refuse (size);
}

/* Return the new BLOCK from one of the three functions that the dynamic linker
   allocates with.  It points to its blocks from memory that no search for leaks
   can find, so those are exempt.  */

static ALWAYS_INLINE void *
hand_over (void *block)
{
  if (UNLIKELY (zzan_in_loader_p ((uintptr_t) __builtin_return_address (0))))
    zzan_heap_exempt ((uintptr_t) block);
  return block;
}

static void *
own_malloc (size_t size)
{
  return hand_over (allocate (size, 0, ZZAN_FILLED, zzan_caller_trace ()));
}

static void
own_free (void *block)
{
  zzan_free (block, plain_claim);
}

static void *
own_calloc (size_t count, size_t size)
{
  size_t bytes;
  if (!__builtin_mul_overflow (count, size, &bytes))
    return hand_over (allocate (bytes, 0, ZZAN_ZEROED, zzan_caller_trace ()));
  zzan_refuse (ZZAN_CALLOC_OVERFLOW, count, size);
  return fail (ENOMEM);
}

/* Copy SIZE bytes from OLD to BLOCK, which is new and so all zeros.  Of a
   large block, skip the pages of zeros, so that it stays sparse.  */

static void
copy_contents (char *block, const char *old, size_t size)
{
  if (size <= ZZAN_MAX_SHARED)
    {
      zzan_memmove (block, old, size);
      return;
    }
  for (size_t done = 0, part; done < size; done += part)
    {
      const char *from = old + done;
      uintptr_t to = (uintptr_t) block + done;
      part = min_size (size - done, ZZAN_KERNEL_PAGE - to % ZZAN_KERNEL_PAGE);
      if (!zzan_zeros_p (from, part))
	zzan_memmove (block + done, from, part);
    }
}

/* The block always moves, so that a use of the old pointer is caught.  */

static void *
own_realloc (void *old, size_t size)
{
  if (!old)
    return hand_over (own_malloc (size));
  if (!size && zzan_options.realloc_zero_frees)
    {
      own_free (old);
      return NULL;
    }

  uint32_t trace = zzan_caller_trace ();
  uintptr_t address = (uintptr_t) old;
  zzan_forget_poison (old);

  struct zzan_finding finding;
  enum zzan_free_status status = zzan_heap_inspect (address, &plain_claim,
						    &finding);
  if (UNLIKELY (status != ZZAN_SOUND))
    {
      IF_USES (zzan_use_argument (address));
      enum zzan_owner owner = (status == ZZAN_NOT_IN_HEAP
			       ? zzan_foreign_owner (old) : ZZAN_NO_OWNER);
      if (owner == ZZAN_LIBC_OWNS)
	return REAL (realloc) (old, size);
      if (owner == ZZAN_EXECUTABLE_OWNS)
	return ZZAN_EXECUTABLES (realloc) (old, size);
      if (owner == ZZAN_NO_OWNER)
	zzan_report_free_status (status, address, &plain_claim, &finding);
      if (status < ZZAN_DAMAGED)
	return fail (ENOMEM);
    }

  char *block = allocate (size, 0, ZZAN_ZEROED, trace);
  if (block)
    {
      size_t kept = min_size (size, finding.truth.size);
      copy_contents (block, old, kept);
      zzan_memset (block + kept, zzan_options.malloc_fill_byte,
		   zzan_fill_size (size - kept));
      if (UNLIKELY (zzan_options.watch_heap))
	{
	  zzan_unset_new_bytes (block + kept, size - kept);
	  zzan_watch_release (old);
	}
      if (UNLIKELY (!zzan_heap_free (address, (status == ZZAN_SOUND
					       ? &plain_claim : NULL), trace)))
	zzan_free_doubtful (old, &plain_claim, trace);
    }
  return hand_over (block);
}

#define INTERPOSE_AS(name) ZZAN_INTERPOSE __attribute__ ((alias (#name)))

void *malloc (size_t) INTERPOSE_AS (own_malloc);
void free (void *) INTERPOSE_AS (own_free);
void *calloc (size_t, size_t) INTERPOSE_AS (own_calloc);
void *realloc (void *, size_t) INTERPOSE_AS (own_realloc);

/* A program that wraps some of those calls glibc's by these names.  */
void *__libc_malloc (size_t) INTERPOSE_AS (own_malloc);
void __libc_free (void *) INTERPOSE_AS (own_free);
void *__libc_calloc (size_t, size_t) INTERPOSE_AS (own_calloc);
void *__libc_realloc (void *, size_t) INTERPOSE_AS (own_realloc);

/* Or it calls ours, by AddressSanitizer's names.  Then its `free' is no reason
   to leave the heap to glibc.  */
#define INTERCEPTOR(type, name, parameters, arguments)			\
  ZZAN_EXPORT type							\
  __interceptor_##name parameters					\
  {									\
    family = family == ALL_OURS ? ALL_OURS : SOME_REPLACED;		\
    return own_##name arguments;					\
  }

INTERCEPTOR (void *, malloc, (size_t size), (size))
INTERCEPTOR (void *, calloc, (size_t count, size_t size), (count, size))
INTERCEPTOR (void *, realloc, (void *old, size_t size), (old, size))

static void
decide (void)
{
  if (family != UNDECIDED)
    return;
  zzan_start ();
  struct zzan_module module;
  if (zzan_replaced_p (free, own_free)
      || zzan_replaced_p (realloc, own_realloc))
    family = (zzan_find_module ((uintptr_t) own_free, &module)
	      && zzan_executable_p (&module) && !zzan_static_link_p ()
	      ? LIBC_SERVES : SOME_REPLACED);
  else
    family = (zzan_replaced_p (malloc, own_malloc)
	      || zzan_replaced_p (calloc, own_calloc)
	      ? SOME_REPLACED : ALL_OURS);

  if (zzan_static_link_p () && zzan_replaced_p (__libc_malloc, own_malloc)
      && !zzan_options.disabled)
    zzan_print ("ReZZan: the program was linked with libc.a itself, so the heap"
		" is not checked; name that library as -lc, or not at all\n");

  /* Outside a fuzzer, this would be noise from any program's own allocator.  */
  if (family == LIBC_SERVES && zzan_options.under_fuzzer
      && !zzan_options.disabled)
    zzan_print ("ReZZan: the program has its own free or realloc, so the heap"
		" is not checked; if that only wraps the C library's, link with"
		" --rezzan-shared\n");
}

bool
zzan_malloc_replaced_p (void)
{
  decide ();
  return family != ALL_OURS;
}

/* As in glibc, this goes to the program's realloc if it has one.  */

ZZAN_INTERPOSE void *
reallocarray (void *old, size_t count, size_t size)
{
  size_t bytes;
  if (!__builtin_mul_overflow (count, size, &bytes))
    return realloc (old, bytes);
  zzan_refuse (ZZAN_REALLOCARRAY_OVERFLOW, count, size);
  return fail (ENOMEM);
}

static bool
power_of_two_p (size_t x)
{
  return x && !(x & (x - 1));
}

/* Return SIZE bytes with ALIGN, which glibc rounds up to a power of two.  */

static void *
allocate_aligned (size_t align, size_t size)
{
  IF_USES (zzan_use_argument (align));
  if (align > SIZE_MAX / 2 + 1)
    {
      zzan_refuse (ZZAN_BAD_ALIGNMENT, align, 0);
      return fail (EINVAL);
    }
  size_t power = ZZAN_ALIGN;
  while (power < align)
    power *= 2;
  return allocate (size, power, ZZAN_FILLED, zzan_caller_trace ());
}

void *memalign (size_t, size_t) INTERPOSE_AS (allocate_aligned);
void *__libc_memalign (size_t, size_t) INTERPOSE_AS (allocate_aligned);

ZZAN_INTERPOSE void *
aligned_alloc (size_t align, size_t size)
{
  if (!power_of_two_p (align))
    {
      zzan_refuse (ZZAN_BAD_ALIGNMENT, align, 0);
      if (__GLIBC_PREREQ (2, 38))
	return fail (EINVAL);
    }
  return allocate_aligned (align, size);
}

ZZAN_INTERPOSE int
posix_memalign (void **result, size_t align, size_t size)
{
  if (!power_of_two_p (align) || align < sizeof (void *))
    {
      zzan_refuse (ZZAN_BAD_ALIGNMENT, align, 0);
      return EINVAL;
    }
  zzan_check_range (result, sizeof *result, ZZAN_WRITE);
  void *block = allocate_aligned (align, size);
  if (!block)
    return ENOMEM;
  *result = block;
  return 0;
}

static void *
own_valloc (size_t size)
{
  return allocate_aligned (ZZAN_KERNEL_PAGE, size);
}

static void *
own_pvalloc (size_t size)
{
  size_t rounded = align_up (size ? size : 1, ZZAN_KERNEL_PAGE);
  return own_valloc (max_size (size, rounded));
}

void *valloc (size_t) INTERPOSE_AS (own_valloc);
void *pvalloc (size_t) INTERPOSE_AS (own_pvalloc);
void *__libc_valloc (size_t) INTERPOSE_AS (own_valloc);
void *__libc_pvalloc (size_t) INTERPOSE_AS (own_pvalloc);

/* A block has no more usable bytes than were asked for.  */

ZZAN_INTERPOSE size_t
malloc_usable_size (void *block)
{
  struct zzan_object object = { .storage = ZZAN_NO_OBJECT };
  if (!block)
    return 0;
  if (zzan_heap_find ((uintptr_t) block, &object))
    {
      if (object.start == (uintptr_t) block && !object.freed)
	return object.size;
    }
  else
    {
      enum zzan_owner owner = zzan_foreign_owner (block);
      if (owner == ZZAN_EXECUTABLE_OWNS)
	return ZZAN_EXECUTABLES (malloc_usable_size) (block);
      if (owner != ZZAN_NO_OWNER)
	return owner == ZZAN_LIBC_OWNS ? REAL (malloc_usable_size) (block) : 0;
    }
  if (zzan_options.check_malloc_usable_size)
    zzan_report_bad_usable_size ("bad-malloc_usable_size", (uintptr_t) block);
  return 0;
}

#if __GLIBC_PREREQ (2, 43)

/* Free BLOCK, which has SIZE bytes.  */

static void
free_with_size (void *block, size_t size)
{
  if (zzan_malloc_replaced_p ())
    free (block);
  else
    zzan_free (block, (struct zzan_claim) { ZZAN_MALLOC, size, 0 });
}

void free_sized (void *, size_t) INTERPOSE_AS (free_with_size);

ZZAN_INTERPOSE void
free_aligned_sized (void *block, size_t align __attribute__ ((unused)),
		    size_t size)
{
  free_with_size (block, size);
}

#endif
