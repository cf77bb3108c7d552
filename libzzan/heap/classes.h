/* Size classes, which share out the slots of the arena's spans.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_HEAP_CLASSES_H
#define ZZAN_HEAP_CLASSES_H

#include "heap/arena.h"

/* A larger block has a span to itself, whose class is ZZAN_CLASSES.  */
#define ZZAN_MAX_CLASSED (128 * KIB)

/* Return the class for SIZE bytes.  Classes go up by 16 bytes to 128, and
   then by four steps to each doubling.  */

static inline size_t
zzan_class_of (size_t size)
{
  size_t last = size - (size > 0);
  size_t log = 63 - __builtin_clzl (last | 64);
  return 4 * (log - 6) + (last >> (log - 2));
}

/* Return the largest size in SIZE_CLASS.  */

static inline size_t
zzan_class_capacity (size_t size_class)
{
  if (size_class < 8)
    return 16 * (size_class + 1);
  return (5 + size_class % 4) << (size_class / 4 + 3);
}

/* Vacant slots that one thread has to itself: for each bit N in MASK, the slot
   that lies N strides after START and has the record NUMBER + N.  This repeats
   what the span says, so that an allocation need not fetch that.  */

struct zzan_lease
{
  uint64_t mask;
  uintptr_t start;
  size_t stride;
  size_t number;
};

/* Fill the empty *LEASE from SIZE_CLASS.  Return false if out of memory.  */
bool zzan_lease (size_t size_class, struct zzan_lease *lease);

/* Give back what is left of *LEASE, which is from SIZE_CLASS.  */
void zzan_end_lease (size_t size_class, struct zzan_lease *lease);

/* A slot, as the quarantine keeps it.  */

struct zzan_slot
{
  uint64_t unit : 32;
  uint64_t slot : 16;
  uint64_t size_class : 16;
};

/* The most slots that zzan_vacate takes.  */
#define ZZAN_MAX_VACATED 512

/* Let the COUNT SLOTS be used again.  */
void zzan_vacate (const struct zzan_slot *slots, size_t count);

/* Return a span whose one slot has room for SIZE bytes, or null.  */
struct zzan_span *zzan_take_lone_span (size_t size);

#endif /* ZZAN_HEAP_CLASSES_H */
