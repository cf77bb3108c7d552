/* Remember which parts of the roots held pointers to blocks.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "leaks/hints.h"

#include "base/pages.h"

/* Processes that race on this can only lose a hint.  */

static struct hints
{
  size_t added;			/* A new hint takes the place of the oldest.  */
  uintptr_t places[2048];
} *hints;

void
zzan_keep_hints (void)
{
  if (!hints)
    hints = zzan_map_shared (sizeof *hints);
}

const uintptr_t *
zzan_hints (size_t *count)
{
  *count = hints ? min_size (hints->added, ARRAY_SIZE (hints->places)) : 0;
  return hints ? hints->places : NULL;
}

void
zzan_add_hint (uintptr_t start, uintptr_t address)
{
  if (!hints)
    return;

  /* A table of pointers offers one part many times in a row.  */
  uintptr_t place = max_size (start, align_down (address, ZZAN_HINTED_SIZE));
  size_t added = hints->added, room = ARRAY_SIZE (hints->places);
  for (size_t age = 1; age <= min_size (added, room); age++)
    if (hints->places[(added - age) % room] == place)
      return;
  hints->places[added % room] = place;
  hints->added = added + 1;
}
