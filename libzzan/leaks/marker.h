/* Mark the blocks that memory points to, and those that they point to.

   Any word that holds an address within a live block counts as a pointer.
   Freed blocks hold tokens, and are never read anyway.  Exempt blocks are not
   marked or followed: they are roots.

   There is one marker at a time, and no other thread runs while it works.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_LEAKS_MARKER_H
#define ZZAN_LEAKS_MARKER_H

#include "heap/block.h"

struct zzan_marker
{
  /* For each area, a byte for each block.  A block is marked if its byte is at
     least FIRST_MARK, so that earlier markers' need no erasing.  */
  uint8_t *marks[ZZAN_AREAS];
  uint8_t first_mark, mark;
  size_t records;		/* The number of those bytes.  */
  size_t patience;		/* Steps along lists before they are swept for.  */
  size_t marked;
  size_t scanned;		/* In bytes.  */
  size_t goal;			/* Stop at so many; SIZE_MAX if unknown.  */
  uintptr_t source;		/* The block being read, or 0.  */
  uintptr_t hinted;		/* The start of a range to hint at, or 0.  */
  const char *failure;		/* Why the marks cannot be trusted, or null.  */
};

/* Map the memory that markers work in, and return true if it is there.  */
bool zzan_prepare_markers (void);

/* Make *MARKER, with no block marked, to stop at GOAL.  */
void zzan_start_marker (struct zzan_marker *marker, size_t goal);

/* Return true if MARKER has no reason to go on.  */

static inline bool
zzan_marker_done_p (const struct zzan_marker *marker)
{
  return marker->marked >= marker->goal || marker->failure;
}

/* Return the byte that MARKER has for BLOCK.  */

static inline uint8_t *
zzan_mark_byte (const struct zzan_marker *marker, const struct zzan_block *block)
{
  return &marker->marks[zzan_area_of (block->start)][block->number];
}

/* Have MARKER mark the block that POINTER keeps, and return true, if there is
   one that is not marked.  */
bool zzan_mark (struct zzan_marker *marker, uintptr_t pointer);

/* Mark for the marker at DATA the blocks that RANGE points to.  All of RANGE
   can be read.  */
void zzan_scan (struct zzan_range range, void *data);

/* Likewise, but pass over the pages that cannot.  */
void zzan_scan_readable (struct zzan_range range, void *data);

/* True if the program has had the C library make any page unreadable.  */
extern bool zzan_guard_pages_seen ZZAN_HIDDEN;

/* As zzan_scan_readable, for a RANGE that could be read unless the program has
   put guard pages in it.  To ask the kernel about each page costs more than to
   scan it, so under a fuzzer this relies on zzan_guard_pages_seen.  */
void zzan_scan_unguarded (struct zzan_range range, void *data);

/* Likewise for BLOCK, whose pointers to itself do not count.  */
void zzan_scan_block (struct zzan_marker *marker, struct zzan_range block);

enum zzan_extent
{
  ZZAN_SMALL_BLOCKS,		/* Leave those of a page or more for later.  */
  ZZAN_ALL_BLOCKS
};

/* Scan, to EXTENT, the blocks that MARKER has marked and not yet scanned.  */
void zzan_follow (struct zzan_marker *marker, enum zzan_extent extent);

/* Every block that the roots lead to is marked.  From now on, have MARKER mark
   those that it meets as ZZAN_INDIRECT.  */
void zzan_start_on_leaks (struct zzan_marker *marker);

enum zzan_reach
{
  ZZAN_DIRECT,			/* Nothing points to it.  */
  ZZAN_INDIRECT,		/* Only leaked blocks do.  */
  ZZAN_REACHED
};

/* Return what MARKER has found of BLOCK, which is live and not exempt.  */
enum zzan_reach zzan_reach_of (const struct zzan_marker *marker,
			       const struct zzan_block *block);

static inline struct zzan_range
zzan_block_range (const struct zzan_block *block)
{
  return (struct zzan_range) { block->start, block->start + block->size };
}

#endif /* ZZAN_LEAKS_MARKER_H */
