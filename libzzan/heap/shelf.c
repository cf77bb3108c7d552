/* Cells whose pages stay in memory from one rewound run to the next.

   The protection of a whole mapping is cheap to change, but to split one or
   join two costs as much as a fresh page.  So each room has a mapping to
   itself, which MADV_RANDOM keeps apart from its neighbours and affects in no
   other way.

   In a guarded shelf that mapping has the gap too, as a guard region, and so
   one call opens many cells.

   Rewinding calls some of these functions in the place of a system call, which
   is why rewind/machine.h comes first.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "rewind/machine.h"

#include "heap/shelf.h"

#include "base/kernel.h"
#include "base/pages.h"
#include "rewind/store.h"
#include "rewind/tenant.h"

#define READ_WRITE (PROT_READ | PROT_WRITE)

struct zzan_shelf zzan_shelves[ZZAN_SHELVES];

/* Make system call NUMBER for the pages from LOW to HIGH, with HOW, and return
   true if it works.  Rewinding does not see it, and so does not undo it.  */

ZZAN_UNDIVERTED static bool
change_for_good (long number, uintptr_t low, uintptr_t high, int how)
{
  return zzan_syscall (number, low, high - low, how) == 0;
}

bool
zzan_shelf_reserve (size_t bin, struct zzan_shelf plan, uintptr_t vacant)
{
  uintptr_t low = plan.range.low, high = plan.range.high;
  plan.built = zzan_keep (sizeof *plan.built);
  if (!plan.built || !zzan_reserve_at (vacant, high - vacant))
    return false;
  if (!zzan_protect (low, vacant - low, PROT_NONE))
    {
      zzan_unmap (vacant, high - vacant);
      return false;
    }
  if (low < vacant)
    zzan_remove_guard (low, vacant - low);
  plan.opened = *plan.built = low;
  zzan_shelves[bin] = plan;
  return true;
}

/* Set up the CELL of SHELF, and return true if the kernel could.  */

static bool
build_cell (const struct zzan_shelf *shelf, uintptr_t cell)
{
  uintptr_t room = cell + shelf->gap, end = cell + shelf->stride;
  if (!shelf->guarded)
    return change_for_good (SYS_madvise, room, end, MADV_RANDOM);
  return (change_for_good (SYS_madvise, cell, room, MADV_GUARD_INSTALL)
	  && (cell / shelf->stride % 2 == 0
	      || change_for_good (SYS_madvise, cell, end, MADV_RANDOM)));
}

bool
zzan_shelf_open (struct zzan_shelf *shelf, struct zzan_range pages)
{
  shelf->opened = max_size (shelf->opened, pages.high);
  for (; *shelf->built < pages.high; *shelf->built += shelf->stride)
    if (!build_cell (shelf, *shelf->built))
      return false;
  return zzan_protect (pages.low, pages.high - pages.low, READ_WRITE);
}

bool
zzan_shelf_close (const struct zzan_shelf *shelf, struct zzan_range pages)
{
  return change_for_good (SYS_mprotect,
			  pages.low - (shelf->guarded ? shelf->gap : 0),
			  pages.high, PROT_NONE);
}

/* Return true if a shelf has any of RANGE.  */

static bool
overlaps_p (struct zzan_range range)
{
  for (size_t bin = 0; bin < ZZAN_SHELVES; bin++)
    {
      struct zzan_range both = zzan_intersection (zzan_shelves[bin].range,
						  range);
      if (both.low < both.high)
	return true;
    }
  return false;
}

/* Cut each shelf short, after the group of its next cell, which an allocation
   may be about to take.  */

static void
vacate (void)
{
  for (size_t bin = 0; bin < ZZAN_SHELVES; bin++)
    {
      struct zzan_shelf *shelf = &zzan_shelves[bin];
      uintptr_t high = shelf->range.high;
      size_t unused = high ? (high - shelf->opened) / shelf->stride : 0;
      if (unused <= shelf->group)
	continue;
      size_t cells = align_down (unused - 1, shelf->group);
      uintptr_t end = high - cells * shelf->stride;
      if (change_for_good (SYS_munmap, end, high, 0))
	shelf->range.high = end;
    }
}

void
zzan_shelves_start (void (*reserve) (void))
{
  static struct zzan_tenant tenant;
  tenant = (struct zzan_tenant) { reserve, overlaps_p, vacate };
  zzan_tenant = &tenant;
}
