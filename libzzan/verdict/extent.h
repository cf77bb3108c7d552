/* Find quickly how far the object around a pointer reaches.

   This is only a filter.  What it finds may be out of date, so that an access
   passes unjudged, but no report rests on it.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_VERDICT_EXTENT_H
#define ZZAN_VERDICT_EXTENT_H

#include "rezzan-abi.h"
#include "base/compiler.h"

/* Describe in *EXTENT the live object that holds ROOT, and return the offset of
   ROOT in it.  *EXTENT is zeros or an earlier answer, and other threads may be
   using it.  If there is no such object, its size is SIZE_MAX.  */
size_t zzan_find_extent (uintptr_t root, struct rezzan_extent *extent);

#endif /* ZZAN_VERDICT_EXTENT_H */
