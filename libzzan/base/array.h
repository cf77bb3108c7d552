/* Arrays that grow, in pages of their own.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_BASE_ARRAY_H
#define ZZAN_BASE_ARRAY_H

#include "base/compiler.h"

/* All zeros is an empty array.  Its elements move as it grows.  */

struct zzan_array
{
  void *elements;
  size_t count;
  size_t mapped;		/* In bytes.  */
};

/* The slow path of zzan_array_reserve.  */
bool zzan_array_grow (struct zzan_array *array, size_t bytes);

/* Give ARRAY room for BYTES in all, and return true if it has that.  New
   room holds zeros.  */

static inline bool
zzan_array_reserve (struct zzan_array *array, size_t bytes)
{
  return LIKELY (bytes <= array->mapped) || zzan_array_grow (array, bytes);
}

/* Add an element of SIZE bytes to ARRAY.  Return it, or null if out of
   memory.  */

static inline void *
zzan_array_append (struct zzan_array *array, size_t size)
{
  if (!zzan_array_reserve (array, (array->count + 1) * size))
    return NULL;
  return (char *) array->elements + array->count++ * size;
}

/* Make ARRAY empty, and give its pages back.  */
void zzan_array_release (struct zzan_array *array);

/* Run the next statement with VARIABLE pointing to each element of ARRAY,
   which has TYPE.  */
#define ZZAN_FOR_EACH(type, variable, array)				\
  for (type *variable = (array)->elements;				\
       variable != (type *) (array)->elements + (array)->count; variable++)

#endif /* ZZAN_BASE_ARRAY_H */
