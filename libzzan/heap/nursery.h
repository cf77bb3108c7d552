/* The nursery, which serves a run while it is short.

   Blocks follow one another and are never reused, so there is no
   quarantine to keep and no system call to make.  Their records follow one
   another too, and an index says which to start from for each line of
   addresses.  The index grows down and the records grow up from the
   nursery's state, so a short run writes one page for all three.

     | <- index | state | records -> | guard page | blocks -> |

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_HEAP_NURSERY_H
#define ZZAN_HEAP_NURSERY_H

#include "heap/block.h"

#define ZZAN_NURSERY_LINE 512

/* Offsets from zzan_heap_base.  */
#define ZZAN_NURSERY_STATE (32 * KIB + 512)
#define ZZAN_NURSERY_BLOCKS (512 * KIB)
#define ZZAN_NURSERY_END (8 * MIB)

struct zzan_nursery_entry
{
  uint32_t offset;		/* From the first block's redzone.  */
  union zzan_record record;
};

struct zzan_nursery
{
  uint32_t count;		/* Of entries.  */
  uint32_t size;		/* Of the room for blocks.  */
  uint32_t used;		/* Up to the end of the last redzone.  */
  uint32_t last_end;		/* Of the last block.  */
  uint32_t lines;		/* That the index has.  */
  uint32_t spent;		/* Roughly, the bytes touched.  */
  struct zzan_table histories;
  struct zzan_nursery_entry entries[];
};

static inline struct zzan_nursery *
zzan_nursery (void)
{
  return (struct zzan_nursery *) (zzan_heap_base + ZZAN_NURSERY_STATE);
}

/* Return the index's number for LINE: that of the last block to start
   before it, or 0.  */

static inline uint16_t *
zzan_nursery_index (size_t line)
{
  return (uint16_t *) zzan_nursery () - 1 - line;
}

/* Describe the nursery's block NUMBER in *BLOCK.  */

static inline void
zzan_nursery_block (size_t number, struct zzan_block *block)
{
  struct zzan_nursery *nursery = zzan_nursery ();
  struct zzan_nursery_entry *entry = &nursery->entries[number];
  *block = (struct zzan_block) {
    zzan_heap_base + ZZAN_NURSERY_BLOCKS + entry->offset,
    zzan_read_record (&entry->record).size, &entry->record,
    &nursery->histories, number
  };
}

/* Describe in *BLOCK the last block that starts at or before ADDRESS, or
   else the first.  Return false if ADDRESS is not the nursery's, or it has
   no block.  */

static inline bool
zzan_nursery_locate (uintptr_t address, struct zzan_block *block)
{
  const struct zzan_nursery *nursery = zzan_nursery ();
  size_t count = __atomic_load_n (&nursery->count, __ATOMIC_ACQUIRE);
  intptr_t offset = address - (zzan_heap_base + ZZAN_NURSERY_BLOCKS);
  if (!count || offset >= nursery->size)
    return false;

  size_t line = offset < 0 ? 0 : offset / ZZAN_NURSERY_LINE;
  size_t number = (line < __atomic_load_n (&nursery->lines, __ATOMIC_ACQUIRE)
		   ? *zzan_nursery_index (line) : count - 1);
  while (number + 1 < count && nursery->entries[number + 1].offset <= offset)
    number++;
  zzan_nursery_block (number, block);
  return true;
}

/* Map the nursery and set zzan_heap_base.  Return false on failure.  */
bool zzan_nursery_start (void);

/* After this many bytes a run is a long one.  */
#define ZZAN_SHORT_RUN (2 * MIB)

static inline bool
zzan_short_run_p (void)
{
  return zzan_nursery ()->spent < ZZAN_SHORT_RUN;
}

/* Count a block of SIZE bytes that has gone elsewhere towards the length
   of the run.  */
void zzan_nursery_count (size_t size);

/* Make a zeroed and guarded *BLOCK of SIZE bytes, at most ZZAN_MAX_SHARED,
   and aligned as RECORD says.  Return false if there is no room.  The
   caller writes the record.  */
bool zzan_nursery_allocate (size_t size, union zzan_record record,
			    struct zzan_block *block);

/* Poison the SIZE bytes at START, a block that was just freed.  */
void zzan_nursery_retire (uintptr_t start, size_t size);

/* Call VISIT with DATA for the blocks that may be nearest to ADDRESS.  */
void zzan_nursery_visit_near (uintptr_t address, zzan_visitor *visit,
			      void *data);

/* Likewise for all blocks.  */
void zzan_nursery_visit (zzan_visitor *visit, void *data);

#endif /* ZZAN_HEAP_NURSERY_H */
