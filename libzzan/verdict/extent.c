/* Find quickly how far the object around a pointer reaches.

   Compiled code reuses an answer without asking, for any root within its span.
   That suits heap blocks, whose slots keep their places, and globals.  But each
   call lays out the stack anew, so a local's answer has no span.  It has the
   header of its frame instead, which shows in a few instructions whether it holds.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "verdict/extent.h"
#include "base/kernel.h"
#include "base/probe.h"
#include "base/token.h"
#include "globals/globals.h"
#include "globals/tls.h"
#include "heap/heap.h"
#include "stack/fake-stack.h"
#include "stack/record.h"

/* The answers for variables, which take long to find, by the root's address.  */
#define RECENT 256
static struct rezzan_extent recent[RECENT] ZZAN_RARE_ARRAY;

/* How far the search for the end of a local goes in another thread's fake stack.  */
#define MAX_FAKE_FRAME (64 * KIB)

/* The offset that stands for a root in no object.  */
#define NOWHERE (SIZE_MAX / 2)

static inline struct rezzan_extent *
recent_for (uintptr_t root)
{
  return &recent[(root / REZZAN_MIN_REDZONE + root / (8 * KIB)) % RECENT];
}

/* Make *EXTENT describe OBJECT, to be reused without asking, and return the offset
   of ROOT.  */

static inline size_t
lasting (uintptr_t root, struct zzan_range object, struct rezzan_extent *extent)
{
  extent->minus_start = -object.low;
  extent->span = extent->size = object.high - object.low;
  return root - object.low;
}

/* Likewise if no object is in the SPAN bytes around ROOT, a power of two or 0.  */

static inline size_t
nothing (uintptr_t root, size_t span, struct rezzan_extent *extent)
{
  extent->minus_start = -(root & -span);
  extent->span = span;
  extent->size = SIZE_MAX;
  extent->header = 0;
  return NOWHERE;
}

/* Return the first token of a frame from WORD up to END, or 0.  */

static uintptr_t
find_frame_token (uintptr_t word, uintptr_t end)
{
  for (; (word = zzan_find_token (word, end)) < end; word += REZZAN_WORD)
    if (zzan_frame_token_p (*(zzan_word *) word))
      return word;
  return 0;
}

/* Return true if EXTENT is that of a local which holds ROOT and is still there.  The
   stack can be read from LOW to ROOT.  */

static inline bool
still_there_p (const volatile struct rezzan_extent *extent, uintptr_t root,
	       uintptr_t low)
{
  uintptr_t header = extent->header;
  return (root + extent->minus_start < extent->size && header - low < root - low
	  && ((const struct rezzan_frame_header *) header)->sealed == extent->sealed);
}

/* As zzan_find_extent, for a ROOT in STACK, all of which can be read.  */

static __attribute__ ((noinline)) size_t
find_local (uintptr_t root, struct zzan_range stack, struct rezzan_extent *extent)
{
  struct rezzan_extent found = *recent_for (root);
  if (!still_there_p (&found, root, stack.low))
    {
      struct zzan_frame_record record;
      uintptr_t word = find_frame_token (align_down (root, REZZAN_WORD),
					 align_down (stack.high, REZZAN_WORD));
      if (!word || !zzan_read_frame_record (*(zzan_word *) word, word, root, &record)
	  || root - record.object.start >= record.object.size)
	return nothing (root, 0, extent);
      found = (struct rezzan_extent) {
	.minus_start = -record.object.start, .size = record.object.size,
	.header = (uintptr_t) record.header, .sealed = record.header->sealed
      };
      *recent_for (root) = found;
    }
  *extent = found;
  return root + found.minus_start;
}

/* If the tokens show a small global around ROOT, which is in CHECKED, set *OBJECT to
   its bounds and return true.  */

static bool
find_small_global (uintptr_t root, const struct zzan_checked_module *checked,
		   struct zzan_range *object)
{
  for (const ElfW (Phdr) *p = checked->segments; p < checked->segments_end; p++)
    {
      struct zzan_range segment = zzan_segment_range (checked, p);
      if (p->p_type != PT_LOAD || !(p->p_flags & PF_R)
	  || !zzan_in_range_p (&segment, root))
	continue;

      /* The program may have protected a page of its own.  */
      uintptr_t word = align_down (root, REZZAN_WORD);
      uintptr_t end = align_down (min_size (segment.high, word + ZZAN_LARGE_GLOBAL),
				  REZZAN_WORD);
      uintptr_t start = max_size (align_up (segment.low, REZZAN_WORD),
				  word - ZZAN_LARGE_GLOBAL);
      if (zzan_probe (start) == ZZAN_FAULTED || zzan_probe (end - 1) == ZZAN_FAULTED)
	return false;
      object->high = zzan_find_token (word, end);
      object->low = word;
      while (object->low > start
	     && !zzan_token_like_p (((zzan_word *) object->low)[-1]))
	object->low -= REZZAN_WORD;
      if (object->high == end || object->low == start)
	return false;
      object->high -= -zzan_token_boundary (*(zzan_word *) object->high) % REZZAN_WORD;
      return true;
    }
  return false;
}

/* As zzan_find_extent, for a ROOT that is in CHECKED or in one of its thread-local
   blocks.  CHECKED is null for the latter.  */

static size_t
find_global (uintptr_t root, const struct zzan_checked_module *checked,
	     struct rezzan_extent *extent)
{
  struct zzan_range range;
  struct zzan_object object;
  if (!checked || !find_small_global (root, checked, &range))
    range = (zzan_find_global (root, &object)
	     ? (struct zzan_range) { object.start, object.start + object.size }
	     : (struct zzan_range) { 0, 0 });
  return (zzan_in_range_p (&range, root) ? lasting (root, range, extent)
	  : nothing (root, 1, extent));
}

/* If ROOT is in another thread's stack or fake stack, return an address up to which
   that can be read, and which the root's frame does not pass.  Otherwise return 0.  */

static uintptr_t
end_of_other_stack (uintptr_t root)
{
  const struct zzan_thread *thread = zzan_find_thread (root);
  if (thread)
    return zzan_readable_p (align_down (root, REZZAN_WORD)) ? thread->stack.high : 0;
  uintptr_t end = root;
  while (end - root < MAX_FAKE_FRAME && zzan_in_fake_stack_p (end))
    end = align_up (end + 1, ZZAN_KERNEL_PAGE);
  return end == root ? 0 : end;
}

/* As zzan_find_extent, for a ROOT outside the heap and the thread's own stacks.  */

static __attribute__ ((noinline)) size_t
find_elsewhere (uintptr_t root, struct rezzan_extent *extent)
{
  struct rezzan_extent found = *recent_for (root);
  if (root + found.minus_start >= found.span)
    {
      struct zzan_range tls;
      uintptr_t end;
      const struct zzan_checked_module *checked = zzan_find_checked_module (root);
      if (checked || zzan_find_tls (root, &tls))
	find_global (root, checked, &found);
      else if ((end = end_of_other_stack (root)))
	{
	  /* It would take a system call each time to see that it still holds.  */
	  find_local (root, (struct zzan_range) { root, end }, &found);
	  if (found.header)
	    found.span = found.size;
	}
      else
	nothing (root, ZZAN_KERNEL_PAGE, &found);
      *recent_for (root) = found;
    }
  *extent = found;
  return found.size == SIZE_MAX ? NOWHERE : root + found.minus_start;
}

size_t
zzan_find_extent (uintptr_t root, struct rezzan_extent *extent)
{
  struct zzan_range range;
  if (zzan_heap_extent (root, &range))
    return range.high ? lasting (root, range, extent) : nothing (root, 0, extent);

  uintptr_t sp = zzan_stack_pointer ();
  if (zzan_on_own_stack_p (root) && zzan_on_own_stack_p (sp))
    {
      if (root < sp)
	return nothing (root, 0, extent);
      if (still_there_p (extent, root, sp))
	return root + extent->minus_start;
      range = (struct zzan_range) { sp, zzan_self->stack.high };
      return find_local (root, range, extent);
    }
  if (zzan_self && zzan_self->fake_stack
      && zzan_find_fake_frame (zzan_self->fake_stack, root, &range))
    return (still_there_p (extent, root, range.low) ? root + extent->minus_start
	    : find_local (root, range, extent));
  return find_elsewhere (root, extent);
}
