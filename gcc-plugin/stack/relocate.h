/* Move variables into a frame's record.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_RELOCATE_H
#define REZZAN_RELOCATE_H

#include "common/emit.h"
#include "stack/layout.h"

/* Return a reference to the variable in SLOT of the record at BASE.  */
tree slot_reference (const frame_slot &slot, tree base);

/* Return true if STMT mentions a variable of LAYOUT.  */
bool mentions_slot_p (gimple *stmt, const frame_layout &layout);

/* Make FUN use the record at BASE for the variables of LAYOUT.  If BASE
   is not constant, add to ENTRY what computes their addresses.  */
void relocate_variables (function *fun, const frame_layout &layout, tree base,
			 emitter &entry);

#endif /* REZZAN_RELOCATE_H */
