/* Wrap the functions that sort and search arrays.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include <search.h>
#include <stdlib.h>

#include "entry/libc/wrap.h"

typedef int comparer (const void *, const void *);

/* Check the COUNT elements of SIZE bytes at BASE, which are to be sorted.
   One alone is not looked at.  */

static void
check_sorted (void *base, size_t count, size_t size)
{
  IF_USES (zzan_use_extent (base, count));
  if (count > 1)
    check_write (base, bytes (count, size));
}

COMMON
WRAP_BEFORE (void, qsort,
	     (void *base, size_t count, size_t size, comparer *compare),
	     (base, count, size, compare), check_sorted (base, count, size))
WRAP_BEFORE (void, qsort_r,
	     (void *base, size_t count, size_t size,
	      int (*compare) (const void *, const void *, void *), void *data),
	     (base, count, size, compare, data),
	     check_sorted (base, count, size))

/* A search visits few of the elements.  It is given this for a key, so
   that each of those is checked.  Only the first byte is: the comparison
   decides what is read, and the "elements" may be one member of each of an
   array of structures, so that the last ends beyond the array.  */

struct probe
{
  const void *key;
  size_t size;
  comparer *compare;
};

/* Compare the key in the probe at DATA with ELEMENT.  */

static int
check_and_compare (const void *data, const void *element)
{
  const struct probe *probe = data;
  zzan_check_gently (element, probe->size != 0, ZZAN_READ);
  return probe->compare (probe->key, element);
}

INTERPOSE (void *, bsearch, (const void *key, const void *base, size_t count,
			     size_t size, comparer *compare))
{
  struct probe probe = { key, size, compare };
  return NEXT (bsearch) (&probe, base, count, size, check_and_compare);
}

INTERPOSE (void *, lfind, (const void *key, const void *base, size_t *count,
			   size_t size, comparer *compare))
{
  struct probe probe = { key, size, compare };
  CHECK_IN (count);
  return NEXT (lfind) (&probe, base, count, size, check_and_compare);
}

INTERPOSE (void *, lsearch, (const void *key, void *base, size_t *count,
			     size_t size, comparer *compare))
{
  struct probe probe = { key, size, compare };
  CHECK_OUT (count);
  void *match = NEXT (lfind) (&probe, base, count, size, check_and_compare);
  if (match)
    return match;
  void *end = (char *) base + (*count)++ * size;
  check_read (key, size);
  check_write (end, size);
  return zzan_memmove (end, key, size);
}
