/* The description of a heap block or a variable.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_BASE_OBJECT_H
#define ZZAN_BASE_OBJECT_H

#include "base/compiler.h"

enum zzan_storage
{
  ZZAN_NO_OBJECT,
  ZZAN_HEAP_BLOCK,
  ZZAN_LOCAL,
  ZZAN_ALLOCA_BLOCK,
  ZZAN_GLOBAL
};

/* Who allocated or freed a block.  */

struct zzan_event
{
  uint32_t trace;		/* From zzan_record_trace, or 0.  */
  uint32_t thread;		/* From zzan_thread_number.  */
};

struct zzan_object
{
  enum zzan_storage storage;
  uintptr_t start;
  size_t size;
  bool freed;			/* Of a heap block.  */
  struct zzan_event allocation, release;
  const char *name;		/* Of a variable; may be mangled, or null.  */
  const char *place;		/* A local's function, which may be mangled,
				   or a global's FILE:LINE:COLUMN.  */
  unsigned line;		/* Of a local.  */
};

/* Return how far ADDRESS is from the SIZE bytes at START; 0 if inside.  */

static inline size_t
zzan_distance (uintptr_t address, uintptr_t start, size_t size)
{
  if (address < start)
    return start - address;
  return address - start < size ? 0 : address - start - size + 1;
}

#endif /* ZZAN_BASE_OBJECT_H */
