/* The description of a memory error, from its discovery to its report.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_BASE_FAULT_H
#define ZZAN_BASE_FAULT_H

#include "base/object.h"

/* The bad accesses.  */

enum zzan_error
{
  ZZAN_HEAP_OVERFLOW,
  ZZAN_USE_AFTER_FREE,
  ZZAN_UNKNOWN_CRASH,		/* Only the program says that it is bad.  */
  ZZAN_STACK_OVERFLOW,		/* Of a buffer, not of the stack.  */
  ZZAN_STACK_UNDERFLOW,
  ZZAN_ALLOCA_OVERFLOW,
  ZZAN_USE_AFTER_SCOPE,
  ZZAN_USE_AFTER_RETURN,
  ZZAN_GLOBAL_OVERFLOW,
  ZZAN_USE_AFTER_POISON,
  ZZAN_CONTAINER_OVERFLOW,
  ZZAN_INITIALIZATION_ORDER,
  ZZAN_MEMBER_OVERFLOW
};

struct zzan_fault
{
  enum zzan_error error;
  uintptr_t address;		/* The first bad byte.  */
  struct zzan_object object;	/* The nearest object.  */
  /* Of a container: where its elements end, and whether it may be a
     std::vector.  */
  uintptr_t middle;
  bool vector;
};

enum zzan_direction
{
  ZZAN_READ,
  ZZAN_WRITE
};

/* Memory that an instruction touches.  */

struct zzan_operand
{
  uintptr_t address;
  size_t size;			/* Or 0 if unknown.  */
  enum zzan_direction direction;
};

#endif /* ZZAN_BASE_FAULT_H */
