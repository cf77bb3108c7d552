/* Choose where each block goes, and judge each free.

   In the compact layout a run starts in the nursery and, if it turns out
   to be long, moves on to the arena.  Large blocks go to the bins.  In the
   wide layout all blocks do, while the kernel's limits allow.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "heap/allocate.h"
#include "base/proc.h"
#include "heap/cache.h"
#include "heap/groups.h"
#include "heap/guard.h"
#include "heap/heap.h"
#include "heap/locate.h"
#include "heap/quarantine.h"
#include "heap/spares.h"
#include "heap/tally.h"
#include "process/print.h"
#include "process/start.h"
#include "process/threads.h"

/* A block too large for a size class is better checked in the arena than in a
   bin, where a bad access is a fault: no run goes on from that, it takes a handler
   to report it, and a system call may just fail.  But in the arena all its pages
   are resident.  So that takes such blocks only up to this total, or once the bins
   have this many mappings.  */
#define MOST_LONE_BYTES (16 * MIB)
#define MANY_MAPPINGS 8192

static struct
{
  bool on;
  bool gave_way;
  /* What the layout may take, leaving the rest to the program.  */
  size_t most_mappings, most_bytes;
} wide;

/* Requests of up to this size may take the quick path.  It is 0 until the heap
   exists, and if the options ask for what that path leaves out.  */
static size_t most_quick;

/* Use the wide layout from now on.  */

static void
start_wide (void)
{
  size_t limit = zzan_mapping_limit ();
  wide.most_mappings = limit / 4 * 3;
  wide.most_bytes = zzan_memory_limit () / 4;
  zzan_bins_start_wide (limit / 6);
  wide.on = true;
  most_quick = 0;
}

void
zzan_heap_prefer_wide (void)
{
  if (zzan_options.layout == ZZAN_LAYOUT_AS_COMPILED && !wide.on)
    start_wide ();
}

bool
zzan_heap_prepare (void)
{
  zzan_start ();
  zzan_lock (ZZAN_NURSERY_LOCK);
  if (zzan_heap_base == ZZAN_NO_BASE && zzan_nursery_start ())
    {
      zzan_arena_start ();
      zzan_quarantine_start ();
      if (!wide.on && !zzan_options.stats)
	most_quick = zzan_fill_size (ZZAN_KERNEL_PAGE);
      if (zzan_options.layout == ZZAN_LAYOUT_WIDE)
	start_wide ();
    }
  zzan_unlock (ZZAN_NURSERY_LOCK);
  return zzan_heap_base != ZZAN_NO_BASE;
}

/* Return true if the arena and the nursery can take REQUEST.  */

static inline bool
sharable_p (struct zzan_request request)
{
  return (request.size + zzan_alignment_slack (request.record)
	  <= ZZAN_MAX_SHARED);
}

/* Make *BLOCK for REQUEST, in the compact layout.  Return false if out of
   memory.  */

static bool
place_compact (struct zzan_request request, struct zzan_block *block)
{
  size_t size = request.size;
  if (!sharable_p (request))
    {
      zzan_nursery_count (size);
      return zzan_bin_allocate (request,
				zzan_short_run_p () ? ZZAN_FRUGAL : ZZAN_FAST,
				block);
    }
  if (zzan_short_run_p () && zzan_nursery_allocate (request, block))
    return true;

  bool arena_first = (size <= ZZAN_MAX_CLASSED
		      || zzan_binned_mappings () >= MANY_MAPPINGS
		      || (!zzan_short_run_p ()
			  && zzan_lone_bytes () + size <= MOST_LONE_BYTES));
  return ((!arena_first && zzan_bin_allocate (request, ZZAN_FRUGAL, block))
	  || zzan_cache_allocate (request, block));
}

/* Likewise in the wide layout.  */

static bool
place_wide (struct zzan_request request, struct zzan_block *block)
{
  zzan_bins_keep_within (wide.most_mappings, wide.most_bytes);
  bool affordable = (zzan_binned_mappings () < wide.most_mappings
		     && zzan_binned_bytes () + request.size < wide.most_bytes);
  return ((affordable || !sharable_p (request))
	  && zzan_bin_allocate (request, ZZAN_WIDE, block));
}

/* Likewise in whichever layout can, and by any means.  */

static bool __attribute__ ((noinline))
place (struct zzan_request request, struct zzan_block *block)
{
  if (wide.on && place_wide (request, block))
    return true;

  if (!place_compact (request, block))
    {
      /* A fuzzer asks for absurd sizes all the time, and those must not
	 empty the quarantine.  Nor could they be met if they did.  */
      if (request.size > zzan_memory_limit ()
	  || (zzan_memory_limit () == SIZE_MAX && request.size > GIB))
	return false;
      zzan_cache_flush ();
      zzan_drain_quarantine ();
      zzan_arena_trim ();
      zzan_drop_spare_pages ();
      if (!place_compact (request, block)
	  && !(sharable_p (request) && zzan_nursery_allocate (request, block)))
	return false;
    }

  if (wide.on && zzan_area_of (block->start) < ZZAN_FIRST_BIN_AREA
      && !__atomic_exchange_n (&wide.gave_way, true, __ATOMIC_RELAXED))
    zzan_print ("ReZZan: the wide layout is out of mappings or address space;"
		" blocks get the compact layout while that lasts\n");
  return true;
}

/* Return the history of BLOCK if EVENT is worth keeping there, or null.  */

static inline struct zzan_history *
history_for (const struct zzan_block *block, struct zzan_event event)
{
  if (LIKELY (!event.trace && !event.thread)
      || !zzan_reach (block->histories,
		      (block->number + 1) * sizeof (struct zzan_history)))
    return NULL;
  return zzan_history (block);
}

/* Return the request for the arguments of zzan_heap_allocate, with FILLED bytes
   that get the fill.  */

static inline struct zzan_request
make_request (size_t size, size_t align, enum zzan_family family, size_t filled)
{
  union zzan_record record = {
    .state = ZZAN_LIVE, .family = family, .size = size,
    .align_log = align ? __builtin_ctzl (align) : 0
  };
  return (struct zzan_request) { size, record, filled };
}

/* Make the new BLOCK live, with RECORD and TRACE, and return it.  */

static ALWAYS_INLINE void *
publish (const struct zzan_block *block, union zzan_record record,
	 uint32_t trace)
{
  struct zzan_event event = { trace, zzan_thread_number () };
  struct zzan_history *history = history_for (block, event);
  if (history)
    {
      history->allocation = event;
      record.allocation_known = true;
    }
  __atomic_store_n (&block->record->bits, record.bits, __ATOMIC_RELEASE);
  zzan_tally_block (block->start, record, 1);
  return (void *) block->start;
}

/* As zzan_heap_allocate, for any request.  */

static void * __attribute__ ((noinline))
allocate_slowly (size_t size, size_t align, enum zzan_family family,
		 enum zzan_contents contents, uint32_t trace)
{
  if (UNLIKELY (size >= ZZAN_MAX_BLOCK || align > ZZAN_MAX_ALIGN)
      || (UNLIKELY (zzan_heap_base == ZZAN_NO_BASE) && !zzan_heap_prepare ()))
    return NULL;

  struct zzan_request request
    = make_request (size, align, family,
		    contents == ZZAN_FILLED ? zzan_fill_size (size) : 0);
  struct zzan_block block;
  return place (request, &block) ? publish (&block, request.record, trace) : NULL;
}

/* Return the request for a block of SIZE bytes, at most `most_quick', with
   CONTENTS for FAMILY.  */

static inline struct zzan_request
quick_request (size_t size, enum zzan_family family, enum zzan_contents contents)
{
  return make_request (size, 0, family, contents == ZZAN_FILLED ? size : 0);
}

/* As zzan_heap_allocate, for such a block in a short run.  */

static void * __attribute__ ((noinline))
allocate_in_nursery (size_t size, enum zzan_family family,
		     enum zzan_contents contents, uint32_t trace)
{
  struct zzan_request request = quick_request (size, family, contents);
  struct zzan_block block;
  return (LIKELY (zzan_nursery_allocate (request, &block))
	  ? publish (&block, request.record, trace)
	  : allocate_slowly (size, 0, family, contents, trace));
}

void *
zzan_heap_allocate (size_t size, size_t align, enum zzan_family family,
		    enum zzan_contents contents, uint32_t trace)
{
  if (UNLIKELY (size - 1 >= most_quick || align))
    return allocate_slowly (size, align, family, contents, trace);
  if (zzan_short_run_p ())
    return allocate_in_nursery (size, family, contents, trace);

  struct zzan_request request = quick_request (size, family, contents);
  struct zzan_block block;
  return (LIKELY (zzan_cache_allocate_quickly (request, &block))
	  ? publish (&block, request.record, trace)
	  : allocate_slowly (size, 0, family, contents, trace));
}

/* Return the first word from START to END that is not a token, or 0.  */

static uintptr_t
first_damage (uintptr_t start, uintptr_t end)
{
  uintptr_t word = zzan_find_damage (start, end);
  return word < end ? word : 0;
}

/* Return true if the byte at ADDRESS, in a block's padding, is as it was
   written.  A container may have put a token in its word.  */

static bool
padding_whole_p (uintptr_t address)
{
  uint8_t byte = *(const uint8_t *) address;
  uint64_t token = zzan_token (align_down (address, REZZAN_WORD), 0, 0);
  return (byte == REZZAN_TAG
	  || (zzan_containers_exist
	      && byte == ((const uint8_t *) &token)[address % REZZAN_WORD]));
}

/* Likewise for the first token after a block that ends at END, whose boundary
   a container may have lowered.  */

static bool
first_token_whole_p (uintptr_t end)
{
  uintptr_t word = align_up (end, REZZAN_WORD);
  uint64_t token = *(zzan_word *) word;
  unsigned boundary = (zzan_containers_exist && zzan_ends_by_p (token, end)
		       ? zzan_token_boundary (token) : end % REZZAN_WORD);
  return token == zzan_token (word, REZZAN_KIND_HEAP, boundary);
}

uintptr_t
zzan_heap_find_damage (const struct zzan_block *block)
{
  uintptr_t start = block->start;
  size_t size = block->size;
  if (LIKELY (zzan_guards_whole_p (start, size)))
    return 0;

  uintptr_t end = start + size, word = align_up (end, REZZAN_WORD);
  if (!zzan_word_precision)
    for (uintptr_t byte = end; byte < word; byte++)
      if (!padding_whole_p (byte))
	return byte;
  if (!first_token_whole_p (end))
    return word;
  return (first_damage (word, word + zzan_redzone (size))
	  ? : first_damage (start - ZZAN_MIN_GAP, start));
}

/* Put back the tokens around the live block of SIZE bytes at START.  */

static void __attribute__ ((cold))
repair_guards (uintptr_t start, size_t size)
{
  uintptr_t end = start + size;
  zzan_guard_end (end, align_up (end, ZZAN_ALIGN) + zzan_redzone (size),
		  REZZAN_KIND_HEAP);

  /* The first word may hold the boundary of the block before.  */
  uintptr_t word = start - ZZAN_MIN_GAP;
  if (!first_damage (word, start))
    return;
  size_t room;
  zzan_heap_room (word - REZZAN_WORD, &room);
  *(zzan_word *) word = zzan_token (word, REZZAN_KIND_HEAP, room % REZZAN_WORD);
  zzan_fill (word + REZZAN_WORD, start, REZZAN_KIND_HEAP);
}

void
zzan_heap_repair (const struct zzan_block *block)
{
  repair_guards (block->start, block->size);
}

/* Return the alignment that was asked for the block that has RECORD.
   A record does not tell an alignment of 1 from the default.  */

static inline size_t
asked_alignment (union zzan_record record)
{
  return align_down ((size_t) 1 << record.align_log, 2);
}

/* Say whether CLAIM is true of a block of SIZE bytes that has RECORD.  */

static inline enum zzan_free_status
judge_claim (const struct zzan_claim *claim, union zzan_record record,
	     size_t size)
{
  if (UNLIKELY (record.family != claim->family))
    return zzan_options.alloc_dealloc_mismatch ? ZZAN_WRONG_FAMILY : ZZAN_SOUND;
  if (UNLIKELY ((claim->size != ZZAN_ANY_SIZE && claim->size != size)
		|| (claim->family != ZZAN_MALLOC
		    && (align_down (claim->align, 2)
			!= asked_alignment (record)))))
    return ZZAN_WRONG_TYPE;
  return ZZAN_SOUND;
}

enum zzan_free_status
zzan_heap_inspect (uintptr_t address, const struct zzan_claim *claim,
		   struct zzan_finding *finding)
{
  struct zzan_block block;
  struct zzan_span *span;
  if (!zzan_locate (address, &block, &span))
    return (zzan_between_blocks_p (address) ? ZZAN_NOT_A_BLOCK
	    : ZZAN_NOT_IN_HEAP);
  union zzan_record record = zzan_read_record (block.record);
  if (block.start != address || record.state == ZZAN_UNUSED)
    return ZZAN_NOT_A_BLOCK;
  if (record.state == ZZAN_FREED)
    return ZZAN_ALREADY_FREED;

  *finding = (struct zzan_finding) {
    { record.family, block.size, asked_alignment (record) },
    zzan_heap_find_damage (&block)
  };
  if (finding->damage)
    return ZZAN_DAMAGED;
  return judge_claim (claim, record, block.size);
}

/* Change the record at PLACE from OLD to NEW.  Return false if another
   thread has changed it first.  */

static inline bool
replace_record (union zzan_record *place, union zzan_record old,
		union zzan_record new)
{
  if (!__libc_single_threaded)
    return __atomic_compare_exchange_n (&place->bits, &old.bits, new.bits,
					false, __ATOMIC_ACQ_REL,
					__ATOMIC_RELAXED);
  __atomic_store_n (&place->bits, new.bits, __ATOMIC_RELEASE);
  return true;
}

/* As zzan_heap_free, given that ADDRESS is in AREA.  */

static ALWAYS_INLINE bool
free_in_area (size_t area, uintptr_t address, const struct zzan_claim *claim,
	      uint32_t trace)
{
  struct zzan_block block;
  struct zzan_span *span = NULL;
  if (UNLIKELY (!zzan_locate_in (area, address, &block, &span)))
    return false;
  union zzan_record record = zzan_read_record (block.record);
  if (UNLIKELY (block.start != address || record.state != ZZAN_LIVE))
    return false;

  if (UNLIKELY (!claim))
    repair_guards (address, block.size);
  else if (UNLIKELY (judge_claim (claim, record, block.size) != ZZAN_SOUND
		     || !zzan_guards_whole_p (address, block.size)))
    return false;

  struct zzan_event event = { trace, zzan_thread_number () };
  struct zzan_history *history = history_for (&block, event);
  union zzan_record freed = record;
  freed.state = ZZAN_FREED;
  freed.release_known = history != NULL;
  if (UNLIKELY (!replace_record (block.record, record, freed)))
    return false;
  if (history)
    history->release = event;
  zzan_tally_block (address, record, -1);

  if (area == ZZAN_ARENA_AREA)
    zzan_cache_retire (span, &block);
  else if (area == ZZAN_NURSERY_AREA)
    zzan_nursery_retire (address, block.size);
  else
    zzan_bin_retire (&block);
  return true;
}

/* Likewise for an AREA that is neither the arena's nor the nursery's.  */

static bool __attribute__ ((noinline))
free_elsewhere (size_t area, uintptr_t address, const struct zzan_claim *claim,
		uint32_t trace)
{
  return free_in_area (area, address, claim, trace);
}

bool
zzan_heap_free (uintptr_t address, const struct zzan_claim *claim,
		uint32_t trace)
{
  /* Each call gets a copy that is pared down to its area.  */
  size_t area = zzan_area_of (address);
  if (area == ZZAN_ARENA_AREA)
    return free_in_area (ZZAN_ARENA_AREA, address, claim, trace);
  if (area == ZZAN_NURSERY_AREA)
    return free_in_area (ZZAN_NURSERY_AREA, address, claim, trace);
  return free_elsewhere (area, address, claim, trace);
}

/* Describe in *BLOCK the live block that holds or starts at ADDRESS, and in
   *RECORD what its record says.  Return false if there is none.  */

static bool
find_live (uintptr_t address, struct zzan_block *block,
	   union zzan_record *record)
{
  struct zzan_span *span;
  if (!zzan_locate (address, block, &span)
      || address - block->start >= max_size (block->size, 1))
    return false;
  *record = zzan_read_record (block->record);
  return record->state == ZZAN_LIVE;
}

bool
zzan_heap_retrace (uintptr_t address, uint32_t trace)
{
  struct zzan_block block;
  union zzan_record record;
  if (!find_live (address, &block, &record))
    return false;

  struct zzan_event event = { trace, zzan_thread_number () };
  struct zzan_history *history = history_for (&block, event);
  if (history)
    history->allocation = event;
  union zzan_record updated = record;
  updated.allocation_known = history != NULL;
  return replace_record (block.record, record, updated);
}

bool
zzan_heap_exempt (uintptr_t address)
{
  struct zzan_block block;
  union zzan_record record;
  if (!find_live (address, &block, &record))
    return false;

  union zzan_record updated = record;
  updated.exempt = true;
  if (!record.exempt && replace_record (block.record, record, updated))
    zzan_tally_block (block.start, record, -1);
  return true;
}

size_t
zzan_heap_allocations (void)
{
  if (zzan_heap_base == ZZAN_NO_BASE)
    return 0;
  return (zzan_nursery ()->count + zzan_cache_allocations ()
	  + zzan_bin_allocations ());
}
