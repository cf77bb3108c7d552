/* Find the blocks that nothing reaches.

   To show that there is no leak, it is enough to reach every block from some of
   the roots.  So under a fuzzer, where the heap keeps count of its blocks, a
   search first tries the roots that sufficed before.  It reads all of them only
   if that leaves blocks over, and even then stops as soon as none is.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "leaks/search.h"

#include "base/kernel.h"
#include "heap/allocate.h"
#include "heap/locate.h"
#include "heap/tally.h"
#include "leaks/hints.h"
#include "process/modules.h"

/* The most that a cheap search does.  */
#define CHEAP_BLOCKS 64
#define CHEAP_BYTES (12 * KIB)

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

struct search
{
  struct zzan_marker marker;
  const struct zzan_own_frames *frames;
  struct zzan_array *leaks;
  size_t blocks;		/* Live and not exempt, as far as counted.  */
};

void
zzan_lock_searches (void)
{
  pthread_mutex_lock (&lock);
}

void
zzan_unlock_searches (void)
{
  pthread_mutex_unlock (&lock);
}

/* Return the number of blocks that must be reached, or SIZE_MAX if that takes a
   walk of the heap.  */

static size_t
known_goal (void)
{
  return (zzan_tally.kept && __libc_single_threaded ? zzan_tally.blocks
	  : SIZE_MAX);
}

/* Have MARKER scan the parts of exempt blocks that have hints.  */

static void
scan_hinted_blocks (struct zzan_marker *marker)
{
  size_t count;
  const uintptr_t *hints = zzan_hints (&count);
  for (size_t i = 0; i < count && !zzan_marker_done_p (marker); i++)
    {
      struct zzan_block block;
      struct zzan_span *span;
      uintptr_t hint = hints[i];
      if (zzan_locate (hint, &block, &span)
	  && block.record->state == ZZAN_LIVE && block.record->exempt)
	zzan_scan_unguarded (zzan_hinted_part (zzan_block_range (&block), hint),
			     marker);
    }
}

/* Have MARKER mark what the likely roots reach, in a lone thread that has
   FRAMES.  */

static void
reach_likely (struct zzan_marker *marker, const struct zzan_own_frames *frames)
{
  zzan_scan_process (marker, ZZAN_LIKELY_ROOTS);
  scan_hinted_blocks (marker);
  zzan_follow (marker, ZZAN_SMALL_BLOCKS);
  zzan_scan_own_thread (marker, frames, ZZAN_LIKELY_ROOTS);
  zzan_follow (marker, ZZAN_ALL_BLOCKS);
}

/* Count BLOCK for the search at DATA, or scan it if it is exempt.  */

static void
count_or_scan (const struct zzan_block *block, void *data)
{
  struct search *search = data;
  if (!block->record->exempt)
    {
      search->blocks++;
      return;
    }
  search->marker.hinted = block->start;
  zzan_scan_block (&search->marker, zzan_block_range (block));
  search->marker.hinted = 0;
}

/* Mark for SEARCH all that the roots reach, with those of THREADS.  */

static void
reach_all (struct search *search, const struct zzan_array *threads)
{
  struct zzan_marker *marker = &search->marker;
  zzan_scan_process (marker, ZZAN_ALL_ROOTS);
  zzan_scan_own_thread (marker, search->frames, ZZAN_ALL_ROOTS);
  ZZAN_FOR_EACH (const struct zzan_suspended, thread, threads)
    zzan_scan_thread (marker, thread);
  zzan_follow (marker, ZZAN_SMALL_BLOCKS);

  /* With a known goal, the large blocks may spare us the walk.  Otherwise the
     walk may spare us those.  */
  if (marker->goal != SIZE_MAX)
    zzan_follow (marker, ZZAN_ALL_BLOCKS);
  if (zzan_marker_done_p (marker))
    return;
  zzan_heap_visit_unlocked (count_or_scan, search);
  marker->goal = search->blocks;
  zzan_follow (marker, ZZAN_ALL_BLOCKS);
  zzan_scan_dormant (marker);
  zzan_follow (marker, ZZAN_ALL_BLOCKS);
}

/* If BLOCK is leaked, mark what it points to for the search at DATA.  */

static void
scan_if_leaked (const struct zzan_block *block, void *data)
{
  struct zzan_marker *marker = &((struct search *) data)->marker;
  if (!block->record->exempt && zzan_reach_of (marker, block) != ZZAN_REACHED)
    zzan_scan_block (marker, zzan_block_range (block));
}

/* If BLOCK is leaked, add it to the leaks of the search at DATA.  */

static void
list_if_leaked (const struct zzan_block *block, void *data)
{
  struct search *search = data;
  enum zzan_reach reach = zzan_reach_of (&search->marker, block);
  if (block->record->exempt || reach == ZZAN_REACHED)
    return;
  struct zzan_leak *leak = zzan_array_append (search->leaks, sizeof *leak);
  if (!leak)
    search->marker.failure = "out of memory";
  else
    *leak = (struct zzan_leak) {
      .range = zzan_block_range (block), .indirect = reach == ZZAN_INDIRECT,
      .trace = (block->record->allocation_known
		? zzan_history (block)->allocation.trace : 0)
    };
}

/* Do the search at DATA from all the roots.  */

static void
search_fully (void *data)
{
  struct search *search = data;
  struct zzan_marker *marker = &search->marker;
  struct zzan_array threads = { NULL, 0, 0 };
  bool threaded = !__libc_single_threaded;
  marker->failure = threaded ? zzan_suspend_others (&threads) : NULL;
  if (!marker->failure)
    {
      zzan_start_marker (marker, known_goal ());
      reach_all (search, &threads);
    }
  if (!zzan_marker_done_p (marker))
    {
      zzan_start_on_leaks (marker);
      zzan_heap_visit_unlocked (scan_if_leaked, search);
      zzan_heap_visit_unlocked (list_if_leaked, search);
    }
  if (threaded)
    zzan_resume_others ();
  zzan_array_release (&threads);
}

struct zzan_outcome
zzan_search (const struct zzan_own_frames *frames, struct zzan_array *leaks)
{
  size_t goal = known_goal ();
  if (goal == 0)
    return (struct zzan_outcome) { NULL, true };

  struct search search = { .frames = frames, .leaks = leaks };
  struct zzan_marker *marker = &search.marker;
  if (goal != SIZE_MAX)
    {
      zzan_start_marker (marker, goal);
      reach_likely (marker, frames);
      bool cheap = goal <= CHEAP_BLOCKS && marker->scanned <= CHEAP_BYTES;
      if (marker->marked >= goal)
	return (struct zzan_outcome) { NULL, cheap };
    }

  /* A signal handler could move a pointer past the scan, which might then take
     a block for a leak.  */
  uint64_t mask = zzan_hold_signals ();
  zzan_lock_searches ();
  zzan_with_modules_fixed (search_fully, &search);
  zzan_unlock_searches ();
  zzan_mask_signals (SIG_SETMASK, mask);
  return (struct zzan_outcome) { marker->failure, false };
}
