/* Cells whose pages stay in memory from one rewound run to the next.

   A shelf backs the cells of a bin that every run takes first.  It has no say
   in where a block goes, so the addresses are those of a run without one.
   Its cells are inaccessible until they are opened, and then hold whatever an
   earlier run left.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_HEAP_SHELF_H
#define ZZAN_HEAP_SHELF_H

#include "base/compiler.h"

/* So many bins can have one.  */
#define ZZAN_SHELVES 6

/* The most mappings that a cell takes while it is closed.  */
#define ZZAN_SHELF_MAPPINGS 2

struct zzan_shelf
{
  struct zzan_range range;	/* It ends where a group of cells does.  */
  size_t stride, gap;		/* Of its cells, which start with the gap.  */
  size_t group;			/* The cells in a group.  */
  bool guarded;			/* The gaps are guard regions.  */

  uintptr_t opened;		/* The end of the pages that this run has used.  */
  uintptr_t *built;		/* That of the cells that any run has.  */
};

extern struct zzan_shelf zzan_shelves[ZZAN_SHELVES] ZZAN_HIDDEN;

/* Have each child that is to be rewound call RESERVE, to get its shelves.  */
void zzan_shelves_start (void (*reserve) (void));

/* Give BIN the shelf that PLAN describes, and return true if the kernel allows.
   The part below VACANT is the rest of a group that is mapped.  */
bool zzan_shelf_reserve (size_t bin, struct zzan_shelf plan, uintptr_t vacant);

/* Return the shelf of BIN if it has ADDRESS, or null.  */

static inline struct zzan_shelf *
zzan_shelf_at (size_t bin, uintptr_t address)
{
  return (bin < ZZAN_SHELVES
	  && zzan_in_range_p (&zzan_shelves[bin].range, address)
	  ? &zzan_shelves[bin] : NULL);
}

/* Make PAGES of SHELF accessible, and return true if the kernel could.  They are
   whole cells if it is guarded, and otherwise in the room of one cell.  */
bool zzan_shelf_open (struct zzan_shelf *shelf, struct zzan_range pages);

/* Likewise inaccessible, for PAGES in the room of one cell.  */
bool zzan_shelf_close (const struct zzan_shelf *shelf, struct zzan_range pages);

#endif /* ZZAN_HEAP_SHELF_H */
