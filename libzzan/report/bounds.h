/* Report an access that leaves its member or its object, and a pair of pointers to
   two objects.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_REPORT_BOUNDS_H
#define ZZAN_REPORT_BOUNDS_H

#include "base/fault.h"

/* A member array.  */

struct zzan_member
{
  uintptr_t start;
  size_t size;
  const char *name;		/* Words that name it, its type and its owner.  */
};

/* An access of SIZE bytes in DIRECTION has left MEMBER, as FAULT describes.  */
void zzan_report_member (const struct zzan_fault *fault, size_t size,
			 enum zzan_direction direction,
			 const struct zzan_member *member);

/* Likewise, it has left the object that holds ROOT, for TARGET or for none.  */
void zzan_report_jump (const struct zzan_fault *fault, size_t size,
		       enum zzan_direction direction, uintptr_t root,
		       const struct zzan_object *target);

/* A and B were ordered or subtracted.  */
void zzan_report_pair (uintptr_t a, uintptr_t b);

#endif /* ZZAN_REPORT_BOUNDS_H */
