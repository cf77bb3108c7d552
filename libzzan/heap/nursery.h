/* The nursery, which serves a run while it is short.

   Blocks are never reused, so there is no quarantine to keep.  They lie in
   lanes.  A lane starts with a moat, and then holds small blocks of one size
   class, or a single large block, which may run on into further lanes.  So
   an access far from a block can meet only the blocks that it would meet
   under AddressSanitizer: later and earlier ones of the same class.

     | <- index | state | records -> | large lanes | small lanes |

   Records are handed out in rows, as lanes need them, and the index says
   which row serves which slots.  The index grows down and the records grow
   up from the nursery's state, so a short run writes a page or two for all
   three.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_HEAP_NURSERY_H
#define ZZAN_HEAP_NURSERY_H

#include "heap/block.h"

/* The size of a lane.  Were it a power of two, an index that is one would
   land on the first block of another.  */
#define ZZAN_LANE (2 * ZZAN_MOAT + ZZAN_KERNEL_PAGE)

/* There are up to this many lanes of each kind.  The small ones have the
   numbers from here on.  */
#define ZZAN_LANES 64

/* The number of records in a row.  */
#define ZZAN_ROW 16

/* Offsets from zzan_heap_base.  */
#define ZZAN_NURSERY_STATE (16 * KIB + 512)
#define ZZAN_NURSERY_LANES (512 * KIB)

/* The classes of small blocks, which are not the arena's.  */
#define ZZAN_LANE_CLASSES 40

/* Up to this size, AddressSanitizer's redzone is half of our narrowest.  */
#define ZZAN_MOST_TINY 48

struct zzan_lane
{
  uint32_t first;		/* The first slot's offset from the base.  */
  uint16_t stride;
  uint16_t count;		/* Of the slots that have had a block.  */
};

struct zzan_nursery
{
  uint32_t low, high;		/* The offsets that bound the lanes.  */
  uint32_t count;		/* Of blocks.  */
  uint32_t spent;		/* Roughly, the bytes touched.  */
  uint16_t rows;
  uint8_t next_large, next_small;	/* The lanes to take next.  */
  uint8_t poisoned;		/* Small lanes below this are all tokens.  */
  uint8_t limit;		/* No lane has this number.  */
  uint8_t forks;
  uint8_t turns[ZZAN_MOST_TINY / ZZAN_ALIGN];
  uint8_t current[ZZAN_LANE_CLASSES];	/* Each class's lane, or 0.  */
  struct zzan_table histories;
  struct zzan_lane lanes[2 * ZZAN_LANES];
  union zzan_record records[];
};

static inline struct zzan_nursery *
zzan_nursery (void)
{
  return (struct zzan_nursery *) (zzan_heap_base + ZZAN_NURSERY_STATE);
}

/* Return the index's entry for SLOT of LANE.  A large lane needs only one.  */

static inline uint16_t *
zzan_nursery_index (size_t lane, size_t slot)
{
  return (uint16_t *) zzan_nursery () - 1 - lane - slot / ZZAN_ROW * ZZAN_LANES;
}

/* Return the number of the record for SLOT of LANE.  */

static inline size_t
zzan_nursery_number (size_t lane, size_t slot)
{
  return *zzan_nursery_index (lane, slot) * ZZAN_ROW + slot % ZZAN_ROW;
}

/* Describe in *BLOCK the block in SLOT of LANE, which has or will have RECORD
   under NUMBER.  */

static inline void
zzan_nursery_describe (size_t lane, size_t slot, size_t number,
		       union zzan_record record, struct zzan_block *block)
{
  struct zzan_nursery *nursery = zzan_nursery ();
  const struct zzan_lane *l = &nursery->lanes[lane];
  *block = (struct zzan_block) {
    zzan_aligned_start (zzan_heap_base + l->first + slot * l->stride, record),
    record.size, &nursery->records[number], &nursery->histories, number
  };
}

/* Likewise for the block that is there now.  */

static inline void
zzan_nursery_block (size_t lane, size_t slot, struct zzan_block *block)
{
  size_t number = zzan_nursery_number (lane, slot);
  zzan_nursery_describe (lane, slot, number,
			 zzan_read_record (&zzan_nursery ()->records[number]),
			 block);
}

/* Return the last slot of LANE that starts at or before OFFSET from the
   base, or else the first; or -1 if the lane has no block.  */

static inline int
zzan_nursery_slot (const struct zzan_lane *lane, uint32_t offset)
{
  int last = __atomic_load_n (&lane->count, __ATOMIC_ACQUIRE) - 1;
  if (last <= 0)
    return last;
  return (offset < lane->first ? 0
	  : min_size ((offset - lane->first) / lane->stride, last));
}

/* Return true if ADDRESS, which is in the nursery's area, is in its lanes or
   in the moat after them.  */

static inline bool
zzan_nursery_has_p (uintptr_t address)
{
  size_t offset = address - zzan_heap_base;
  return offset >= zzan_nursery ()->low && offset < zzan_nursery ()->high;
}

/* Describe in *BLOCK the only block that can hold ADDRESS, which is in the
   nursery's area.  Return false if there is none.  */

static inline bool
zzan_nursery_locate (uintptr_t address, struct zzan_block *block)
{
  size_t offset = address - zzan_heap_base;
  size_t lane = (offset - ZZAN_NURSERY_LANES) / ZZAN_LANE;
  if (lane >= 2 * ZZAN_LANES)
    return false;
  int slot = zzan_nursery_slot (&zzan_nursery ()->lanes[lane], offset);
  if (slot >= 0)
    zzan_nursery_block (lane, slot, block);
  return slot >= 0;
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

/* Make a guarded *BLOCK for REQUEST, which with its alignment's slack is at
   most ZZAN_MAX_SHARED.  Return false if there is no room.  The caller writes
   the record.  */
bool zzan_nursery_allocate (struct zzan_request request,
			    struct zzan_block *block);

/* Poison the SIZE bytes at START, a block that was just freed.  */
void zzan_nursery_retire (uintptr_t start, size_t size);

/* Call VISIT with DATA for the blocks that may be nearest to ADDRESS.  */
void zzan_nursery_visit_near (uintptr_t address, zzan_visitor *visit,
			      void *data);

/* Likewise for all blocks.  */
void zzan_nursery_visit (zzan_visitor *visit, void *data);

#endif /* ZZAN_HEAP_NURSERY_H */
