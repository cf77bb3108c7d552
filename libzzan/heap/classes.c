/* Size classes, which share out the slots of the arena's spans.

   A class has its own lock and a queue of the spans that are worth leasing
   from.  A thread takes the lock once for a lease of up to 64 slots, and
   once for all the slots of the class in a batch from the quarantine.
   Neither touches the slots' memory, which is cold by then.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "heap/classes.h"

/* A span is queued once this part of it is vacant.  With fewer vacancies
   its leases would be short and far apart.  */
#define QUEUED_PART 8

static struct queue
{
  struct zzan_span *head, *tail;
} __attribute__ ((aligned (ZZAN_CACHE_LINE))) queues[ZZAN_CLASSES];

static void
enqueue (struct zzan_span *span)
{
  struct queue *queue = &queues[span->size_class];
  span->listed = true;
  span->next = NULL;
  span->previous = queue->tail;
  *(queue->tail ? &queue->tail->next : &queue->head) = span;
  queue->tail = span;
}

static void
dequeue (struct zzan_span *span)
{
  struct queue *queue = &queues[span->size_class];
  span->listed = false;
  *(span->previous ? &span->previous->next : &queue->head) = span->next;
  *(span->next ? &span->next->previous : &queue->tail) = span->previous;
}

/* Queue a new span for SIZE_CLASS and return it, or return null.  */

static struct zzan_span *
add_span (size_t size_class)
{
  size_t redzone = zzan_redzone (zzan_class_capacity (size_class));
  size_t stride = zzan_class_capacity (size_class) + redzone;

  /* Take the fewest units of which at most an eighth goes to waste.  */
  size_t bytes = align_up (redzone + stride, ZZAN_UNIT);
  while ((bytes - redzone) % stride > bytes / 8)
    bytes += ZZAN_UNIT;
  struct zzan_span *span
    = zzan_arena_take (size_class, bytes / ZZAN_UNIT, redzone, stride);
  if (!span)
    return NULL;

  span->vacancies = span->slots;
  for (size_t i = 0; i < ARRAY_SIZE (span->vacant); i++)
    {
      size_t left = span->slots - min_size (span->slots, 64 * i);
      span->vacant[i] = left < 64 ? ((uint64_t) 1 << left) - 1 : UINT64_MAX;
    }
  enqueue (span);
  return span;
}

bool
zzan_lease (size_t size_class, struct zzan_lease *lease)
{
  zzan_lock (ZZAN_CLASS_LOCK + size_class);
  struct zzan_span *span = queues[size_class].head ? : add_span (size_class);
  if (span)
    {
      size_t word = 0;
      while (!span->vacant[word])
	word++;
      *lease = (struct zzan_lease) {
	span->vacant[word], span->first + 64 * word * span->stride,
	span->stride, zzan_slot_number (span, 64 * word)
      };
      span->vacant[word] = 0;
      span->vacancies -= __builtin_popcountl (lease->mask);
      if (!span->vacancies)
	dequeue (span);
    }
  zzan_unlock (ZZAN_CLASS_LOCK + size_class);
  return span;
}

/* Mark SLOT of SPAN as vacant.  The caller has the class's lock.  */

static inline void
vacate (struct zzan_span *span, size_t slot)
{
  span->vacant[slot / 64] |= (uint64_t) 1 << slot % 64;
  if (++span->vacancies == span->slots)
    {
      if (span->listed)
	dequeue (span);
      zzan_arena_give (span);
    }
  else if (!span->listed && span->vacancies * QUEUED_PART >= span->slots)
    enqueue (span);
}

void
zzan_end_lease (size_t size_class, struct zzan_lease *lease)
{
  if (!lease->mask)
    return;
  zzan_lock (ZZAN_CLASS_LOCK + size_class);
  for (; lease->mask; lease->mask &= lease->mask - 1)
    vacate (zzan_span_at (lease->number / ZZAN_MAX_SLOTS),
	    lease->number % ZZAN_MAX_SLOTS + __builtin_ctzl (lease->mask));
  zzan_unlock (ZZAN_CLASS_LOCK + size_class);
}

void
zzan_vacate (const struct zzan_slot *slots, size_t count)
{
  /* Chain the slots of each class, by their index plus one.  */
  uint16_t first[ZZAN_CLASSES + 1] = { 0 }, next[ZZAN_MAX_VACATED] = { 0 };
  for (size_t i = count; i-- > 0;)
    {
      __builtin_prefetch (&zzan_span_at (slots[i].unit)->vacancies, 1);
      next[i] = first[slots[i].size_class];
      first[slots[i].size_class] = i + 1;
    }

  for (size_t size_class = 0; size_class < ZZAN_CLASSES; size_class++)
    if (first[size_class])
      {
	zzan_lock (ZZAN_CLASS_LOCK + size_class);
	for (size_t i = first[size_class]; i; i = next[i - 1])
	  vacate (zzan_span_at (slots[i - 1].unit), slots[i - 1].slot);
	zzan_unlock (ZZAN_CLASS_LOCK + size_class);
      }
  for (size_t i = first[ZZAN_CLASSES]; i; i = next[i - 1])
    zzan_arena_give (zzan_span_at (slots[i - 1].unit));
}

struct zzan_span *
zzan_take_lone_span (size_t size)
{
  size_t redzone = zzan_redzone (size);
  size_t bytes = align_up (size + 2 * redzone, ZZAN_UNIT);
  return zzan_arena_take (ZZAN_CLASSES, bytes / ZZAN_UNIT, redzone,
			  bytes - redzone);
}
