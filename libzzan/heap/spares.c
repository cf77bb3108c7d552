/* Pages that pass from a large block that was freed to a later one.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "heap/spares.h"

#include "base/real.h"
#include "heap/groups.h"
#include "heap/quarantine.h"

/* Fewer pages than this do not repay the system calls.  */
#define LEAST_SPARE (64 * KIB)

/* There are at most this many spares and bytes.  Nor do they take more than
   a part of what the quarantine may, and so of any limit on memory.  */
#define MOST_SPARES 16
#define MOST_BYTES (16 * MIB)
#define PART_OF_QUARANTINE 4

/* Spare pages make a sparse block resident, so none is used while the bins hold
   more than this.  */
#define MOST_BINNED (64 * MIB)

/* Each spare is one mapping.  The oldest comes first.  */
static struct zzan_range spares[MOST_SPARES];
static size_t spare_count, spare_bytes;

/* Return true unless a process must account for its mappings, to be rewound
   or to be copied into twins.  */

static bool
may_move_p (void)
{
  return !zzan_page_interceptor && !zzan_options.twins;
}

/* Remove spare number I from the list, and return it.  */

static struct zzan_range
take_spare (size_t i)
{
  struct zzan_range spare = spares[i];
  spare_bytes -= spare.high - spare.low;
  for (spare_count--; i < spare_count; i++)
    spares[i] = spares[i + 1];
  return spare;
}

static void
drop_oldest (void)
{
  struct zzan_range spare = take_spare (0);
  zzan_unmap (spare.low, spare.high - spare.low);
}

/* Return how many of the SIZE bytes at START are in pages that the program has
   used, up to the last such page.  One that had only been cleared for the block
   does not count, or a sparse block would keep pages going round for ever.  */

static size_t
used_bytes (uintptr_t start, size_t size)
{
  /* The last page may be there only for the redzone.  */
  size_t used = size - ZZAN_KERNEL_PAGE;
  while (used && zzan_zeros_p ((char *) start + used - ZZAN_KERNEL_PAGE,
			       ZZAN_KERNEL_PAGE))
    used -= ZZAN_KERNEL_PAGE;
  return used == size - ZZAN_KERNEL_PAGE ? size : used;
}

void
zzan_keep_pages (uintptr_t start, size_t size)
{
  size_t most = min_size (MOST_BYTES,
			  zzan_quarantine_limit () / PART_OF_QUARANTINE);
  if (size < LEAST_SPARE || size > most || !may_move_p ())
    return;

  /* This fails if the program has changed the protection of only some pages,
     or mapped something else there.  */
  size = zzan_resident_bytes (start, size);
  uintptr_t spare = size < LEAST_SPARE ? 0 : zzan_move_away (start, size);
  if (!spare)
    return;

  size_t kept = used_bytes (spare, size);
  if (kept < LEAST_SPARE)
    kept = 0;
  if (kept < size)
    zzan_unmap (spare + kept, size - kept);
  if (!kept)
    return;
  while (spare_count == MOST_SPARES || spare_bytes + kept > most)
    drop_oldest ();
  spares[spare_count++] = (struct zzan_range) { spare, spare + kept };
  spare_bytes += kept;
}

/* Take and return the spare that is nearest to SIZE bytes, or else an empty
   range.  What a spare has over is lost, so it must not be most of it.  */

static struct zzan_range
take_nearest (size_t size)
{
  size_t best = MOST_SPARES, least = size;
  for (size_t i = 0; i < spare_count; i++)
    {
      size_t bytes = spares[i].high - spares[i].low;
      size_t difference = max_size (bytes, size) - min_size (bytes, size);
      if (difference <= least)
	{
	  best = i;
	  least = difference;
	}
    }
  return best < MOST_SPARES ? take_spare (best) : (struct zzan_range) { 0, 0 };
}

void
zzan_reuse_pages (uintptr_t start, size_t size)
{
  if (size < LEAST_SPARE || !may_move_p () || zzan_binned_bytes () > MOST_BINNED)
    return;
  zzan_lock (ZZAN_BIN_LOCK);
  struct zzan_range spare = take_nearest (size);
  zzan_unlock (ZZAN_BIN_LOCK);

  size_t bytes = spare.high - spare.low;
  if (bytes && zzan_move_over (spare.low, bytes, start, size))
    zzan_memset ((void *) start, 0, min_size (bytes, size));
}

bool
zzan_drop_spare_pages (void)
{
  zzan_lock (ZZAN_BIN_LOCK);
  bool any = spare_count;
  while (spare_count)
    drop_oldest ();
  zzan_unlock (ZZAN_BIN_LOCK);
  return any;
}
