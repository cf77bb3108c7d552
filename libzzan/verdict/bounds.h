/* Verdicts that rest on where a pointer came from.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_VERDICT_BOUNDS_H
#define ZZAN_VERDICT_BOUNDS_H

#include "base/fault.h"

/* An access that a pointer's root leads to.  */

struct zzan_derived_access
{
  uintptr_t root, address;
  size_t stride;		/* The size of what ROOT points to, or 0.  */
  bool reference;		/* ADDRESS is only bound to a reference.  */
};

/* If ACCESS starts outside the live object that holds its root, and the usual check
   will not say so, describe that in *FAULT and return true.  Describe in *TARGET
   the live object that it lands in, if any.  */
bool zzan_judge_jump (const struct zzan_derived_access *access,
		      struct zzan_fault *fault, struct zzan_object *target);

/* ADDRESS is outside the member array at START.  If it is still in the same object,
   or the object is unknown, describe that in *FAULT and return true.  */
bool zzan_judge_member (uintptr_t start, uintptr_t address,
			struct zzan_fault *fault);

/* Return true if the pointers LOW and HIGH, the greater, are shown not to point into
   or just past one object.  */
bool zzan_invalid_pair_p (uintptr_t low, uintptr_t high);

#endif /* ZZAN_VERDICT_BOUNDS_H */
