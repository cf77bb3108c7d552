/* The arena, which holds the blocks of a long run.

   It is handed out in spans of whole units.  A span is a left redzone and then
   equal slots, each a block and its right redzone.  The spans of a chunk all
   have one size class, and the units at both of its ends are never mapped,
   which makes a moat between classes.  Whatever is mapped and is not a live
   block is tokens.

   It does not ask for huge pages: in a virtual machine that returns free ones
   to its host, the first touch costs more than they ever save.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_HEAP_ARENA_H
#define ZZAN_HEAP_ARENA_H

#include "heap/block.h"

#define ZZAN_UNIT ZZAN_MOAT
#define ZZAN_CHUNK (2 * MIB)
#define ZZAN_CHUNK_UNITS (ZZAN_CHUNK / ZZAN_UNIT)

/* Each unit has this many records, for the span that starts there.  */
#define ZZAN_MAX_SLOTS (ZZAN_UNIT / (ZZAN_ALIGN + ZZAN_MIN_GAP))

#define ZZAN_RECIPROCAL_LOG 42

/* The description of a span.  There is one for each unit.  */

struct zzan_span
{
  /* How many units back the span starts.  Only that unit has the rest.  */
  uint8_t back;
  uint8_t units;
  uint16_t slots;		/* 0 if there is no span.  */
  uint32_t stride;
  uint64_t reciprocal;		/* Of the stride.  */
  uintptr_t first;		/* The address of the first slot.  */
  uint32_t number;		/* Of the unit.  */
  uint8_t size_class;

  /* These belong to the size class, under its lock.  They have cache lines
     of their own, since every thread reads the fields above.  */
  bool listed __attribute__ ((aligned (ZZAN_CACHE_LINE)));
  uint16_t vacancies;
  struct zzan_span *previous, *next;
  uint64_t vacant[(ZZAN_MAX_SLOTS + 63) / 64];
};

struct zzan_arena
{
  size_t extent;		/* The bytes that have spans' tables.  */
  struct zzan_table spans, records, histories;
};

extern struct zzan_arena zzan_arena ZZAN_HIDDEN;

/* Return the number of the unit at which SPAN starts, and the reverse.  */

static inline size_t
zzan_span_number (const struct zzan_span *span)
{
  return span->number;
}

static inline struct zzan_span *
zzan_span_at (size_t unit)
{
  return (struct zzan_span *) zzan_arena.spans.start + unit;
}

/* Return the number of the record for SLOT of SPAN.  */

static inline size_t
zzan_slot_number (const struct zzan_span *span, size_t slot)
{
  return zzan_span_number (span) * ZZAN_MAX_SLOTS + slot;
}

static inline union zzan_record *
zzan_arena_record (size_t number)
{
  return (union zzan_record *) zzan_arena.records.start + number;
}

/* Describe in *BLOCK the block of SIZE bytes that has or will have RECORD,
   in the slot at PLACE whose record has NUMBER.  */

static inline void
zzan_slot_block (uintptr_t place, size_t number, size_t size,
		 union zzan_record record, struct zzan_block *block)
{
  *block = (struct zzan_block) {
    zzan_aligned_start (place, record), size, zzan_arena_record (number),
    &zzan_arena.histories, number
  };
}

/* Likewise for the block that is now in SLOT of SPAN.  */

static inline void
zzan_read_slot (const struct zzan_span *span, size_t slot,
		struct zzan_block *block)
{
  size_t number = zzan_slot_number (span, slot);
  union zzan_record record = zzan_read_record (zzan_arena_record (number));
  zzan_slot_block (span->first + slot * span->stride, number, record.size,
		   record, block);
}

/* Return true if the arena has ever reached ADDRESS, which is in its area.  */

static inline bool
zzan_arena_has_p (uintptr_t address)
{
  return (zzan_area_offset (address)
	  < __atomic_load_n (&zzan_arena.extent, __ATOMIC_ACQUIRE));
}

/* Set *SLOT to the one at ADDRESS, which is in the arena's area, and return its
   span; or return null.  */

static inline struct zzan_span *
zzan_arena_find_slot (uintptr_t address, size_t *slot)
{
  if (!zzan_arena_has_p (address))
    return NULL;
  struct zzan_span *span
    = zzan_span_at (zzan_area_offset (address) / ZZAN_UNIT);
  span -= span->back;
  size_t slots = __atomic_load_n (&span->slots, __ATOMIC_ACQUIRE);
  size_t offset = address - span->first;
  *slot = (offset * span->reciprocal) >> ZZAN_RECIPROCAL_LOG;
  return offset >= ZZAN_CHUNK || *slot >= slots ? NULL : span;
}

/* Likewise, but describe the slot in *BLOCK.  */

static inline struct zzan_span *
zzan_arena_locate (uintptr_t address, struct zzan_block *block)
{
  size_t slot;
  struct zzan_span *span = zzan_arena_find_slot (address, &slot);
  if (span)
    zzan_read_slot (span, slot, block);
  return span;
}

/* If ADDRESS is in a slot, have its record come to the cache.  */

static ALWAYS_INLINE void
zzan_arena_prefetch (uintptr_t address)
{
  size_t slot;
  const struct zzan_span *span;
  if (zzan_area_of (address) == ZZAN_ARENA_AREA
      && (span = zzan_arena_find_slot (address, &slot)))
    __builtin_prefetch (zzan_arena_record (zzan_slot_number (span, slot)));
}

/* Set where the arena's tables lie, once the heap has a base.  */
void zzan_arena_start (void);

/* Return true if the arena has mapped ADDRESS, which it has reached.  */
bool zzan_arena_mapped_p (uintptr_t address);

/* Return a span of UNITS for SIZE_CLASS that has LEAD bytes of redzone and then
   slots of STRIDE bytes, all unused; or null.  */
struct zzan_span *zzan_arena_take (size_t size_class, size_t units, size_t lead,
				   size_t stride);

/* Give SPAN back, with no live block in it.  */
void zzan_arena_give (struct zzan_span *span);

/* Unmap the units that have no span, and return true if there were any.  */
bool zzan_arena_trim (void);

/* Call VISIT with DATA for the slots that may be nearest to ADDRESS.  */
void zzan_arena_visit_near (uintptr_t address, zzan_visitor *visit, void *data);

/* Likewise for all slots.  */
void zzan_arena_visit (zzan_visitor *visit, void *data);

#endif /* ZZAN_HEAP_ARENA_H */
