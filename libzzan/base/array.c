/* Arrays that grow, in pages of their own.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "base/array.h"

#include <sys/mman.h>
#include "base/kernel.h"
#include "base/pages.h"

#define FIRST_SIZE (64 * KIB)

bool
zzan_array_grow (struct zzan_array *array, size_t bytes)
{
  size_t size = max_size (align_up (bytes, FIRST_SIZE), 2 * array->mapped);
  long got = (array->mapped
	      ? zzan_syscall (SYS_mremap, array->elements, array->mapped, size,
			      MREMAP_MAYMOVE)
	      : (long) zzan_map (size));
  if (got <= 0)
    return false;
  array->elements = (void *) got;
  array->mapped = size;
  return true;
}

void
zzan_array_release (struct zzan_array *array)
{
  if (array->mapped)
    zzan_unmap ((uintptr_t) array->elements, array->mapped);
  *array = (struct zzan_array) { NULL, 0, 0 };
}
