/* The checks that compiled code calls.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "entry/access.h"
#include "entry/call-errors.h"
#include "entry/copies.h"
#include "poison/poison.h"
#include "process/options.h"
#include "process/start.h"
#include "report/report.h"
#include "verdict/verdict.h"

bool
zzan_check_access (const void *address, size_t size, unsigned access)
{
  struct zzan_fault fault;
  enum zzan_direction direction
    = access & REZZAN_ACCESS_WRITE ? ZZAN_WRITE : ZZAN_READ;
  if (UNLIKELY (zzan_poison_exists) && direction == ZZAN_WRITE)
    zzan_prepare_write ((uintptr_t) address, size);
  if (!zzan_judge ((uintptr_t) address, size, direction,
		   (access & REZZAN_ACCESS_WORD) || zzan_word_precision, &fault))
    return false;
  zzan_report_access (&fault, size, direction);
  return true;
}

void
REZZAN_ABI_NAME (check) (const void *address, size_t size, unsigned access)
{
  zzan_check_access (address, size, access);
}

void
zzan_check_suspect (const void *address, size_t size, unsigned access)
{
  if (UNLIKELY (zzan_beside_executable) && zzan_check_access (address, size, access))
    return;

  /* The dynamic linker binds this name to the first copy, which may be an older one
     that lacks our entries.  */
  REZZAN_ABI_NAME (check) (address, size, access);
}

/* Like the library's memcpy, allow a copy of a range to itself.  */

void
REZZAN_ABI_NAME (overlap) (const void *to, const void *from, size_t size)
{
  if (to != from && zzan_started)
    zzan_report_call_overlap ("memcpy", to, size, from, size);
}
