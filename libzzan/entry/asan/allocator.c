/* The calls in AddressSanitizer's allocator_interface.h, and its others on
   the heap as a whole.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "entry/allocator.h"
#include "heap/cache.h"
#include "heap/heap.h"
#include "heap/quarantine.h"
#include "report/statistics.h"
#include "report/turn.h"

/* A block has just the bytes that were asked for.  */

ZZAN_EXPORT size_t
__sanitizer_get_estimated_allocated_size (size_t size)
{
  return size;
}

ZZAN_EXPORT int
__sanitizer_get_ownership (const volatile void *block)
{
  size_t size;
  return zzan_live_block_p (block, &size);
}

ZZAN_EXPORT size_t
__sanitizer_get_allocated_size (const volatile void *block)
{
  size_t size;
  if (zzan_live_block_p (block, &size))
    return size;
  if (block)
    zzan_report_bad_usable_size ("bad-__sanitizer_get_allocated_size",
				 (uintptr_t) block);
  return 0;
}

/* Return the start of the live block that holds ADDRESS, or null.  */

ZZAN_EXPORT const void *
__sanitizer_get_allocated_begin (const void *address)
{
  struct zzan_object block;
  if (zzan_heap_find ((uintptr_t) address, &block)
      && block.storage == ZZAN_HEAP_BLOCK && !block.freed
      && (uintptr_t) address - block.start < max_size (block.size, 1))
    return (const void *) block.start;
  return NULL;
}

ZZAN_EXPORT size_t
__sanitizer_get_current_allocated_bytes (void)
{
  return zzan_live_bytes ();
}

ZZAN_EXPORT size_t
__sanitizer_get_heap_size (void)
{
  return zzan_mapped_bytes ();
}

/* Return the bytes that are mapped but neither live nor in quarantine.  */

ZZAN_EXPORT size_t
__sanitizer_get_free_bytes (void)
{
  size_t taken = zzan_live_bytes () + zzan_quarantine_bytes ();
  return max_size (zzan_mapped_bytes (), taken) - taken;
}

/* Return the bytes that the heap once had, and has given back.  */

ZZAN_EXPORT size_t
__sanitizer_get_unmapped_bytes (void)
{
  size_t mapped = zzan_mapped_bytes ();
  return max_size (zzan_peak_mapped_bytes (), mapped) - mapped;
}

/* Empty the quarantine, and give free memory back to the kernel.  */

ZZAN_EXPORT void
__sanitizer_purge_allocator (void)
{
  zzan_meet_thread ();
  if (!zzan_heap_prepare ())
    return;
  zzan_cache_flush ();
  zzan_drain_quarantine ();
  zzan_arena_trim ();
}

ZZAN_EXPORT void
__asan_print_accumulated_stats (void)
{
  zzan_print_statistics ();
}

/* Print the profile for the two arguments at DATA.  */

static void
print_profile (void *data)
{
  const size_t *arguments = data;
  zzan_print_heap_profile (arguments[0], arguments[1]);
}

ZZAN_EXPORT void
__sanitizer_print_memory_profile (size_t percent, size_t limit)
{
  zzan_with_turn (print_profile, (size_t[]) { percent, limit });
}

ZZAN_EXPORT int
__asan_update_allocation_context (void *address)
{
  return zzan_heap_retrace ((uintptr_t) address, zzan_caller_trace ());
}
