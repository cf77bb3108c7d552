/* What code that was built with uninit=1 calls.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "entry/uninit.h"

#include "rezzan-abi.h"
#include "process/options.h"
#include "report/uninit.h"
#include "twins/values.h"

/* To learn whether its witness is the leader's, a twin must wait for that.  So
   it asks only so often at each site.  Sites with one remainder share a count.  */
#define ASKS_PER_SITE 100
#define SITES 16381

void
zzan_uninit_start (void)
{
  if (zzan_options.twins || zzan_options.disabled)
    return;
  zzan_want_twins (zzan_report_unset_use);
  zzan_options.twins = true;
}

void
zzan_use (uint64_t value)
{
  zzan_pass_value (value);
}

void
zzan_use_bytes (const void *start, size_t size)
{
  zzan_pass_value (size);
  if (zzan_comparing_p ())
    zzan_pass_bytes (start, size);
}

void
zzan_make_unset (void *start, size_t size, enum zzan_supply source,
		 const char *name)
{
  if (zzan_uninit_p ())
    zzan_fill_pattern (start, size, source, name);
}

void
REZZAN_ABI_NAME (use) (uint64_t value)
{
  zzan_pass_value (value);
}

void
REZZAN_ABI_NAME (fill) (void *start, size_t size, const char *name)
{
  zzan_make_unset (start, size, ZZAN_FROM_STACK, name);
}

uint64_t
REZZAN_ABI_NAME (unset) (const char *name)
{
  return zzan_unset_word (name);
}

uint64_t
REZZAN_ABI_NAME (settle) (uint64_t value)
{
  return zzan_share_word (value);
}

void
REZZAN_ABI_NAME (settle_bytes) (const void *start, size_t size)
{
  zzan_settle (start, size);
}

uint64_t
REZZAN_ABI_NAME (infect) (uint64_t witness, uint64_t value, uint64_t site)
{
  /* The twins have the same counts, as they take the same path.  */
  static uint8_t counts[SITES] ZZAN_RARE_ARRAY;
  uint8_t *count = &counts[site % SITES];
  if (!witness || *count == ASKS_PER_SITE || !zzan_comparing_p ())
    return 0;
  ++*count;

  uint64_t own = zzan_mix (0, witness) << 1 | (value & 1);
  uint64_t difference = own ^ zzan_share_word (own);
  return difference && !(difference & 1);
}

int
REZZAN_ABI_NAME (has_twins) (void)
{
  return zzan_uninit_p ();
}

int
REZZAN_ABI_NAME (serve_twins) (int (*make_child) (void), int requests,
			       int answers)
{
  return zzan_serve_with_twins (make_child, requests, answers);
}
