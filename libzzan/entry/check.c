/* Check the ranges that library calls touch.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "entry/check.h"
#include "base/token.h"
#include "entry/call-errors.h"
#include "poison/poison.h"
#include "process/options.h"
#include "process/start.h"
#include "report/report.h"
#include "verdict/verdict.h"

/* Up to this size, probes are cheaper than a scan.  */
#define MAX_PROBED 256

/* And up to this, a scan is cheaper than asking whose memory it is.  */
#define MAX_SCANNED 511

/* Return true if a probe shows that the byte at ADDRESS is good.  */

static ALWAYS_INLINE bool
good_by_probe_p (uintptr_t address)
{
  enum zzan_probed probed = zzan_probe (address);
  return (LIKELY (probed == ZZAN_CLEAN)
	  || (probed == ZZAN_TAGGED && zzan_plainly_good_p (address)));
}

/* Likewise for the SIZE bytes at FIRST.  */

static inline bool
good_by_probes_p (uintptr_t first, size_t size)
{
  uintptr_t last = first + size - 1, step = zzan_narrowest_poison;
  for (uintptr_t next = first; next < last; next += step)
    if (!good_by_probe_p (next))
      return false;
  return good_by_probe_p (last);
}

/* Likewise, but by a scan for tokens.  The bytes are in at most two pages.  */

static inline bool
good_by_scan_p (uintptr_t first, size_t size)
{
  uintptr_t end = align_up (first + size, REZZAN_WORD);
  return (!zzan_poison_exists && zzan_probe (first) != ZZAN_FAULTED
	  && good_by_probe_p (first + size - 1)
	  && zzan_find_token (align_down (first, REZZAN_WORD), end) == end);
}

/* The rest of zzan_check_range_fully.  */

static __attribute__ ((noinline)) void
check_by_verdict (const void *start, size_t size, enum zzan_direction direction)
{
  struct zzan_fault fault;
  if (UNLIKELY (!zzan_started))
    return;
  if (UNLIKELY (zzan_poison_exists) && direction == ZZAN_WRITE)
    zzan_prepare_write ((uintptr_t) start, size);
  if (UNLIKELY ((ptrdiff_t) size < 0))
    zzan_report_negative_size (size);
  else if (UNLIKELY (zzan_judge ((uintptr_t) start, size, direction,
				 zzan_word_precision, &fault)))
    zzan_report_call_access (&fault, size, direction);
}

__attribute__ ((hot)) void
zzan_check_range_fully (const void *start, size_t size,
			enum zzan_direction direction)
{
  uintptr_t first = (uintptr_t) start;
  if (size <= MAX_PROBED ? size != 0 && !good_by_probes_p (first, size)
      : size > MAX_SCANNED || !good_by_scan_p (first, size))
    check_by_verdict (start, size, direction);
}

void
zzan_check_write_limit (const struct zzan_write_limit *limit, size_t size)
{
  struct zzan_fault fault;
  if (UNLIKELY (size > limit->room) && zzan_judge_write (limit, size, &fault))
    zzan_report_call_access (&fault, size, ZZAN_WRITE);
}
