/* Scan all that a counted loop will touch, before it starts.

   This is only a filter.  If there is any doubt, the loop runs with a check
   for each access, and those decide.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include <stdarg.h>
#include <sys/single_threaded.h>
#include "base/probe.h"
#include "base/token.h"
#include "process/start.h"

/* Rows that are no further apart are scanned as one range, gaps and all.  */
#define MAX_GAP 64

/* A shorter row does not repay a scan of its own.  */
#define MIN_ROW 32

/* Return true if the SIZE bytes at START can be read, and hold neither a token
   nor padding.  */

static bool
clean_range_p (uintptr_t start, size_t size)
{
  if ((start | size) >> ZZAN_ADDRESS_BITS)
    return false;

  uintptr_t last = start + size - 1, limit = align_up (last + 1, REZZAN_WORD);
  for (uintptr_t word = align_down (start, REZZAN_WORD); word < limit;)
    {
      uintptr_t stop = min_size (limit, (word | (ZZAN_SAFE_READ - 1)) + 1);
      if (zzan_probe (word) == ZZAN_FAULTED || zzan_find_token (word, stop) != stop)
	return false;
      word = stop;
    }
  return zzan_probe (last) == ZZAN_CLEAN || zzan_plainly_good_p (last);
}

/* Likewise for COUNT rows of SIZE bytes, of which the first is at START and each
   other STEP further on.  */

static bool
clean_rows_p (uintptr_t start, size_t size, ptrdiff_t step, size_t count)
{
  size_t stride = step < 0 ? -(size_t) step : (size_t) step, distance;
  if (__builtin_mul_overflow (stride, count - 1, &distance)
      || (distance | size) >> ZZAN_ADDRESS_BITS)
    return false;
  if (stride <= size + MAX_GAP)
    return clean_range_p (step < 0 ? start - distance : start, distance + size);

  if (size < MIN_ROW)
    return false;
  for (; count != 0; count--, start += step)
    if (!clean_range_p (start, size))
      return false;
  return true;
}

int
REZZAN_ABI_NAME (scan_loop) (size_t turns, unsigned count, ...)
{
  /* The resolver of an `ifunc' may come here before we are relocated.  */
  if (!zzan_started)
    return false;

  /* Another thread could free a block while the loop runs.  */
  bool clean = __libc_single_threaded;

  va_list streams;
  va_start (streams, count);
  for (; clean && count != 0; count--)
    {
      uintptr_t start = (uintptr_t) va_arg (streams, const void *);
      size_t size = va_arg (streams, size_t);
      clean = clean_rows_p (start, size, va_arg (streams, ptrdiff_t), turns);
    }
  va_end (streams);
  return clean;
}
