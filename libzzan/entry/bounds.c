/* The checks of bounds, and of pairs of pointers, that compiled code calls.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "process/options.h"
#include "process/start.h"
#include "report/bounds.h"
#include "verdict/bounds.h"
#include "verdict/extent.h"

static enum zzan_direction
direction_of (unsigned access)
{
  return access & REZZAN_ACCESS_WRITE ? ZZAN_WRITE : ZZAN_READ;
}

/* Return the size to report for an ACCESS of SIZE bytes.  */

static size_t
reported_size (size_t size, unsigned access)
{
  return access & REZZAN_ACCESS_REFERENCE ? 0 : size;
}

/* Return true if an ACCESS of SIZE bytes is to be judged.  */

static bool
wanted_p (size_t size, unsigned access)
{
  return ((size || (access & REZZAN_ACCESS_REFERENCE)) && zzan_started
	  && !zzan_options.disabled);
}

size_t
REZZAN_ABI_NAME (find_extent) (const void *root, struct rezzan_extent *extent)
{
  return zzan_find_extent ((uintptr_t) root, extent);
}

void
REZZAN_ABI_NAME (check_jump) (const void *root, size_t offset, size_t size,
			      unsigned access, size_t stride)
{
  struct zzan_derived_access derived = {
    (uintptr_t) root, (uintptr_t) root + offset, stride,
    access & REZZAN_ACCESS_REFERENCE
  };
  struct zzan_fault fault;
  struct zzan_object target;
  if (wanted_p (size, access) && zzan_judge_jump (&derived, &fault, &target))
    zzan_report_jump (&fault, reported_size (size, access), direction_of (access),
		      derived.root, &target);
}

void
REZZAN_ABI_NAME (check_member) (const void *start, size_t offset, size_t size,
				unsigned access, size_t extent, const char *name)
{
  /* The library's wrapper has a better name for a negative size.  */
  if (!name || !wanted_p (size, access) || (ptrdiff_t) size < 0
      || (offset <= extent && size <= extent - offset))
    return;

  struct zzan_fault fault;
  struct zzan_member member = { (uintptr_t) start, extent, name };
  uintptr_t first_bad = member.start + max_size (offset, extent);
  if (zzan_judge_member (member.start, first_bad, &fault))
    zzan_report_member (&fault, reported_size (size, access), direction_of (access),
			&member);
  else if (offset > extent && !(access & REZZAN_ACCESS_RELOCATED))
    REZZAN_ABI_NAME (check_jump) (start, offset, size, access, 0);
}

void
REZZAN_ABI_NAME (check_pair) (const void *a, const void *b)
{
  unsigned level = zzan_options.detect_invalid_pointer_pairs;
  uintptr_t low = min_size ((uintptr_t) a, (uintptr_t) b);
  uintptr_t high = max_size ((uintptr_t) a, (uintptr_t) b);
  if (level && a != b && (low || level > 1) && zzan_started && !zzan_options.disabled
      && zzan_invalid_pair_p (low, high))
    zzan_report_pair ((uintptr_t) a, (uintptr_t) b);
}

/* ASan's names for that.  */

ZZAN_EXPORT void
__sanitizer_ptr_cmp (void *a, void *b)
{
  REZZAN_ABI_NAME (check_pair) (a, b);
}

ZZAN_EXPORT void
__sanitizer_ptr_sub (void *a, void *b)
{
  REZZAN_ABI_NAME (check_pair) (a, b);
}
