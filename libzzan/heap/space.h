/* The heap's address space, its tables and its locks.

   The heap lies at a fixed address, unless the options say otherwise, so a
   replay gets the very pointers that the fuzzer's run got.  It is divided into
   areas, and so arithmetic leads from any address to a record.  Nothing is
   reserved but the nursery: elsewhere only what is in use is mapped.

     area 0   the nursery, and the tables of the arena and the quarantine
     area 1   the arena
     others   one bin each, for blocks that have a mapping to themselves

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_HEAP_SPACE_H
#define ZZAN_HEAP_SPACE_H

#include <pthread.h>
#include <sys/single_threaded.h>

#include "base/pages.h"

#define ZZAN_AREA_LOG 39
#define ZZAN_AREA ((size_t) 1 << ZZAN_AREA_LOG)

enum zzan_area
{
  ZZAN_NURSERY_AREA,
  ZZAN_ARENA_AREA,
  ZZAN_FIRST_BIN_AREA,
  ZZAN_AREAS = 29
};

/* Where in area 0 each table starts.  They cannot move, so they keep clear of
   what a program may map by a hint that it derives from a block's address.  */
#define ZZAN_NURSERY_HISTORIES (96 * GIB)
#define ZZAN_ARENA_CHUNKS (96 * GIB + 64 * MIB)
#define ZZAN_ARENA_SPANS (96 * GIB + 128 * MIB)
#define ZZAN_METADATA_PAGES (104 * GIB)
#define ZZAN_ARENA_RECORDS (128 * GIB)
#define ZZAN_ARENA_HISTORIES (256 * GIB)

/* The start of area 0.  Until the heap exists, it is such that no address
   is in any area.  */
extern uintptr_t zzan_heap_base ZZAN_HIDDEN;

#define ZZAN_NO_BASE ((uintptr_t) 1 << 63)

/* Choose the base, and map SIZE bytes there.  Reserve the addresses from LOW
   to HIGH bytes after it.  Return the base, or ZZAN_NO_BASE.  */
uintptr_t zzan_claim_space (size_t size, size_t low, size_t high);

/* Return the area of ADDRESS, which is ZZAN_AREAS or more if it has none.  */

static inline size_t
zzan_area_of (uintptr_t address)
{
  return (address - zzan_heap_base) >> ZZAN_AREA_LOG;
}

/* Return how far ADDRESS is into its area.  */

static inline size_t
zzan_area_offset (uintptr_t address)
{
  return (address - zzan_heap_base) % ZZAN_AREA;
}

/* As zzan_map_at and zzan_unmap, for memory that holds blocks and so
   counts against REZZAN_POOL_SIZE.  */
enum zzan_mapped zzan_map_blocks (uintptr_t start, size_t size, bool populate);
bool zzan_unmap_blocks (uintptr_t start, size_t size);

/* Count SIZE more bytes as so mapped, or fewer if it is negative.  */
void zzan_count_blocks (ptrdiff_t size);

/* Return the bytes that are so mapped now, and the most that ever were.  */
size_t zzan_mapped_bytes (void);
size_t zzan_peak_mapped_bytes (void);

/* Return the most memory that the heap can hope for, or SIZE_MAX.  */
size_t zzan_memory_limit (void);

/* An array that grows in place and is never unmapped, so that it can be
   read without a lock.  */

struct zzan_table
{
  uintptr_t start;
  size_t mapped;
};

bool zzan_grow_table (struct zzan_table *table, size_t size);

/* Return true if the first SIZE bytes of TABLE are mapped.  */

static inline bool
zzan_table_has_p (const struct zzan_table *table, size_t size)
{
  return size <= __atomic_load_n (&table->mapped, __ATOMIC_ACQUIRE);
}

/* Map the first SIZE bytes of TABLE, and return true if they are.  */

static inline bool
zzan_reach (struct zzan_table *table, size_t size)
{
  return (LIKELY (zzan_table_has_p (table, size))
	  || zzan_grow_table (table, size));
}

#define ZZAN_CLASSES 48

/* The locks, in the order in which they may be nested.  */

enum zzan_lock
{
  ZZAN_SHARED_CACHE_LOCK,
  ZZAN_NURSERY_LOCK,
  ZZAN_CLASS_LOCK,		/* One for each class.  */
  ZZAN_ARENA_LOCK = ZZAN_CLASS_LOCK + ZZAN_CLASSES,
  ZZAN_QUARANTINE_LOCK,
  ZZAN_BIN_LOCK,
  ZZAN_TABLE_LOCK,
  ZZAN_LOCKS
};

void zzan_lock_threaded (enum zzan_lock lock);
void zzan_unlock_threaded (enum zzan_lock lock);

/* Take and drop LOCK.  A lone thread need not, and so a fork child does
   not copy the locks' page.  */

static inline void
zzan_lock (enum zzan_lock lock)
{
  if (!__libc_single_threaded)
    zzan_lock_threaded (lock);
}

static inline void
zzan_unlock (enum zzan_lock lock)
{
  if (!__libc_single_threaded)
    zzan_unlock_threaded (lock);
}

/* Take and drop every lock.  In between, the caller may use the heap.  */
void zzan_lock_heap (void);
void zzan_unlock_heap (void);

#endif /* ZZAN_HEAP_SPACE_H */
