/* What code that was built with uninit=1 calls.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "entry/uninit.h"

#include "rezzan-abi.h"

#define FILL 0xbebebebebebebebe

bool zzan_uninit_wanted;

void
zzan_uninit_start (void)
{
  zzan_uninit_wanted = true;
}

void
zzan_use (uint64_t value UNUSED)
{
}

void
zzan_use_bytes (const void *start UNUSED, size_t size UNUSED)
{
}

void
zzan_make_unset (void *start, size_t size, enum zzan_source source UNUSED,
		 const char *name UNUSED)
{
  for (size_t i = 0; i < size; i++)
    ((uint8_t *) start)[i] = (uint8_t) FILL;
}

void
zzan_settle (const void *start UNUSED, size_t size UNUSED)
{
}

void
REZZAN_ABI_NAME (use) (uint64_t value)
{
  zzan_use (value);
}

void
REZZAN_ABI_NAME (use_bytes) (const void *start, size_t size)
{
  zzan_use_bytes (start, size);
}

void
REZZAN_ABI_NAME (fill) (void *start, size_t size, const char *name)
{
  zzan_make_unset (start, size, ZZAN_FROM_STACK, name);
}

uint64_t
REZZAN_ABI_NAME (unset) (const char *name UNUSED)
{
  return FILL;
}

uint64_t
REZZAN_ABI_NAME (settle) (uint64_t value)
{
  return value;
}

void
REZZAN_ABI_NAME (settle_bytes) (const void *start, size_t size)
{
  zzan_settle (start, size);
}
