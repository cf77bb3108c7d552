/* What the malloc family and operator new have in common: they turn the
   heap's refusals into reports.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_ENTRY_ALLOCATOR_H
#define ZZAN_ENTRY_ALLOCATOR_H

#include "entry/poisoning.h"
#include "entry/threads.h"
#include "entry/watch.h"
#include "heap/allocate.h"
#include "report/report.h"
#include "unwind/trace.h"

/* Prepare all that a fork child would otherwise pay for.  Blocks may exist
   by then.  */
void zzan_allocator_start (void);

/* Begin a call of the allocator.  Return the number of the program's stack,
   if stacks are kept.  */

static inline uint32_t
zzan_caller_trace (void)
{
  zzan_meet_thread ();
  return zzan_options.malloc_context_size ? zzan_record_trace () : 0;
}

/* Likewise for a call that is about to free BLOCK.  */

static inline uint32_t
zzan_begin_release (const void *block)
{
  zzan_meet_thread ();
  return (UNLIKELY (zzan_options.malloc_context_size | zzan_options.watch_heap)
	  ? zzan_watch_release (block) : 0);
}

/* Return true if max_allocation_size_mb forbids a block of SIZE bytes.  */

static inline bool
zzan_forbidden_size_p (size_t size)
{
  return (zzan_options.max_allocation_size
	  && size > zzan_options.max_allocation_size);
}

/* As zzan_heap_allocate, within the options' limits.  */

static inline void *
zzan_try_allocate (size_t size, size_t align, enum zzan_family family,
		   enum zzan_contents contents, uint32_t trace)
{
  return (UNLIKELY (zzan_options.watch_heap)
	  ? zzan_allocate_watched (size, align, family, contents, trace)
	  : zzan_heap_allocate (size, align, family, contents, trace));
}

/* An allocation has failed for REASON, with the values A and B.  Report
   that if the options say so.  */
void zzan_refuse (enum zzan_refusal reason, size_t a, size_t b);

/* Likewise when zzan_try_allocate has failed for SIZE bytes.  */
void zzan_refuse_size (size_t size);

/* Report STATUS, with FINDING, on freeing ADDRESS with CLAIM.  */
void zzan_report_free_status (enum zzan_free_status status, uintptr_t address,
			      const struct zzan_claim *claim,
			      const struct zzan_finding *finding);

/* Report each live block whose redzones were overwritten.  */
void zzan_verify_heap (void);

/* The slow path of zzan_free.  */
void zzan_free_doubtful (void *block, const struct zzan_claim *claim,
			 uint32_t trace);

/* Free BLOCK, which may be null, with CLAIM, or report why not.  */

static inline void
zzan_free (void *block, struct zzan_claim claim)
{
  if (!block)
    return;
  uint32_t trace = zzan_begin_release (block);
  zzan_forget_poison (block);
  if (UNLIKELY (!zzan_heap_free ((uintptr_t) block, &claim, trace)))
    zzan_free_doubtful (block, &claim, trace);
}

enum zzan_owner
{
  ZZAN_NO_OWNER,
  ZZAN_PROGRAM_OWNS,		/* It has an allocator of its own.  */
  ZZAN_LIBC_OWNS,
  ZZAN_EXECUTABLE_OWNS		/* It has another copy of the runtime.  */
};

/* Return the allocator that may have made BLOCK, which is not in the heap.  */
enum zzan_owner zzan_foreign_owner (const void *block);

/* Return true if the interposer that is linked as PUBLIC is not OWN, the
   runtime's definition of it.  */
bool zzan_replaced_p (const void *public, const void *own);

/* Return true if the program has its own malloc, free, or one of their
   close kin.  */
bool zzan_malloc_replaced_p (void);

#endif /* ZZAN_ENTRY_ALLOCATOR_H */
