/* Calls that start in a member array, and are meant to go on over other members.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_BOUNDS_SPANS_H
#define REZZAN_BOUNDS_SPANS_H

#include "bounds/library.h"
#include "bounds/trail.h"

/* RANGE starts at STEP and touches SIZE bytes.  Return an expression for how many
   must lie in that member: SIZE, or 0 if the call is meant to go on.  */
tree size_in_member (const call_range &range, const member_step &step, tree size);

#endif /* REZZAN_BOUNDS_SPANS_H */
