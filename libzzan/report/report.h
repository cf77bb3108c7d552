/* Report errors.

   Each report starts at the innermost frame outside the runtime.  It
   returns, with errno unchanged, under halt_on_error=0 and when the
   sanitizer is disabled.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_REPORT_REPORT_H
#define ZZAN_REPORT_REPORT_H

#include "base/fault.h"

/* An access of SIZE bytes, or 0 if that is unknown, met FAULT.  */
void zzan_report_access (const struct zzan_fault *fault, size_t size,
			 enum zzan_direction direction);

/* Likewise, with the details that REPORT prints.  */
struct zzan_report;
void zzan_report_access_with (struct zzan_report *report,
			      const struct zzan_fault *fault, size_t size,
			      enum zzan_direction direction);

/* As zzan_report_access, from a signal handler, for the instruction that the ucontext_t
   CONTEXT is about to run.  */
void zzan_report_sample (const struct zzan_fault *fault, size_t size,
			 enum zzan_direction direction, const void *context);

/* Likewise, but the instruction has faulted, so that halt_on_error=0 cannot
   apply.  */
void zzan_report_trap (const struct zzan_fault *fault, size_t size,
		       enum zzan_direction direction, const void *context);

/* Code that we do not check overwrote a redzone, as FAULT describes.  */
void zzan_report_damage (const struct zzan_fault *fault);

/* A call was given SIZE, which is negative as a signed number.  */
void zzan_report_negative_size (size_t size);

/* FUNCTION was given two ranges that overlap.  */
void zzan_report_overlap (const char *function, const void *a, size_t a_size,
			  const void *b, size_t b_size);

/* BLOCK was freed again.  */
void zzan_report_double_free (const struct zzan_object *block);

/* ADDRESS, at which no block starts, was freed.  */
void zzan_report_bad_free (uintptr_t address);

/* ADDRESS, at which no live block starts, was given to malloc_usable_size or
   the like.  ERROR is "bad-" and the function's name.  */
void zzan_report_bad_usable_size (const char *error, uintptr_t address);

/* BLOCK came from ALLOCATOR, such as "operator new []", and was given to
   DEALLOCATOR.  */
void zzan_report_mismatch (const struct zzan_object *block,
			   const char *allocator, const char *deallocator);

/* BLOCK, allocated with BLOCK_ALIGN, was deleted as an object of SIZE and
   ALIGN.  An alignment is 0 for the default.  */
void zzan_report_delete_type (const struct zzan_object *block,
			      size_t block_align, size_t size, size_t align);

enum zzan_refusal
{
  ZZAN_TOO_BIG,			/* A is the size, B the limit.  */
  ZZAN_OUT_OF_MEMORY,		/* A is the size.  */
  ZZAN_OVER_RSS_LIMIT,		/* A is the size, B the limit.  */
  ZZAN_CALLOC_OVERFLOW,		/* A times B overflows.  */
  ZZAN_REALLOCARRAY_OVERFLOW,
  ZZAN_BAD_ALIGNMENT		/* A is the alignment.  */
};

/* An allocation failed for REASON, and may not return null.  */
void zzan_report_refusal (enum zzan_refusal reason, size_t a, size_t b);

/* RESIDENT bytes have been in memory, which is over LIMIT.  */
void zzan_report_memory_limit (size_t limit, size_t resident);

#endif /* ZZAN_REPORT_REPORT_H */
