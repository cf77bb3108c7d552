/* Group leaked blocks by the stack of their allocation.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "leaks/groups.h"

#include "process/unloaded.h"
#include "unwind/depot.h"

/* Return the number of the frames of TRACE that the option `resolution' lets
   count.  The depot takes stacks only for the present epoch.  */

static uint32_t
shorten (uint32_t trace)
{
  size_t count, limit = zzan_options.resolution;
  const uintptr_t *pcs = zzan_depot_find (trace, &count);
  bool known;
  if (!limit || count <= limit || zzan_depot_epoch (trace) != zzan_epoch ())
    return trace;
  return zzan_depot_add (pcs, limit, &known) ? : trace;
}

/* Return the group for LEAK in GROUPS, a new one if need be; or null if out of
   memory.  INDEX is a hash table with 1 << BITS places, each of which holds one
   more than the position of a group, or 0.  */

static struct zzan_leak_group *
find_group (const struct zzan_leak *leak, struct zzan_array *groups,
	    size_t *index, unsigned bits)
{
  uint32_t trace = shorten (leak->trace);
  size_t place = trace * 0x9e3779b97f4a7c15 >> (64 - bits);
  struct zzan_leak_group *group;
  for (; index[place]; place = (place + 1) % ((size_t) 1 << bits))
    {
      group = (struct zzan_leak_group *) groups->elements + index[place] - 1;
      if (group->trace == trace && group->indirect == leak->indirect)
	return group;
    }

  group = zzan_array_append (groups, sizeof *group);
  if (group)
    *group = (struct zzan_leak_group) { trace, leak->indirect, 0, 0, NULL };
  index[place] = groups->count;
  return group;
}

/* Return true if A comes before B in a report.  */

static bool
before_p (const struct zzan_leak_group *a, const struct zzan_leak_group *b)
{
  if (a->indirect != b->indirect)
    return b->indirect;
  return a->bytes != b->bytes ? a->bytes > b->bytes : a->trace < b->trace;
}

/* Sort the COUNT GROUPS by Shell's method, since qsort may allocate.  */

static void
sort (struct zzan_leak_group *groups, size_t count)
{
  for (size_t gap = count; gap > 1;)
    {
      gap = gap * 4 / 9 | 1;
      for (size_t i = gap; i < count; i++)
	{
	  struct zzan_leak_group group = groups[i];
	  size_t j = i;
	  for (; j >= gap && before_p (&group, &groups[j - gap]); j -= gap)
	    groups[j] = groups[j - gap];
	  groups[j] = group;
	}
    }
}

bool
zzan_group_leaks (struct zzan_array *leaks, struct zzan_array *groups)
{
  unsigned bits = 1;
  while ((size_t) 1 << bits < 2 * leaks->count)
    bits++;
  struct zzan_array index = { NULL, 0, 0 };
  bool whole = zzan_array_reserve (&index, sizeof (size_t) << bits);

  /* From the last, so that each group lists its blocks in order.  */
  for (size_t i = leaks->count; whole && i-- > 0;)
    {
      struct zzan_leak *leak = (struct zzan_leak *) leaks->elements + i;
      struct zzan_leak_group *group = find_group (leak, groups, index.elements,
						  bits);
      if (!(whole = group))
	break;
      group->blocks++;
      group->bytes += leak->range.high - leak->range.low;
      leak->next = group->first;
      group->first = leak;
    }
  zzan_array_release (&index);
  sort (groups->elements, groups->count);
  return whole;
}
