/* The rare paths of the checks that the wrappers share.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "entry/libc/wrap.h"
#include "base/kernel.h"
#include "entry/call-errors.h"
#include "process/options.h"
#include "process/threads.h"
#include "report/report.h"
#include "verdict/verdict.h"

/* O_DIRECT wants addresses and counts to be multiples of this.  */
#define SECTOR 512

void
zzan_check_gently (const void *start, size_t size,
		   enum zzan_direction direction)
{
  uintptr_t first = (uintptr_t) start;
  if (size <= ZZAN_SAFE_READ && first > zzan_stack_pointer ()
      && zzan_on_own_stack_p (first) && zzan_on_own_stack_p (first + size))
    {
      zzan_check_range_fully (start, size, direction);
      return;
    }

  struct zzan_write_limit write_limit = zzan_find_write_limit (start, size);
  if (write_limit.room == size)
    return;
  if (direction == ZZAN_WRITE)
    zzan_check_write_limit (&write_limit, size);
  else
    check_read (start, size);
}

bool
zzan_check_readable (const void *start, size_t size)
{
  zzan_check_gently (start, size, ZZAN_READ);
  uintptr_t first = (uintptr_t) start, last = first + size - 1;
  if (size == 0 || (zzan_on_own_stack_p (first) && zzan_on_own_stack_p (last)))
    return true;
  for (uintptr_t page = align_down (first, ZZAN_SAFE_READ); page <= last;
       page += ZZAN_SAFE_READ)
    if (!page || !zzan_readable_p (page))
      return false;
  return first <= last;
}

void
zzan_overlap_found (const char *function, const void *to, size_t to_size,
		    const void *from, size_t from_size)
{
  if (to_size && from_size)
    zzan_report_call_overlap (function, to, to_size, from, from_size);
}

void
zzan_fortify_failed (const void *start, size_t size)
{
  IF_USES (zzan_use_extent (start, size));
  if ((ssize_t) size < 0)
    zzan_report_negative_size (size);
  else
    zzan_check_gently (start, size, ZZAN_WRITE);
  __chk_fail ();
}

size_t
zzan_clamp_slowly (const struct zzan_write_limit *write_limit, size_t count,
		   size_t unit)
{
  uintptr_t start = (uintptr_t) write_limit->start;
  size_t allowed
    = saturating_add (write_limit->room, REZZAN_MIN_REDZONE) / unit;
  if (count <= allowed || (ssize_t) count < 0 || (start | count) % SECTOR == 0
      || !zzan_options.halt_on_error || zzan_options.disabled
      || !zzan_options.poison_heap || !zzan_options.report_globals
      || zzan_may_excuse_calls_p ())
    return count;

  /* The limit may be a dead frame's token, which it is no error to cross.  */
  struct zzan_fault fault;
  if (zzan_judge_heap (start + write_limit->room, &fault)
      || zzan_judge (start + write_limit->room, 1, ZZAN_WRITE,
		     zzan_word_precision, &fault))
    return allowed;
  return count;
}
