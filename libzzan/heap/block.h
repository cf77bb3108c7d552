/* A heap block, its record and its redzones.

   Records lie in tables apart from the blocks, so that no overflow can
   change what the heap knows.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_HEAP_BLOCK_H
#define ZZAN_HEAP_BLOCK_H

#include "rezzan-abi.h"
#include "base/object.h"
#include "heap/space.h"
#include "process/options.h"

/* Every block is aligned to this.  */
#define ZZAN_ALIGN ((size_t) 16)
#define ZZAN_MAX_ALIGN ((size_t) 1 << 31)

/* The narrowest redzone, and the largest block that may have it.  */
#define ZZAN_MIN_GAP ((size_t) 32)
#define ZZAN_MOST_NARROW 96

_Static_assert (ZZAN_MIN_GAP == REZZAN_MIN_REDZONE,
		"the compiler spaces its probes by this");

/* Blocks of different size classes are at least this far apart.  */
#define ZZAN_MOAT (64 * KIB)

/* A larger block always has a mapping to itself.  */
#define ZZAN_MAX_SHARED ((size_t) 1 << 20)

enum zzan_family
{
  ZZAN_MALLOC,
  ZZAN_NEW,
  ZZAN_NEW_ARRAY
};

enum zzan_state
{
  ZZAN_UNUSED,
  ZZAN_LIVE,
  ZZAN_FREED
};

union zzan_record
{
  uint32_t bits;
  struct
  {
    unsigned state : 2;
    unsigned family : 2;
    unsigned align_log : 5;	/* As asked for; 0 for the default.  */
    unsigned allocation_known : 1;	/* These are in its history.  */
    unsigned release_known : 1;
    unsigned size : 21;		/* Unless it has a mapping to itself.  */
  };
  /* A live block has had no release, so that bit serves another purpose.  */
  struct
  {
    unsigned : 10;
    unsigned exempt : 1;	/* It is no leak, nor is what it points to.  */
  };
};

_Static_assert (ZZAN_MAX_SHARED < 1 << 21, "a record holds the size");

/* An event that is all zeros is not stored, so a run with one thread and
   no stack traces never maps a table of these.  */

struct zzan_history
{
  struct zzan_event allocation, release;
};

/* A block, as one of the heap's parts finds or makes it.  */

struct zzan_block
{
  uintptr_t start;
  size_t size;
  union zzan_record *record;
  struct zzan_table *histories;
  size_t number;		/* Its place in that table.  */
};

/* A block that is to be made.  */

struct zzan_request
{
  size_t size;
  union zzan_record record;
  uint32_t filled;		/* Bytes that get the fill, not zeros.  */
};

/* A function that visits blocks.  */
typedef void zzan_visitor (const struct zzan_block *block, void *data);

/* Read RECORD, which another thread may be writing.  */

static inline union zzan_record
zzan_read_record (const union zzan_record *record)
{
  return (union zzan_record) { __atomic_load_n (&record->bits,
						__ATOMIC_ACQUIRE) };
}

/* Return the history of BLOCK, which only its record can vouch for.  */

static inline struct zzan_history *
zzan_history (const struct zzan_block *block)
{
  return (struct zzan_history *) block->histories->start + block->number;
}

/* Return the width of the redzones on both sides of a block of SIZE
   bytes.  None is narrower than ASan's.  */

static inline size_t
zzan_redzone (size_t size)
{
  size_t width = ZZAN_MIN_GAP << ((size > ZZAN_MOST_NARROW) + (size > 448));
  if (UNLIKELY (size > 3968))
    width = 256 << ((size > 16128) + (size > 32256) + (size > 64512));
  return max_size (width, align_up (zzan_options.redzone, ZZAN_MIN_GAP));
}

/* Return the first address from PLACE on that is aligned as RECORD says.  */

static inline uintptr_t
zzan_aligned_start (uintptr_t place, union zzan_record record)
{
  return align_up (place, (size_t) 1 << record.align_log);
}

/* Return how far that can be from a PLACE that has the usual alignment.  */

static inline size_t
zzan_alignment_slack (union zzan_record record)
{
  return align_down (((size_t) 1 << record.align_log) - 1, ZZAN_ALIGN);
}

#endif /* ZZAN_HEAP_BLOCK_H */
