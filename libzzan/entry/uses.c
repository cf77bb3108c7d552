/* What a call of the C library uses.

   The twins find different ends for a string with an unset byte, and one may
   find none.  So data is measured and used a page at a time, from its start.
   They agree up to the first piece that has an unset bit, and both use that
   piece before either reads on.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "entry/uses.h"

#include <string.h>

#include "rezzan-abi.h"
#include "base/kernel.h"
#include "base/real.h"
#include "entry/call-errors.h"
#include "process/options.h"
#include "process/threads.h"
#include "report/turn.h"
#include "verdict/verdict.h"

/* True if an option or a suppression could excuse a call.  */
static bool may_be_suppressed;

static ZZAN_THREAD_LOCAL int excuses;

void
zzan_uses_start (void)
{
  zzan_options.watch_heap = true;
  zzan_options.unusual_comparisons = true;
  may_be_suppressed = zzan_may_excuse_calls_p ();
}

void
zzan_excuse_calls (int change)
{
  excuses += change;
}

void
REZZAN_ABI_NAME (excuse_calls) (int change)
{
  zzan_excuse_calls (change);
}

/* What becomes of the data of a call.  */

enum treatment
{
  USE,
  SETTLE,
  IGNORE			/* The runtime itself has made the call.  */
};

/* Return that for the current call.  It cannot wait for a difference to show,
   since the twin will have gone on by then.  */

static enum treatment
current_treatment (void)
{
  if (zzan_own_turn_p ())
    return IGNORE;
  return (excuses > 0 || (may_be_suppressed && zzan_read_excused_p ())
	  ? SETTLE : USE);
}

void
zzan_use_argument (uint64_t value)
{
  if (current_treatment () == USE)
    zzan_use (value);
}

/* Use COUNT and, unless it is zero, the address A and any address B.  */

static void
use_operands (size_t count, const void *a, const void *b)
{
  zzan_use (count);
  if (count)
    zzan_use ((uintptr_t) a);
  if (count && b)
    zzan_use ((uintptr_t) b);
}

void
zzan_use_copy (const void *to, const void *from, size_t size)
{
  if (current_treatment () == USE)
    use_operands (size, to, from);
}

void
zzan_use_extent (const void *start, size_t size)
{
  zzan_use_copy (start, NULL, size);
}

/* The data that a call reads.  */

struct reading
{
  const char *a, *b;		/* B is null unless they are compared.  */
  size_t limit, unit;		/* The most characters, and the size of one.  */
  bool gently;			/* It may not be mapped.  */

  /* Return how many of the MOST bytes at OFFSET come before the character that
     ends the reading.  If this is null, none does.  */
  size_t (*span) (const struct reading *, size_t offset, size_t most);
  uint32_t stops[2];
  const bool *table;
  enum zzan_comparison comparison;
};

/* Return the character of UNIT bytes at ADDRESS.  */

static uint32_t
character (const char *address, size_t unit)
{
  return unit == 1 ? *(const uint8_t *) address : *(const uint32_t *) address;
}

/* A span that ends at either of READING's stops.  */

static size_t
span_to_stop (const struct reading *reading, size_t offset, size_t most)
{
  const char *start = reading->a + offset, *stop;
  uint32_t a = reading->stops[0], b = reading->stops[1];
  if (reading->unit == 1)
    {
      if ((stop = REAL (memchr) (start, b, most)))
	most = stop - start;
      if (a != b && (stop = REAL (memchr) (start, a, most)))
	most = stop - start;
      return most;
    }

  size_t size = 0;
  for (; size < most; size += reading->unit)
    {
      uint32_t next = character (start + size, reading->unit);
      if (next == a || next == b)
	break;
    }
  return size;
}

/* A span that ends at a byte which is true in READING's table.  */

static size_t
span_to_any (const struct reading *reading, size_t offset, size_t most)
{
  const uint8_t *start = (const uint8_t *) reading->a + offset;
  size_t size = 0;
  while (size < most && !reading->table[start[size]])
    size++;
  return size;
}

/* A span that ends where READING's comparison is decided.  */

static size_t
span_in_common (const struct reading *reading, size_t offset, size_t most)
{
  const char *a = reading->a + offset, *b = reading->b + offset;
  enum zzan_comparison comparison = reading->comparison;
  if (comparison == ZZAN_COMPARE_MEMORY && !zzan_memcmp (a, b, most))
    return most;

  size_t size = 0;
  for (; size < most; size += reading->unit)
    {
      uint32_t left = character (a + size, reading->unit);
      uint32_t right = character (b + size, reading->unit);
      if (zzan_fold (left, comparison) != zzan_fold (right, comparison)
	  || (!left && comparison != ZZAN_COMPARE_MEMORY))
	break;
    }
  return size;
}

/* Return how many bytes the page of ADDRESS has from there on.  */

static size_t
rest_of_page (const char *address)
{
  return ZZAN_SAFE_READ - (uintptr_t) address % ZZAN_SAFE_READ;
}

/* Return true if the page of ADDRESS is mapped.  */

static bool
mapped_p (uintptr_t address)
{
  size_t room;
  bool plain;
  if (address > zzan_stack_pointer () && zzan_on_own_stack_p (address))
    return true;
  if (zzan_block_room (address, false, &room, &plain))
    return room != 0;
  return address >= ZZAN_SAFE_READ && zzan_readable_p (address);
}

/* Return how many of the SIZE bytes at START come before one that the program
   may not read.  */

static size_t
good_size (const char *start, size_t size)
{
  struct zzan_fault fault;
  if (size && zzan_judge ((uintptr_t) start, size, ZZAN_READ, false, &fault))
    return min_size (size, fault.address - (uintptr_t) start);
  return size;
}

/* The part of a reading that lies in one page.  */

struct piece
{
  size_t size;
  size_t last;			/* Nonzero if the reading ends with it.  */
};

/* Return the piece at OFFSET in READING, which has LEFT characters to go.  */

static struct piece
measure_piece (const struct reading *reading, size_t offset, size_t left)
{
  const char *a = reading->a + offset;
  const char *b = reading->b ? reading->b + offset : a;
  if (reading->gently && !mapped_p ((uintptr_t) a))
    return (struct piece) { 0, true };

  size_t unit = reading->unit;
  size_t room = align_up (min_size (rest_of_page (a), rest_of_page (b)), unit);
  size_t most = min_size (left, room / unit) * unit;
  size_t span = reading->span ? reading->span (reading, offset, most) : most;
  size_t size = good_size (a, min_size (span + unit, most));
  if (b != a)
    size = good_size (b, size);
  return (struct piece) { size, span < most || size < most };
}

/* Give READING its TREATMENT.  */

static void
treat (const struct reading *reading, enum treatment treatment)
{
  if (treatment == IGNORE)
    return;
  if (treatment == USE)
    use_operands (reading->limit, reading->a, reading->b);
  size_t limit = reading->limit;
  if (treatment == SETTLE)
    zzan_settle (&limit, sizeof limit);
  /* That is a negative-size-param, or EFAULT.  */
  if (limit > PTRDIFF_MAX && !reading->span)
    return;

  void (*take) (const void *, size_t)
    = treatment == USE ? zzan_use_bytes : zzan_settle;
  for (size_t offset = 0; offset / reading->unit < limit;)
    {
      struct piece piece
	= measure_piece (reading, offset, limit - offset / reading->unit);
      if (treatment == SETTLE)
	zzan_settle (&piece, sizeof piece);
      take (reading->a + offset, piece.size);
      if (reading->b)
	take (reading->b + offset, piece.size);
      if (piece.last)
	break;
      offset += piece.size;
    }
}

void
zzan_use_range (const void *start, size_t size)
{
  treat (&(struct reading) { start, NULL, size, 1, .gently = false },
	 current_treatment ());
}

void
zzan_use_sent (const void *start, size_t size)
{
  treat (&(struct reading) { start, NULL, size, 1, .gently = true },
	 current_treatment ());
}

void
zzan_use_until (const void *start, size_t limit, size_t unit, uint32_t a,
		uint32_t b)
{
  enum treatment treatment = current_treatment ();
  if (unit == 1)
    a = (uint8_t) a, b = (uint8_t) b;
  if (treatment == USE && a && limit)
    zzan_use (a);
  treat (&(struct reading) { start, NULL, limit, unit, .span = span_to_stop,
			     .stops = { a, b } }, treatment);
}

void
zzan_use_until_any (const char *string, const bool *stops)
{
  treat (&(struct reading) { string, NULL, SIZE_MAX, 1, .span = span_to_any,
			     .table = stops }, current_treatment ());
}

/* Give TREATMENT to STRING, which may not be mapped.  */

static void
treat_string (const char *string, enum treatment treatment)
{
  treat (&(struct reading) { string, NULL, SIZE_MAX, 1, .gently = true,
			     .span = span_to_stop }, treatment);
}

void
zzan_use_path (const char *path)
{
  treat_string (path, current_treatment ());
}

void
zzan_settle_string (const char *string)
{
  treat_string (string, SETTLE);
}

void
zzan_use_compared (const void *a, const void *b, size_t limit, size_t unit,
		   enum zzan_comparison comparison)
{
  /* Otherwise the call is about to fault, or to do nothing.  */
  if (b)
    treat (&(struct reading) { a, b, limit, unit, .span = span_in_common,
			       .comparison = comparison },
	   current_treatment ());
}
