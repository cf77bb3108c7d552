/* Mark long lists whose blocks are scattered over the heap.

   To walk such a list is to wait for memory at each step, and the longer the
   larger the heap.  Instead, one sweep in the order of addresses notes which
   block follows each.  Pointer jumping in that table finds members all along
   the list, and the walk goes on from all of those at once, with loads that do
   not depend on one another.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "leaks/lists.h"

#include "base/pages.h"
#include "base/token.h"
#include "heap/allocate.h"
#include "leaks/keep.h"

/* A word is taken for a list's link if it leads on for so many steps.  */
#define TRIAL_STEPS 64

/* Each round makes the jumps two or three times as long.  */
#define JUMPING_ROUNDS 3

/* A loop asks for memory so many turns before it needs it, and the sweep so
   many bytes.  */
#define AHEAD 24
#define BYTES_AHEAD KIB

#define NO_LINK SIZE_MAX

/* Blocks go by their numbers, from 1, and 0 is none.  */

struct lists
{
  struct zzan_marker *marker;
  size_t link;			/* The offset of the word to follow.  */
  zzan_word *links;		/* By block: that word.  */
  uint32_t *next;		/* By block: the one that its link keeps.  */
  uint32_t *far;		/* By block: one further along.  */
  bool *member;			/* By block: whether a head leads to it.  */
  uint32_t *members;		/* Those, as they are found.  */
  size_t count;			/* Of them.  */
};

/* Return the number of BLOCK for MARKER.  */

static inline uint32_t
number_of (const struct zzan_marker *marker, const struct zzan_block *block)
{
  return zzan_mark_byte (marker, block) - marker->marks[0] + 1;
}

/* Return the word at offset LINK in BLOCK; or 0 if there is none, or if BLOCK
   may have pages that cannot be read.  */

static inline uintptr_t
read_link (struct zzan_range block, size_t link)
{
  size_t size = block.high - block.low;
  return (size < ZZAN_KERNEL_PAGE && link + REZZAN_WORD <= size
	  ? *(const zzan_word *) (block.low + link) : 0);
}

/* Return true if LINK leads from BLOCK on through blocks that MARKER has not
   marked, and mostly to pages that it has not just been to.  */

static bool
scattered_p (const struct zzan_marker *marker, struct zzan_range block,
	     size_t link)
{
  uintptr_t recent[TRIAL_STEPS] = { 0 };
  size_t fresh = 0;
  for (size_t i = 0; i < TRIAL_STEPS; i++)
    {
      struct zzan_block next;
      if (!zzan_find_kept (read_link (block, link), &next)
	  || zzan_reach_of (marker, &next) == ZZAN_REACHED)
	return false;
      block = zzan_block_range (&next);
      uintptr_t page = block.low / ZZAN_KERNEL_PAGE;
      fresh += recent[page % TRIAL_STEPS] != page;
      recent[page % TRIAL_STEPS] = page;
    }
  return fresh > TRIAL_STEPS * 3 / 4;
}

/* Return the offset of the link of a scattered list that MARKER has followed to
   one of HEADS, or NO_LINK.  */

static size_t
find_link (const struct zzan_marker *marker, const struct zzan_array *heads)
{
  ZZAN_FOR_EACH (const struct zzan_range, head, heads)
    for (size_t link = 0; link < head->high - head->low; link += REZZAN_WORD)
      if (scattered_p (marker, *head, link))
	return link;
  return NO_LINK;
}

/* Copy the link of BLOCK to the lists at DATA.  */

static void
copy_link (const struct zzan_block *block, void *data)
{
  struct lists *lists = data;
  __builtin_prefetch ((const void *) (block->start + BYTES_AHEAD));
  uintptr_t word = read_link (zzan_block_range (block), lists->link);
  if (word)
    lists->links[number_of (lists->marker, block)] = word;
}

/* Find what the links of the blocks below LIMIT in LISTS keep.  If the sweep did
   this, it would keep driving the records from the cache.  */

static void
resolve_links (struct lists *lists, size_t limit)
{
  for (size_t i = 0; i < limit; i++)
    {
      struct zzan_block next;
      zzan_arena_prefetch (lists->links[i + AHEAD]);
      if (lists->links[i] && zzan_find_kept (lists->links[i], &next))
	lists->next[i] = number_of (lists->marker, &next);
    }
}

/* Add block NUMBER to the members of LISTS, and return true, if it is a block
   and is not one of them.  */

static inline bool
admit (struct lists *lists, uint32_t number)
{
  if (!number || lists->member[number])
    return false;
  lists->member[number] = true;
  lists->members[lists->count++] = number;
  return true;
}

/* Make each jump in FAR, for the blocks below LIMIT, two of those in NEAR, which
   may be the same table.  */

static void
double_jumps (uint32_t *far, const uint32_t *near, size_t limit)
{
  for (size_t i = 0; i < limit; i++)
    {
      __builtin_prefetch (&near[near[i + AHEAD]]);
      far[i] = near[near[i]];
    }
}

/* Find the members of LISTS that HEADS lead to, among blocks below LIMIT.  */

static void
find_members (struct lists *lists, const struct zzan_array *heads, size_t limit)
{
  uint32_t *far = lists->far, *next = lists->next, *members = lists->members;
  for (int round = 0; round < JUMPING_ROUNDS; round++)
    double_jumps (far, round ? far : next, limit);

  ZZAN_FOR_EACH (const struct zzan_range, head, heads)
    {
      struct zzan_block block;
      if (zzan_find_kept (head->low, &block))
	for (uint32_t number = number_of (lists->marker, &block);
	     admit (lists, number);)
	  number = far[number];
    }
  for (size_t i = 0; i < lists->count; i++)
    {
      if (i + 2 * AHEAD < lists->count)
	{
	  __builtin_prefetch (&next[members[i + 2 * AHEAD]]);
	  __builtin_prefetch (&lists->member[next[members[i + AHEAD]]]);
	}
      admit (lists, next[members[i]]);
    }
}

/* Mark BLOCK if it is a member of the lists at DATA.  */

static void
mark_member (const struct zzan_block *block, void *data)
{
  struct lists *lists = data;
  if (lists->member[number_of (lists->marker, block)])
    zzan_mark (lists->marker, block->start);
}

void
zzan_mark_lists (struct zzan_marker *marker, const struct zzan_array *heads)
{
  size_t link = find_link (marker, heads), limit = marker->records + 1;
  if (link == NO_LINK || limit > UINT32_MAX)
    return;
  size_t room = limit + AHEAD;
  size_t size = align_up (room * (3 * sizeof (uint32_t) + sizeof (bool)),
			  ZZAN_KERNEL_PAGE);
  uint32_t *tables = zzan_map (size);
  if (!tables)
    return;

  /* The links are done with before FAR and MEMBERS are written.  */
  struct lists lists = {
    .marker = marker, .link = link, .links = (zzan_word *) tables,
    .far = tables, .members = tables + room, .next = tables + 2 * room,
    .member = (bool *) (tables + 3 * room)
  };
  zzan_heap_visit_unlocked (copy_link, &lists);
  resolve_links (&lists, limit);
  find_members (&lists, heads, limit);
  zzan_heap_visit_unlocked (mark_member, &lists);
  zzan_unmap ((uintptr_t) tables, size);
}
