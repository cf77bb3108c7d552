/* Define wrappers of libc's functions, and the checks that they share.

   A wrapper judges the bytes that its call really touches.  Where those
   are known beforehand it checks them first.  Otherwise it finds the write
   limit before the call and judges by the result.  It reaches libc by NEXT or
   REAL and never by another wrapper, which the program may have replaced.
   It holds no resource across the call, so that cancellation and
   exceptions pass through it.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_ENTRY_LIBC_WRAP_H
#define ZZAN_ENTRY_LIBC_WRAP_H

#include <errno.h>
#include <sys/types.h>

#include "rezzan-abi.h"
#include "base/cpu.h"
#include "base/real.h"
#include "entry/check.h"
#include "entry/uses.h"

/* Begin the definition of the interposer NAME.  Its name in C differs, so
   that whatever this glibc's headers say of NAME (a redirection, an inline
   body, arguments that are never null) does not apply to it.  */
#define INTERPOSE(type, name, parameters)				\
  ZZAN_INTERPOSE type wrap_##name parameters __asm__ (#name);		\
  type wrap_##name parameters

/* Marks a function that most programs call, or the first that a macro
   defines.  These lie together, so that a fork child maps few pages for
   them.  */
#define COMMON __attribute__ ((hot))
#define INTERPOSE_HOT COMMON INTERPOSE

/* Make NAME a second name for the interposer TARGET, as it is in libc.  */
#define INTERPOSE_ALIAS(name, target)					\
  extern __typeof__ (wrap_##target) wrap_##name __asm__ (#name)		\
    __attribute__ ((visibility ("default"), weak, alias (#target),	\
		    copy (wrap_##target)));

/* The function that the interposer NAME hides.  */
#define NEXT(name) REAL_AS (__typeof__ (&wrap_##name), #name)

/* Define an interposer that evaluates the trailing checks and then passes
   ARGUMENTS on.  */
#define WRAP_BEFORE(type, name, parameters, arguments, ...)		\
  INTERPOSE (type, name, parameters)					\
  {									\
    __VA_ARGS__;							\
    return NEXT (name) arguments;					\
  }

/* Define one that evaluates BEFORE, and whose other checks follow the call.
   Those may look at `result'.  */
#define WRAP_AROUND(type, name, parameters, arguments, before, ...)	\
  INTERPOSE (type, name, parameters)					\
  {									\
    before;								\
    type result = NEXT (name) arguments;				\
    __VA_ARGS__;							\
    return result;							\
  }

/* The same with nothing to check first.  */
#define WRAP_AFTER(type, name, parameters, arguments, ...)		\
  WRAP_AROUND (type, name, parameters, arguments, , __VA_ARGS__)

/* Define one that evaluates BEFORE and then writes up to LIMIT bytes at OUT.
   WRITTEN tells from `result' how many it did write, or may be more if it
   wrote them all.  Any trailing checks follow the call.  */
#define WRAP_CHECK_AND_FILL(type, name, parameters, arguments, before,	\
			    out, limit, written, ...)			\
  INTERPOSE (type, name, parameters)					\
  {									\
    before;								\
    size_t limit_ = limit;						\
    IF_USES (zzan_use_extent (out, limit_));				\
    struct zzan_write_limit write_limit					\
      = zzan_find_write_limit (out, limit_);				\
    type result = NEXT (name) arguments;				\
    if (UNLIKELY (write_limit.room < limit_))				\
      zzan_check_write_limit (&write_limit, min_size (written, limit_)); \
    __VA_ARGS__;							\
    return result;							\
  }

/* The same with nothing to check first.  */
#define WRAP_FILL(type, name, parameters, arguments, ...)		\
  WRAP_CHECK_AND_FILL (type, name, parameters, arguments, , __VA_ARGS__)

/* Define NAME likewise, and its fortified form.  That has one parameter
   more, the bytes that the compiler found room for, and wants LIMIT.  */
#define WRAP_FORTIFIED_FILL(type, name, parameters, names, before, out,	\
			    limit, ...)					\
  WRAP_CHECK_AND_FILL (type, name, parameters, names, before, out,	\
		       limit, __VA_ARGS__)				\
  WRAP_CHECK_AND_FILL (type, __##name##_chk,				\
		       (UNPACK parameters, size_t capacity),		\
		       (UNPACK names, capacity),			\
		       before; fortify (out, limit, capacity, 1),	\
		       out, limit, __VA_ARGS__)

#define UNPACK(...) __VA_ARGS__

/* The size of a character in each kind of string.  */
#define CHAR sizeof (char)
#define WCHAR sizeof (wchar_t)

/* For a limit, or the size of an object that the compiler did not know.  */
#define UNLIMITED SIZE_MAX

extern void __chk_fail (void) __attribute__ ((noreturn));

/* Return COUNT times SIZE, or SIZE_MAX if that is less.  */

static inline size_t
bytes (size_t count, size_t size)
{
  size_t product;
  return __builtin_mul_overflow (count, size, &product) ? SIZE_MAX : product;
}

/* Return A plus B, or SIZE_MAX if that is less.  */

static inline size_t
saturating_add (size_t a, size_t b)
{
  size_t sum;
  return __builtin_add_overflow (a, b, &sum) ? SIZE_MAX : sum;
}

/* Return the characters read by a search of at most LIMIT that passed over
   LENGTH of them.  */

static inline size_t
with_stop (size_t length, size_t limit)
{
  return length + (length < limit);
}

/* Check the SIZE bytes at START.  Only the quickest functions are worth the
   space of zzan_check_range's shortcut.  */

static inline void
check_read (const void *start, size_t size)
{
  zzan_check_range_fully (start, size, ZZAN_READ);
}

static inline void
check_write (const void *start, size_t size)
{
  zzan_check_range_fully (start, size, ZZAN_WRITE);
}

/* Check bytes that the call does more with than copy, and that have no
   padding.  */

static inline void
check_used (const void *start, size_t size)
{
  IF_USES (zzan_use_range (start, size));
  check_read (start, size);
}

/* Check the object at POINTER, unless that is null.  */
#define CHECK_IN(pointer)						\
  check_read (pointer, (pointer) ? sizeof *(pointer) : 0)
#define CHECK_OUT(pointer)						\
  check_write (pointer, (pointer) ? sizeof *(pointer) : 0)

/* Check SIZE bytes at START like zzan_check_range, but do not fault if
   they are not mapped.  */
void zzan_check_gently (const void *start, size_t size,
			enum zzan_direction direction);

/* The same, unless START is null.  */

static inline void
check_if_given (const void *start, size_t size, enum zzan_direction direction)
{
  if (start)
    zzan_check_gently (start, size, direction);
}

/* Check the SIZE bytes at START, which a system call is about to read, and
   return true if we can read them too.  */
bool zzan_check_readable (const void *start, size_t size);

/* Report if FUNCTION's ranges TO and FROM, of the given sizes, overlap.  */

void zzan_overlap_found (const char *function, const void *to, size_t to_size,
			 const void *from, size_t from_size);

static ALWAYS_INLINE void
check_overlap (const char *function, const void *to, size_t to_size,
	       const void *from, size_t from_size)
{
  if (UNLIKELY ((uintptr_t) to - (uintptr_t) from < from_size
		|| (uintptr_t) from - (uintptr_t) to < to_size))
    zzan_overlap_found (function, to, to_size, from, from_size);
}

/* End a fortified call that would write SIZE bytes at START, more than the
   compiler found room for: with our report if we have one, else glibc's.  */
void zzan_fortify_failed (const void *start, size_t size)
  __attribute__ ((noreturn, cold));

/* Do that if COUNT characters of UNIT bytes exceed CAPACITY of them.  */

static ALWAYS_INLINE void
fortify (const void *start, size_t count, size_t capacity, size_t unit)
{
  if (UNLIKELY (count > capacity))
    zzan_fortify_failed (start, bytes (count, unit));
}

/* Return the limit to give a call that was asked to write up to COUNT
   characters of UNIT bytes at WRITE_LIMIT.  If a write of COUNT would end
   in a fatal report, that is less: it stops the write inside the redzone,
   so that the stack and the heap are whole for the report.  */

size_t zzan_clamp_slowly (const struct zzan_write_limit *write_limit,
			  size_t count, size_t unit);

static inline size_t
clamp (const struct zzan_write_limit *write_limit, size_t count, size_t unit)
{
  if (LIKELY (bytes (count, unit) <= write_limit->room))
    return count;
  return zzan_clamp_slowly (write_limit, count, unit);
}

/* Return how many bytes a system call touched, if RESULT is their number.
   One that failed for a bad address has tried the first.  */

static inline size_t
transferred (ssize_t result)
{
  return result >= 0 ? (size_t) result : errno == EFAULT;
}

/* Likewise for one that touches SIZE bytes unless RESULT is negative.  */

static inline size_t
on_success (long result, size_t size)
{
  return result >= 0 ? size : errno == EFAULT;
}

#endif /* ZZAN_ENTRY_LIBC_WRAP_H */
