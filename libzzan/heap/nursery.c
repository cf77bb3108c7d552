/* The nursery, which serves a run while it is short.

   A lane is inaccessible until it is taken.  Then a small one is filled with
   tokens, and of a large one only the block's own pages are opened.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "heap/nursery.h"

#include <sys/mman.h>

#include "heap/classes.h"
#include "heap/guard.h"
#include "heap/heap.h"

/* A small block never holds a whole page, so the program cannot ask the kernel
   to zero one.  That would bring back the tokens of zzan_heap_expect_child.  */
#define MOST_SMALL ZZAN_KERNEL_PAGE

/* A freed block of this size is made inaccessible rather than filled, since
   filling would fault in pages that the program may never have touched.  */
#define SEALED_SIZE (16 * KIB)

/* Under a limit on memory, the lanes take at most this part.  */
#define PART_OF_LIMIT 32

/* A process that forks this often is taken to be a fork server.  */
#define MANY_FORKS 4

/* The most rows that a small lane has, and that all lanes have.  */
#define LANE_ROWS ((ZZAN_LANE - ZZAN_MOAT) / (2 * ZZAN_MIN_GAP) / ZZAN_ROW + 1)
#define MOST_ROWS (ZZAN_LANES * (LANE_ROWS + 1))

_Static_assert (MOST_ROWS * sizeof (uint16_t) <= ZZAN_NURSERY_STATE,
		"the index has room");
_Static_assert (ZZAN_NURSERY_STATE + sizeof (struct zzan_nursery)
		+ MOST_ROWS * ZZAN_ROW * sizeof (union zzan_record)
		<= ZZAN_NURSERY_LANES, "the records have room");
_Static_assert (ZZAN_NURSERY_LANES + (2 * ZZAN_LANES + 1) * ZZAN_LANE
		<= ZZAN_NURSERY_HISTORIES, "the lanes have room");

/* Return the offset of LANE from the base.  */

static inline size_t
lane_offset (size_t lane)
{
  return ZZAN_NURSERY_LANES + lane * ZZAN_LANE;
}

bool
zzan_nursery_start (void)
{
  size_t lanes = zzan_memory_limit () / PART_OF_LIMIT / 2 / ZZAN_LANE;
  lanes = min_size (max_size (lanes, 2), ZZAN_LANES);
  size_t low = lane_offset (ZZAN_LANES - lanes);
  size_t high = lane_offset (ZZAN_LANES + lanes) + ZZAN_MOAT;
  uintptr_t base = zzan_claim_space (ZZAN_NURSERY_LANES, low, high);
  if (base == ZZAN_NO_BASE)
    return false;

  /* Begin the mapping that the small lanes extend, so that they can be opened
     even when the kernel allows no more mappings.  */
  uintptr_t page = base + lane_offset (ZZAN_LANES);
  if (zzan_protect (page, ZZAN_KERNEL_PAGE, PROT_READ | PROT_WRITE))
    zzan_fill (page, page + ZZAN_KERNEL_PAGE, REZZAN_KIND_HEAP);

  struct zzan_nursery *nursery = (void *) (base + ZZAN_NURSERY_STATE);
  nursery->low = low;
  nursery->high = high;
  nursery->next_large = ZZAN_LANES - lanes;
  nursery->next_small = nursery->poisoned = ZZAN_LANES;
  nursery->limit = ZZAN_LANES + lanes;
  nursery->histories.start = base + ZZAN_NURSERY_HISTORIES;
  __atomic_store_n (&zzan_heap_base, base, __ATOMIC_RELEASE);
  return true;
}

/* Fill the small lanes below END with tokens, and return true if they are.  So
   that an overflow meets the same whether or not a parent has filled them all,
   fill the moat after them too.  */

static bool
poison_lanes (struct zzan_nursery *nursery, size_t end)
{
  if (end <= nursery->poisoned)
    return true;
  uintptr_t low = (zzan_heap_base + lane_offset (nursery->poisoned)
		   + (nursery->poisoned > ZZAN_LANES ? ZZAN_MOAT : 0));
  uintptr_t high = zzan_heap_base + lane_offset (end) + ZZAN_MOAT;
  if (!zzan_protect (low, high - low, PROT_READ | PROT_WRITE))
    return false;
  zzan_fill (low, high, REZZAN_KIND_HEAP);
  nursery->poisoned = end;
  return true;
}

/* A child would pay more to poison a lane than for all else that it does with
   it.  So the parent poisons them all, and moves them to a file, whose pages
   cost a fork nothing.  */

void
zzan_heap_expect_child (void)
{
  struct zzan_nursery *nursery = zzan_nursery ();
  if (zzan_heap_base == ZZAN_NO_BASE || nursery->forks == MANY_FORKS
      || !zzan_short_run_p ())
    return;
  nursery->forks = zzan_options.under_fuzzer ? MANY_FORKS : nursery->forks + 1;

  size_t first = nursery->poisoned;
  if (nursery->forks == MANY_FORKS && first < nursery->limit
      && poison_lanes (nursery, nursery->limit))
    zzan_move_to_file (zzan_heap_base + lane_offset (first),
		       (nursery->limit - first) * ZZAN_LANE + ZZAN_MOAT);
}

/* Count SIZE bytes towards the length of the run.  A large block counts
   for little, since a short run may well leave most of it untouched.  */

static inline void
spend (struct zzan_nursery *nursery, size_t size)
{
  if (nursery->spent < ZZAN_SHORT_RUN)
    nursery->spent += min_size (size, SEALED_SIZE);
}

void
zzan_nursery_count (size_t size)
{
  zzan_lock (ZZAN_NURSERY_LOCK);
  spend (zzan_nursery (), size);
  zzan_unlock (ZZAN_NURSERY_LOCK);
}

/* Return the class for the next small block, which needs ROOM bytes, and set
   *STRIDE to the distance between its slots.  Both are AddressSanitizer's.  Our
   redzone does not fit its tiny slots, so tiny blocks take turns between two
   classes, each of which leaves out every other slot.  */

static inline size_t
classify (struct zzan_nursery *nursery, size_t room, size_t *stride)
{
  room = align_up (max_size (room, 1), ZZAN_ALIGN);
  size_t need = room + zzan_redzone (room);
  if (room <= ZZAN_MOST_TINY)
    {
      size_t pair = room / ZZAN_ALIGN - 1;
      *stride = max_size (need, 2 * (room + ZZAN_ALIGN));
      return 2 * pair + (nursery->turns[pair] ^= 1);
    }
  if (need <= 256)
    return (*stride = need) / ZZAN_ALIGN;
  size_t size_class = zzan_class_of (need);
  *stride = zzan_class_capacity (size_class);
  return size_class - zzan_class_of (256) + 256 / ZZAN_ALIGN;
}

/* Take a lane for small blocks of ROOM bytes, STRIDE bytes apart.  Return its
   number, or 0.  */

static size_t __attribute__ ((noinline))
take_small_lane (struct zzan_nursery *nursery, size_t room, size_t stride)
{
  size_t lane = nursery->next_small;
  if (lane == nursery->limit || !poison_lanes (nursery, lane + 1))
    {
      nursery->spent = ZZAN_SHORT_RUN;
      return 0;
    }
  nursery->next_small++;

  /* The odd granule keeps the largest blocks off the bounds of pages.  */
  nursery->lanes[lane].first = (lane_offset (lane) + ZZAN_MOAT
				+ zzan_redzone (room) + ZZAN_ALIGN);
  nursery->lanes[lane].stride = stride;
  return lane;
}

/* Describe in *BLOCK the next slot of LANE, for REQUEST.  This does not read
   its record, whose page would then fault twice.  */

static ALWAYS_INLINE void
take_slot (struct zzan_nursery *nursery, size_t lane,
	   struct zzan_request request, struct zzan_block *block)
{
  size_t slot = nursery->lanes[lane].count;
  if (slot % ZZAN_ROW == 0)
    *zzan_nursery_index (lane, slot) = nursery->rows++;
  zzan_nursery_describe (lane, slot, zzan_nursery_number (lane, slot),
			 request.record, block);
  nursery->count++;
  __atomic_store_n (&nursery->lanes[lane].count, slot + 1, __ATOMIC_RELEASE);
}

/* As zzan_nursery_allocate, under the lock, for a small block that needs ROOM
   bytes.  */

static inline bool
allocate_small (struct zzan_nursery *nursery, size_t room,
		struct zzan_request request, struct zzan_block *block)
{
  size_t stride;
  uint8_t *current = &nursery->current[classify (nursery, room, &stride)];
  const struct zzan_lane *lane = &nursery->lanes[*current];
  if (UNLIKELY (!*current || (lane->first + (lane->count + 1) * stride
			      > lane_offset (*current + 1)))
      && !(*current = take_small_lane (nursery, room, stride)))
    return false;

  take_slot (nursery, *current, request, block);
  uintptr_t start = block->start;
  spend (nursery, stride);
  zzan_write_block (start, request);

  /* Were the redzone's page first read, by `free', it would fault twice.  */
  uintptr_t last = (align_up (start + request.size, ZZAN_ALIGN)
		    + zzan_redzone (request.size) - REZZAN_WORD);
  *(zzan_word *) last = zzan_token (last, REZZAN_KIND_HEAP, 0);
  return true;
}

/* Likewise for a large block.  */

static bool __attribute__ ((noinline))
allocate_large (struct zzan_nursery *nursery, struct zzan_request request,
		struct zzan_block *block)
{
  size_t lane = nursery->next_large, redzone = zzan_redzone (request.size);
  uintptr_t lanes = zzan_heap_base + ZZAN_NURSERY_LANES;
  uintptr_t start = zzan_aligned_start (lanes + lane * ZZAN_LANE + ZZAN_MOAT
					+ redzone, request.record);
  uintptr_t low = align_down (start - redzone, ZZAN_KERNEL_PAGE);
  uintptr_t high = align_up (start + request.size + redzone, ZZAN_KERNEL_PAGE);
  size_t last = (high - 1 - lanes) / ZZAN_LANE;

  spend (nursery, high - low);
  if (last >= ZZAN_LANES
      || !zzan_protect (low, high - low, PROT_READ | PROT_WRITE))
    return false;
  nursery->next_large = last + 1;

  nursery->lanes[lane].first = start - zzan_heap_base;
  take_slot (nursery, lane, request, block);
  for (size_t other = lane + 1; other <= last; other++)
    {
      *zzan_nursery_index (other, 0) = *zzan_nursery_index (lane, 0);
      nursery->lanes[other].first = nursery->lanes[lane].first;
      __atomic_store_n (&nursery->lanes[other].count, 1, __ATOMIC_RELEASE);
    }
  zzan_write_pages (low, high, start, request);
  return true;
}

bool
zzan_nursery_allocate (struct zzan_request request, struct zzan_block *block)
{
  size_t room = request.size + zzan_alignment_slack (request.record);
  zzan_lock (ZZAN_NURSERY_LOCK);
  bool placed = (LIKELY (room <= MOST_SMALL)
		 ? allocate_small (zzan_nursery (), room, request, block)
		 : allocate_large (zzan_nursery (), request, block));
  zzan_unlock (ZZAN_NURSERY_LOCK);
  return placed;
}

void
zzan_nursery_retire (uintptr_t start, size_t size)
{
  uintptr_t end = start + size;
  uintptr_t low = align_up (start, ZZAN_KERNEL_PAGE);
  uintptr_t high = align_down (end, ZZAN_KERNEL_PAGE);
  if (UNLIKELY (size >= SEALED_SIZE) && zzan_seal_for_run (low, high - low))
    {
      zzan_fill (start, low, REZZAN_KIND_FREED);
      start = high;
    }
  zzan_fill_freed (start, end - start);
}

/* Call VISIT with DATA for the blocks of LANE from slot LOW to just before
   HIGH.  */

static void
visit_slots (size_t lane, size_t low, size_t high, zzan_visitor *visit,
	     void *data)
{
  size_t count = __atomic_load_n (&zzan_nursery ()->lanes[lane].count,
				  __ATOMIC_ACQUIRE);
  for (size_t slot = low; slot < min_size (high, count); slot++)
    {
      struct zzan_block block;
      zzan_nursery_block (lane, slot, &block);
      visit (&block, data);
    }
}

void
zzan_nursery_visit_near (uintptr_t address, zzan_visitor *visit, void *data)
{
  size_t offset = address - zzan_heap_base;
  size_t own = (offset - ZZAN_NURSERY_LANES) / ZZAN_LANE;
  for (size_t lane = own - (own > 0);
       lane <= own + 1 && lane < 2 * ZZAN_LANES; lane++)
    {
      int slot = zzan_nursery_slot (&zzan_nursery ()->lanes[lane], offset);
      if (slot >= 0)
	visit_slots (lane, slot - (slot > 0), slot + 2, visit, data);
    }
}

void
zzan_nursery_visit (zzan_visitor *visit, void *data)
{
  /* Pass over the lanes into which a large block runs on.  */
  const struct zzan_lane *lanes = zzan_nursery ()->lanes;
  for (size_t lane = 0; lane < 2 * ZZAN_LANES; lane++)
    if (lane == 0 || lanes[lane].first != lanes[lane - 1].first)
      visit_slots (lane, 0, SIZE_MAX, visit, data);
}
