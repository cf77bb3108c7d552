/* The fake stack, where frames stay poisoned after they return.

   In the wide layout, each thread has a ring of slots for each power of two.
   A function puts its guarded variables in the next free slot, or if it
   finds none, in the room that it keeps for them on the real stack.

   While it has a slot, that room holds an anchor, which is the slot's address.
   The slot is in use until its anchor is overwritten, so it lasts as long as
   the variables would have on the real stack.  A jump frees no slot: it may be
   a coroutine's, which another jump will resume.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "stack/fake-stack.h"

#include "base/pages.h"
#include "base/range-map.h"
#include "base/real.h"
#include "base/token.h"
#include "process/options.h"

#define MIN_SHIFT 7
#define CLASSES 10		/* Up to 64 KiB.  */
#define RING_SIZE (256 * KIB)
#define MAX_SLOTS 256
#define MAX_CALLERS 8

struct zzan_fake_stack
{
  char rings[CLASSES][RING_SIZE];
  struct zzan_range range;	/* Of the rings.  */
  unsigned next[CLASSES];
  void **anchors[CLASSES][MAX_SLOTS];
};

/* Those of all threads but the first, which a fork child would pay to add.  */
static struct zzan_range_map fake_stacks;

bool
zzan_in_fake_stack_p (uintptr_t address)
{
  const struct zzan_fake_stack *first
    = __atomic_load_n (&zzan_first_thread.fake_stack, __ATOMIC_ACQUIRE);
  return ((first && zzan_in_range_p (&first->range, address))
	  || zzan_range_find (&fake_stacks, address, NULL));
}

/* Give the calling thread a fake stack and return it, or return null.  */

static struct zzan_fake_stack * __attribute__ ((noinline))
make_fake_stack (void)
{
  if (zzan_options.fake_frames == ZZAN_FAKE_FRAMES_OFF)
    return NULL;
  struct zzan_fake_stack *stack
    = zzan_map_once (&zzan_self->fake_stack, sizeof *stack);
  if (!stack)
    return NULL;
  stack->range = (struct zzan_range) { (uintptr_t) stack->rings,
				       (uintptr_t) &stack->range };
  if (zzan_self != &zzan_first_thread)
    zzan_range_add (&fake_stacks, &stack->range);
  return stack;
}

void
zzan_expect_fake_frames (void)
{
  if (zzan_self && !zzan_self->fake_stack)
    make_fake_stack ();
}

void
zzan_reset_fake_stack (void)
{
  /* The anchors were on a stack that may be gone.  */
  struct zzan_fake_stack *stack = zzan_self->fake_stack;
  if (stack)
    zzan_memset (stack->anchors, 0, sizeof stack->anchors);
}

/* Return the number of slots in CLASS.  */

static size_t
slots_in (unsigned class)
{
  return min_size (RING_SIZE >> (class + MIN_SHIFT), MAX_SLOTS);
}

void *
zzan_find_fake_frame (const struct zzan_fake_stack *stack, uintptr_t address,
		      struct zzan_range *slot)
{
  if (!zzan_in_range_p (&stack->range, address))
    return NULL;
  size_t offset = address - stack->range.low;
  unsigned class = offset / RING_SIZE, shift = class + MIN_SHIFT;
  size_t index = offset % RING_SIZE >> shift;
  slot->low = (uintptr_t) stack->rings[class] + (index << shift);
  slot->high = slot->low + ((size_t) 1 << shift);
  void **anchor
    = index < slots_in (class) ? stack->anchors[class][index] : NULL;
  return anchor && (uintptr_t) *anchor == slot->low ? anchor : NULL;
}

void
zzan_free_fake_frames (uintptr_t high)
{
  uintptr_t low = zzan_stack_pointer ();
  if (!zzan_on_own_stack_p (low) || !zzan_self->fake_stack)
    return;
  struct zzan_fake_stack *stack = zzan_self->fake_stack;
  for (unsigned class = 0; class < CLASSES; class++)
    for (size_t i = min_size (stack->next[class], slots_in (class)); i-- > 0;)
      {
	uintptr_t anchor = (uintptr_t) stack->anchors[class][i];
	if (low <= anchor && anchor < high)
	  stack->anchors[class][i] = NULL;
      }
}

void
zzan_visit_fake_frames (const struct zzan_thread *thread,
			void (*visit) (struct zzan_range, void *), void *data)
{
  struct zzan_fake_stack *stack = thread->fake_stack;
  for (unsigned class = 0; stack && class < CLASSES; class++)
    for (size_t i = min_size (stack->next[class], slots_in (class)); i-- > 0;)
      {
	size_t size = (size_t) 1 << (class + MIN_SHIFT);
	char *fake = stack->rings[class] + i * size;
	void **anchor = stack->anchors[class][i];
	if (anchor && *anchor == fake)
	  visit ((struct zzan_range) { (uintptr_t) fake,
				       (uintptr_t) fake + size }, data);
      }
}

/* Return the class of slots that hold SIZE bytes.  */

static unsigned
class_of (size_t size)
{
  return 64 - MIN_SHIFT - __builtin_clzl ((size - 1) | ((1 << MIN_SHIFT) - 1));
}

void *
REZZAN_ABI_NAME (enter_frame) (const struct rezzan_frame *frame, void *record)
{
  /* A frame on another stack may outlive the thread, or move to another.  */
  unsigned class = class_of (frame->size);
  if (class >= CLASSES || !zzan_on_own_stack_p ((uintptr_t) record))
    return record;
  struct zzan_fake_stack *stack = zzan_self->fake_stack ? : make_fake_stack ();
  if (!stack)
    return record;

  /* The room may hold the anchor of a frame that a jump left.  */
  void **own = record;
  *own = NULL;

  /* Give up soon if the callers have the slots, as in a deep recursion.  */
  size_t slots = slots_in (class);
  for (size_t i = 0, callers = 0; i < slots && callers < MAX_CALLERS; i++)
    {
      size_t slot = stack->next[class]++ & (slots - 1);
      void *fake = stack->rings[class] + (slot << (class + MIN_SHIFT));
      void **anchor = stack->anchors[class][slot];
      if (anchor && *anchor == fake)
	{
	  callers += anchor > own;
	  continue;
	}

      /* A signal handler must not find the slot taken by an empty anchor.  */
      *own = fake;
      __atomic_signal_fence (__ATOMIC_SEQ_CST);
      stack->anchors[class][slot] = own;
      for (size_t word = 0; word < frame->size / REZZAN_WORD; word++)
	((zzan_word *) fake)[word] = 0;
      return fake;
    }
  return record;
}

void
REZZAN_ABI_NAME (leave_frame) (const struct rezzan_frame *frame, void *record,
			       void *fake)
{
  if (fake == record)
    return;

  uintptr_t home = (uintptr_t) fake;
  uint64_t token = zzan_token (home, REZZAN_KIND_RETURNED, 0);
  for (size_t i = 0; i < frame->size / REZZAN_WORD; i++)
    ((zzan_word *) fake)[i] = token;
  *(struct rezzan_frame_header *) fake = (struct rezzan_frame_header) {
    (uintptr_t) frame ^ zzan_token (home, REZZAN_KIND_STACK, 0), 0
  };
  __atomic_signal_fence (__ATOMIC_SEQ_CST);
  *(void **) record = NULL;
}
