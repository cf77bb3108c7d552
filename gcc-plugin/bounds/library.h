/* The ranges that calls of the C library touch.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_BOUNDS_LIBRARY_H
#define REZZAN_BOUNDS_LIBRARY_H

#include "common/emit.h"

/* How the length of such a range is found.  */

enum range_rule
{
  RANGE_NONE,

  /* Before the call.  */
  RANGE_COUNTED,		/* It is the limit.  */
  RANGE_FILLED,			/* Likewise; each item becomes OTHER, or 0.  */
  RANGE_PADDED,			/* Likewise, but it holds a string.  */
  RANGE_BETWEEN,		/* It ends at OTHER.  */
  RANGE_MEASURED,		/* By the runtime's `reach'.  */

  /* After it.  */
  RANGE_TRANSFERRED,		/* The result counts what was stored.  */
  RANGE_PRINTED,		/* Likewise, but for a terminator.  */
  RANGE_ENDED,			/* The result points to its end.  */
  RANGE_LINE,			/* A string, if the result is not null.  */
  RANGE_SCANNED			/* A string, if the result exceeds OTHER.  */
};

struct call_range
{
  gcall *call;
  unsigned argument;		/* The one that points to the range.  */
  bool write;
  range_rule rule;
  unsigned reach;		/* The rezzan_reach of RANGE_MEASURED.  */
  tree unit;			/* The bytes in each item.  */
  tree limit;			/* The most items, or null.  */
  tree other;			/* What is copied, compared or sought, or null.  */

  tree pointer () const { return gimple_call_arg (call, argument); }
  bool after_call_p () const { return rule >= RANGE_TRANSFERRED; }

  /* Return an expression for the most bytes that the call may touch, if that is
     what it was told; or else null.  */
  tree requested_size () const;

  /* Return an expression for the bytes that it does touch, and add what that
     takes to OUT.  */
  tree size (emitter &out) const;
};

/* Return true if CALL is to a function whose ranges we know.  */
bool library_call_p (gcall *call);

/* Return the ranges of CALL, in a function that is in SSA form.  */
std::vector<call_range> ranges_of (gcall *call);

#endif /* REZZAN_BOUNDS_LIBRARY_H */
